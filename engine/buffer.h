/* Growable bytes. A zeroed buffer is empty. */
#ifndef RF_ENGINE_BUFFER_H
#define RF_ENGINE_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct rf_buffer {
    uint8_t *bytes;
    size_t size, capacity;
    bool failed; /* an addition was lost for want of memory; the owner checks once, at the end */
};

/* Grows the buffer by `size` unset bytes and returns the first, or NULL. */
void *rf_buffer_extend(struct rf_buffer *buffer, size_t size);

void rf_buffer_append(struct rf_buffer *buffer, const void *bytes, size_t size);

/* Without its NUL. */
void rf_buffer_append_text(struct rf_buffer *buffer, const char *text);

/* Empties the buffer and keeps its memory. */
void rf_buffer_clear(struct rf_buffer *buffer);

void rf_buffer_fini(struct rf_buffer *buffer);

#endif
