/* Tables that programs print for people: columns that are lined up with spaces, or drawn with
 * box characters. A row is read as text, and its cells also go by the names above them. */
#ifndef RF_ENGINE_FORMATS_ALIGNED_H
#define RF_ENGINE_FORMATS_ALIGNED_H

#include "engine/formats/value.h"

enum {
    RF_ALIGNED_COLUMNS = 6, /* of those whose names announce something, the first are kept */
    RF_ALIGNED_NAME_BYTES = 25,
};

struct rf_aligned_column {
    uint16_t start, end; /* of the name, in characters; in a drawn table, bars are counted */
    uint16_t next;       /* where the next name starts */
    uint8_t name_size, name[RF_ALIGNED_NAME_BYTES];
};

struct rf_aligned {
    uint8_t count; /* 0 outside a table */
    uint8_t rows;  /* up to 255 */
    bool is_drawn;
    bool needs_rule; /* the header may be prose, unless a line is ruled under it */
    struct rf_aligned_column columns[RF_ALIGNED_COLUMNS];
};

/* Takes each line of text in turn. */
void rf_aligned_read(struct rf_context *context, struct rf_aligned *table, struct rf_view line,
                     bool may_be_header);

#endif
