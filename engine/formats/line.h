/* Lines end at LF, CRLF or a lone CR. */
#ifndef RF_ENGINE_FORMATS_LINE_H
#define RF_ENGINE_FORMATS_LINE_H

#include "engine/formats/view.h"
#include "engine/geometry.h"

struct rf_line {
    struct rf_view text; /* without its end */
    bool resumed;        /* its start was read before a forced cut */
    bool unfinished;     /* it goes on after one */
};

/* Set `text` and `ends_mid_line`, and zero the rest. */
struct rf_lines {
    struct rf_view text;
    bool ends_mid_line; /* a last line without an end goes on */
    size_t at, next_feed;
};

/* Leaves line->resumed alone. */
bool rf_lines_next(struct rf_lines *lines, struct rf_line *line);

/* Could mail's transfer encodings carry this line on after its end? The end may be included. */
bool rf_line_is_joined(const uint8_t *bytes, size_t size);

#endif
