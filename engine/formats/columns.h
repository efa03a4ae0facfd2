/* The column names of a table, and a place in one of its rows. */
#ifndef RF_ENGINE_FORMATS_COLUMNS_H
#define RF_ENGINE_FORMATS_COLUMNS_H

#include "engine/formats/key.h"

enum {
    RF_COLUMN_NAME_BYTES = 1600
};

struct rf_columns {
    uint32_t table;       /* a hash of its name, in SQL */
    uint16_t count, size; /* `size` bytes of `names` are used */
    bool has_anonymous;
    uint8_t names[RF_COLUMN_NAME_BYTES]; /* each after its size */
};

struct rf_row {
    uint16_t name_at;
    struct rf_key sibling; /* what an earlier cell called the row's value */
};

void rf_columns_clear(struct rf_columns *columns);

/* As room runs short, names that announce nothing are left out. */
void rf_columns_add(struct rf_columns *columns, struct rf_view name);

void rf_row_begin(struct rf_row *row);
void rf_row_advance(struct rf_row *row, const struct rf_columns *columns);

/* Notes the current cell's text and returns the key that it goes by. */
struct rf_view rf_row_take(struct rf_row *row, const struct rf_columns *columns,
                           struct rf_view cell);

#endif
