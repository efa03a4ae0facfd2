/* The statements of a dump that carry data or name its columns: INSERT, COPY and CREATE TABLE. */
#ifndef RF_ENGINE_FORMATS_SQL_H
#define RF_ENGINE_FORMATS_SQL_H

#include "engine/formats/columns.h"
#include "engine/formats/line.h"
#include "engine/formats/value.h"

enum {
    RF_SQL_NOTED_COLUMNS = 44, /* that announce something, of tables before the latest */
    RF_SQL_NOTED_NAME_BYTES = 25,
    RF_SQL_CLOSER_BYTES = 16,
};

struct rf_sql_column {
    uint32_t table;
    uint16_t index;
    uint8_t size;
    uint8_t name[RF_SQL_NOTED_NAME_BYTES];
};

struct rf_sql {
    uint32_t table, depth, noted_count;
    uint8_t statement, phase, quote;
    bool is_mysql, wants_name, escaped, has_list;
    char closer[RF_SQL_CLOSER_BYTES]; /* of the open comment or dollar-quoted string */
    struct rf_row row;
    struct rf_sql_column noted[RF_SQL_NOTED_COLUMNS];
};

enum rf_sql_outcome {
    RF_SQL_ENDED, /* or is malformed: the rest of the line is text */
    RF_SQL_GOES_ON,
    RF_SQL_COPY_FOLLOWS,
};

/* Is there such a statement at `at`? */
bool rf_sql_starts_at(struct rf_view text, size_t at);

/* Reads on from *at, which after the end of one statement must be the start of the next. A zeroed
 * state knows no table. */
enum rf_sql_outcome rf_sql_read(struct rf_context *context, struct rf_sql *sql,
                                struct rf_columns *columns, const struct rf_line *line, size_t *at);

/* Shows the rules the values of each INSERT in a line of other text. */
void rf_sql_revisit(struct rf_context *context, struct rf_view text);

#endif
