#include "tools/excerpt.h"

#include "engine/bytes.h"

#include <stdlib.h>
#include <string.h>

enum {
    CONTEXT_BYTES = 160, /* on each side of a value */
    MAX_BYTES = 480,
    MAX_CONTINUATIONS = 3, /* of one character */
};

static bool splits_character(const struct rf_scan_text *text, size_t at)
{
    return at < text->bytes.size && rf_is_continuation(text->bytes.bytes[at]);
}

struct rf_range rf_excerpt_find(const struct rf_scan_text *text, size_t floor, size_t at)
{
    const uint8_t *bytes = text->bytes.bytes;
    size_t start = at, end = at;
    while (start > floor && at - start < CONTEXT_BYTES && !rf_is_line_break(bytes[start - 1]))
        start--;
    for (size_t last = at; end < text->bytes.size && end - last <= CONTEXT_BYTES &&
                           end - start < MAX_BYTES && !rf_is_line_break(bytes[end]);
         end++)
        if (text->classes.bytes[end])
            last = end;
    for (int i = 0; i < MAX_CONTINUATIONS; i++) {
        start += at - start > CONTEXT_BYTES - MAX_CONTINUATIONS && splits_character(text, start);
        end += splits_character(text, end);
    }
    return (struct rf_range){start, end};
}

struct rf_excerpt *rf_excerpt_copy(const struct rf_scan_text *text, struct rf_range range)
{
    const uint8_t *bytes = text->bytes.bytes;
    size_t size = range.end - range.start;
    struct rf_excerpt *excerpt = malloc(sizeof *excerpt + 2 * size);
    if (!excerpt)
        return NULL;
    *excerpt = (struct rf_excerpt){
        .cut_before = range.start ? !rf_is_line_break(bytes[range.start - 1]) : text->resumed,
        .cut_after = range.end < text->bytes.size && !rf_is_line_break(bytes[range.end]),
        .size = size,
    };
    memcpy(excerpt->bytes, bytes + range.start, size);
    memcpy(excerpt->bytes + size, text->classes.bytes + range.start, size);
    return excerpt;
}
