/* CSV and its kin. Under a header that names anything of note, each cell is a value. Other rows
 * are read as text, in which separators and quotes stay. */
#ifndef RF_ENGINE_FORMATS_TABLE_H
#define RF_ENGINE_FORMATS_TABLE_H

#include "engine/formats/columns.h"
#include "engine/formats/line.h"
#include "engine/formats/value.h"

struct rf_table {
    uint8_t separator; /* of the header; 0 while there is none */
    uint8_t fence;     /* the whole file's separator, if its head had rows */
    uint8_t rows;      /* since the header, up to 255 */
    uint8_t filled;    /* of the header's cells, likewise */
    uint8_t last_separator;
    bool is_firm; /* it is the file's own table, so a line that does not fit does not end it */
    bool is_copy; /* SQL's COPY: backslashes instead of quotes */
    bool is_list; /* one column, under a lone name */
    bool in_quotes, in_cell, after_gap;
    bool after_bar; /* the last line began with "|", so no drawn table begins here */
    struct rf_row row;
};

/* What is known of a line's place in the file. */
struct rf_table_place {
    bool is_first, in_head;
    bool is_told; /* the user said that the file is a table */
};

/* Looks at a whole line outside a quoted cell. True if it is a row, for rf_table_read; if not,
 * *fence is for its role as text. */
bool rf_table_claims(struct rf_context *context, struct rf_table *table, struct rf_columns *columns,
                     struct rf_view line, struct rf_table_place place, uint8_t *fence);

void rf_table_begin_copy(struct rf_table *table);

/* False once the row has ended. */
bool rf_table_read(struct rf_context *context, struct rf_table *table,
                   const struct rf_columns *columns, const struct rf_line *line);

#endif
