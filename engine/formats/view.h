/* Borrowed text that knows which source bytes each of its bytes came from. */
#ifndef RF_ENGINE_FORMATS_VIEW_H
#define RF_ENGINE_FORMATS_VIEW_H

#include "engine/bytes.h"

#include <string.h>

/* The source bytes to replace in order to hide one decoded byte: a whole escape or base64 group. */
struct rf_origin {
    uint32_t start;
    uint32_t end : 31, is_base64 : 1;
};

struct rf_view {
    const uint8_t *bytes;
    size_t size;
    const struct rf_origin *origins; /* one for each byte; NULL where nothing was decoded */
    size_t offset;                   /* of bytes[0] in the source, if there are no origins */
};

static inline struct rf_view rf_view_of(const char *text)
{
    return (struct rf_view){.bytes = (const uint8_t *)text, .size = strlen(text)};
}

static inline struct rf_view rf_view_slice(struct rf_view view, size_t from, size_t to)
{
    return (struct rf_view){view.bytes + from, to - from, view.origins ? view.origins + from : NULL,
                            view.offset + from};
}

static inline struct rf_view rf_view_from(struct rf_view view, size_t from)
{
    return rf_view_slice(view, from, view.size);
}

/* NUL outside the view, so that a parser may look around freely. */
static inline uint8_t rf_view_at(struct rf_view view, size_t at)
{
    return at < view.size ? view.bytes[at] : 0;
}

/* Of the bytes [from, to), which are not empty. */
static inline struct rf_origin rf_view_origin(struct rf_view view, size_t from, size_t to)
{
    if (!view.origins)
        return (struct rf_origin){.start = view.offset + from, .end = view.offset + to};
    struct rf_origin origin = view.origins[from];
    origin.end = view.origins[to - 1].end;
    return origin;
}

/* Of an escape. One that a tag or a colour tears apart is replaced only as far as that. */
static inline struct rf_origin rf_view_escape_origin(struct rf_view view, size_t from, size_t to)
{
    size_t end = view.origins ? from + 1 : to;
    while (end < to && view.origins[end].start <= view.origins[end - 1].end)
        end++;
    return rf_view_origin(view, from, end);
}

static inline size_t rf_view_skip(struct rf_view view, size_t at, bool (*is_skipped)(uint8_t))
{
    while (at < view.size && is_skipped(view.bytes[at]))
        at++;
    return at;
}

static inline struct rf_view rf_view_trim(struct rf_view view)
{
    while (view.size && rf_is_blank(view.bytes[view.size - 1]))
        view.size--;
    return rf_view_from(view, rf_view_skip(view, 0, rf_is_blank));
}

static inline size_t rf_view_count(struct rf_view text, uint8_t byte)
{
    size_t count = 0;
    for (size_t at = 0; at < text.size; at++)
        count += text.bytes[at] == byte;
    return count;
}

/* Both give view.size if there is none at or after `from`. */
static inline size_t rf_view_find(struct rf_view view, size_t from, uint8_t byte)
{
    const uint8_t *at = from < view.size ? memchr(view.bytes + from, byte, view.size - from) : NULL;
    return at ? (size_t)(at - view.bytes) : view.size;
}

static inline size_t rf_view_search(struct rf_view view, size_t from, const char *text)
{
    size_t size = strlen(text);
    for (; (from = rf_view_find(view, from, text[0])) + size <= view.size; from++)
        if (memcmp(view.bytes + from, text, size) == 0)
            return from;
    return view.size;
}

/* These three ignore case in the view; the words are in lower case. */
static inline bool rf_view_has_at(struct rf_view view, size_t at, const char *word)
{
    for (; *word; word++, at++)
        if (rf_to_lower(rf_view_at(view, at)) != (uint8_t)*word)
            return false;
    return true;
}

static inline bool rf_view_is(struct rf_view view, const char *word)
{
    return rf_view_has_at(view, 0, word) && view.size == strlen(word);
}

/* `words` ends with NULL. */
static inline bool rf_view_is_any(struct rf_view view, const char *const *words)
{
    uint8_t first = rf_to_lower(rf_view_at(view, 0));
    for (; *words; words++)
        if ((uint8_t)(*words)[0] == first && rf_view_is(view, *words))
            return true;
    return false;
}

/* FNV-1a, ignoring case: enough to know a name again. */
static inline uint32_t rf_view_hash(struct rf_view view)
{
    uint32_t hash = 0x811c9dc5;
    for (size_t at = 0; at < view.size; at++)
        hash = (hash ^ rf_to_lower(view.bytes[at])) * 0x01000193;
    return hash;
}

/* The value of `digits` hexadecimal digits, at most six, or -1. */
static inline int32_t rf_view_hex(struct rf_view view, size_t at, size_t digits)
{
    int32_t value = 0;
    for (size_t i = 0; i < digits; i++) {
        int digit = rf_hex_value(rf_view_at(view, at + i));
        if (digit < 0)
            return -1;
        value = value * 16 + digit;
    }
    return value;
}

#endif
