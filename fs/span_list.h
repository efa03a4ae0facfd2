/* The model's spans for a block, as the cache keeps them and an export carries them: see
 * redactfs-cache(5). */
#ifndef RF_FS_SPAN_LIST_H
#define RF_FS_SPAN_LIST_H

#include "engine/buffer.h"
#include "engine/span.h"

enum {
    RF_STORED_SPAN_BYTES = 9
};

/* Both append. */
void rf_span_list_write(const struct rf_spans *spans, struct rf_buffer *list);
void rf_span_list_read(const uint8_t *list, size_t size, struct rf_spans *spans);

/* Whether it is whole spans of known classes: in order, disjoint, and none of them empty. */
bool rf_span_list_is_sound(const uint8_t *list, size_t size);

#endif
