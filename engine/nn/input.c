#include "engine/nn/input.h"
#include "engine/bytes.h"

#include <errno.h>
#include <string.h>

enum {
    CONTEXT_BYTES = 32,
    HEX_RUN_MIN = 4
};

/* Blanks the word around the digit at `at`, and returns the word's end. */
static size_t blank_word(uint8_t *bytes, size_t size, size_t at)
{
    size_t start = at;
    while (start > 0 && rf_is_letter(bytes[start - 1]))
        start--;
    bool prefixed = start == at && at + 2 < size && bytes[at + 1] == 'x';
    start += prefixed ? 2 : 0;
    bytes[at] = '0';

    bool hex = true;
    size_t end = start;
    for (; end < size && (rf_is_digit(bytes[end]) || rf_is_letter(bytes[end])); end++) {
        hex &= rf_is_hex(bytes[end]);
        bytes[end] = rf_is_digit(bytes[end]) ? '0' : bytes[end];
    }
    if (hex && (prefixed || end - start >= HEX_RUN_MIN))
        memset(bytes + start, '0', end - start);
    return end;
}

static void blank_values(uint8_t *bytes, size_t size)
{
    for (size_t at = 0; at < size;)
        at = rf_is_digit(bytes[at]) ? blank_word(bytes, size, at) : at + 1;
}

static void append_lead(struct rf_buffer *buffer, const uint8_t *text, struct rf_range lead,
                        const char *separator)
{
    const uint8_t *start = text + lead.start, *end = text + lead.end;
    if (end - start > CONTEXT_BYTES) {
        const uint8_t *space = memchr(end - CONTEXT_BYTES, ' ', CONTEXT_BYTES);
        start = space ? space + 1 : end - CONTEXT_BYTES;
        while (start < end && (*start & 0xC0) == 0x80)
            start++;
    }
    if (start < end) {
        rf_buffer_append(buffer, start, end - start);
        rf_buffer_append(buffer, separator, strlen(separator));
    }
}

int rf_input_append(struct rf_buffer *buffer, const uint8_t *text, const struct rf_passage *passage,
                    struct rf_input *input)
{
    size_t start = buffer->size;
    if (passage->key.start < passage->key.end)
        append_lead(buffer, text, passage->key, ": ");
    else
        append_lead(buffer, text, passage->before, "\n");
    size_t lead = buffer->size - start;
    rf_buffer_append(buffer, text + passage->own.start, passage->own.end - passage->own.start);
    if (buffer->failed)
        return -ENOMEM;
    blank_values(buffer->bytes + start, buffer->size - start);
    *input = (struct rf_input){buffer->bytes + start, buffer->size - start, lead};
    return 0;
}
