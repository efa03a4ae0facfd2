/* Judges whether a line could be a table's row, and whether it could be the header. */
#ifndef RF_ENGINE_FORMATS_HEADER_H
#define RF_ENGINE_FORMATS_HEADER_H

#include "engine/formats/columns.h"

struct rf_row_shape {
    uint8_t separator; /* 0 if the line has none */
    size_t cells, filled;
    bool is_spaced;  /* mostly as in prose: ", " */
    bool open_quote; /* the last cell goes on in the next line */
    bool has_clause; /* a cell has too many words for a column's name in such a line */
};

/* With `separator` 0, takes the likeliest of comma, semicolon, tab and bar. */
struct rf_row_shape rf_header_shape(struct rf_view line, uint8_t separator);

size_t rf_header_skip_padding(struct rf_view line, size_t at, uint8_t separator);

/* The cell at *at, less its quotes and blanks. Moves *at past its separator, or past the line,
 * where cells are empty. */
struct rf_view rf_header_cell(struct rf_view line, uint8_t separator, size_t *at);

/* Whether a cell cannot be a column's name. */
bool rf_header_has_data(struct rf_view line, uint8_t separator);

/* How many of the line's cells, read as names, announce something. */
size_t rf_header_known(struct rf_view line, uint8_t separator);

void rf_header_read(struct rf_view line, uint8_t separator, struct rf_columns *columns);

#endif
