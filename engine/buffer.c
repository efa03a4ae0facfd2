#include "engine/buffer.h"

#include <stdlib.h>
#include <string.h>

void *rf_buffer_extend(struct rf_buffer *buffer, size_t size)
{
    size_t needed = buffer->size + size;
    if (needed > buffer->capacity || !buffer->bytes) {
        size_t capacity = needed + buffer->capacity / 2 + 64;
        uint8_t *bytes = realloc(buffer->bytes, capacity);
        if (!bytes) {
            buffer->failed = true;
            return NULL;
        }
        buffer->bytes = bytes;
        buffer->capacity = capacity;
    }
    buffer->size = needed;
    return buffer->bytes + needed - size;
}

void rf_buffer_append(struct rf_buffer *buffer, const void *bytes, size_t size)
{
    void *place = size ? rf_buffer_extend(buffer, size) : NULL;
    if (place)
        memcpy(place, bytes, size);
}

void rf_buffer_append_text(struct rf_buffer *buffer, const char *text)
{
    rf_buffer_append(buffer, text, strlen(text));
}

void rf_buffer_clear(struct rf_buffer *buffer)
{
    buffer->size = 0;
    buffer->failed = false;
}

void rf_buffer_fini(struct rf_buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (struct rf_buffer){0};
}
