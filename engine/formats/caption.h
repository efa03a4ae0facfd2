/* A label that stands apart from its value, as a heading or with blank lines between them. */
#ifndef RF_ENGINE_FORMATS_CAPTION_H
#define RF_ENGINE_FORMATS_CAPTION_H

#include "engine/formats/value.h"

enum {
    RF_CAPTION_BYTES = 62
};

struct rf_caption {
    uint8_t size, text[RF_CAPTION_BYTES]; /* the end of the last line, if it may be a label */
    uint8_t gap;                          /* lines since */
};

/* Takes each line of text in turn. The rules read the one after a gap as if it followed at once. */
void rf_caption_read(struct rf_context *context, struct rf_caption *caption, struct rf_view line);

#endif
