#include "engine/formats/escape.h"

#include "engine/bounds.h"
#include "engine/formats/base64.h"
#include "engine/formats/entity.h"

enum {
    LONGEST_CHARSET_BYTES = 40
};

/* The put_ functions decode what starts at `at` and return its size, or 0 if it is no escape. */

static size_t put_byte(struct rf_view text, size_t at, size_t size, int32_t byte,
                       struct rf_layer *out)
{
    if (byte < 0)
        return 0;
    if (byte || size == 1) /* without its NULs, escaped UTF-16 is readable */
        rf_layer_put(out, byte, rf_view_escape_origin(text, at, at + size));
    return size;
}

static size_t put_numeric_backslash(struct rf_view text, size_t at, struct rf_layer *out)
{
    uint8_t kind = rf_view_at(text, at + 1);
    if (kind == 'x')
        return put_byte(text, at, 4, rf_view_hex(text, at + 2, 2), out);
    if (kind >= '0' && kind <= '3') {
        int32_t digits = rf_view_hex(text, at + 1, 3);
        if (digits < 0 || digits & 0x88)
            return 0;
        return put_byte(text, at, 4, (digits >> 8) * 64 + (digits >> 4 & 7) * 8 + (digits & 7),
                        out);
    }
    int32_t code = kind == 'u' ? rf_view_hex(text, at + 2, 4) : -1;
    if (code < 0)
        return 0;
    size_t size = 6;
    if (rf_is_high_surrogate(code) && rf_view_has_at(text, at + 6, "\\u") &&
        rf_is_low_surrogate(rf_view_hex(text, at + 8, 4))) {
        code = rf_join_surrogates(code, rf_view_hex(text, at + 8, 4));
        size = 12;
    }
    rf_layer_put_code(out, code, rf_view_escape_origin(text, at, at + size));
    return size;
}

static size_t put_backslash(struct rf_view text, size_t at, struct rf_layer *out)
{
    static const char letters[] = "nrtbf0", meanings[] = "\n\r\t\b\f";
    size_t size = put_numeric_backslash(text, at, out);
    if (size || at + 1 == text.size)
        return size;
    uint8_t byte = text.bytes[at + 1];
    const char *letter = memchr(letters, byte, sizeof letters - 1);
    if (letter)
        return put_byte(text, at, 2, meanings[letter - letters], out);
    return rf_is_alnum(byte) || byte >= 0x80 ? 0 : put_byte(text, at, 2, byte, out);
}

void rf_escape_string(struct rf_view text, bool backslashes, uint8_t doubled, struct rf_layer *out)
{
    size_t done = 0;
    for (size_t at = 0; at < text.size; at++) {
        uint8_t byte = text.bytes[at];
        bool is_pair = doubled && byte == doubled && rf_view_at(text, at + 1) == doubled;
        if (!is_pair && !(backslashes && byte == '\\'))
            continue;
        rf_layer_copy(out, text, done, at);
        done = at + (is_pair ? put_byte(text, at, 2, byte, out) : put_backslash(text, at, out));
        at = rf_max(done, at + 1) - 1;
    }
    rf_layer_copy(out, text, done, text.size);
}

bool rf_escape_owns_backslashes(struct rf_view text)
{
    for (size_t at = 0; (at = rf_view_find(text, at, '\\')) + 1 < text.size; at += 2) {
        uint8_t byte = text.bytes[at + 1];
        bool is_known = byte == 'u'   ? rf_view_hex(text, at + 2, 4) >= 0
                        : byte == 'x' ? rf_view_hex(text, at + 2, 2) >= 0
                                      : rf_is_one_of(byte, "\\\"'/nrtbf0123");
        if (!is_known)
            return false;
    }
    return true;
}

static void decode_equals_signs(struct rf_view text, uint8_t space, struct rf_layer *out)
{
    for (size_t at = 0, size; at < text.size; at += size) {
        uint8_t byte = text.bytes[at];
        size = byte == '=' ? put_byte(text, at, 3, rf_view_hex(text, at + 1, 2), out) : 0;
        if (!size)
            size = put_byte(text, at, 1, byte == space ? ' ' : byte, out);
    }
}

void rf_escape_quoted_printable(struct rf_view text, struct rf_layer *out)
{
    decode_equals_signs(text, ' ', out);
}

/* After a star comes a language. */
static bool is_in_charset(uint8_t byte)
{
    return rf_is_base64(byte) || rf_is_one_of(byte, ".:*");
}

/* =?charset?B?…?= and =?charset?Q?…?=, with the space before another such word. */
static size_t put_encoded_word(struct rf_view text, size_t at, struct rf_layer *out)
{
    struct rf_view near = rf_view_slice(text, 0, rf_min(at + LONGEST_CHARSET_BYTES, text.size));
    size_t mark = rf_view_find(near, at + 2, '?');
    bool is_base64 = rf_view_has_at(text, mark, "?b?");
    if (!is_base64 && !rf_view_has_at(text, mark, "?q?"))
        return 0;
    size_t end = rf_view_find(text, mark + 3, '?');
    struct rf_view charset = rf_view_slice(text, at + 2, mark);
    if (rf_view_at(text, end + 1) != '=' || rf_view_skip(charset, 0, is_in_charset) < charset.size)
        return 0;
    struct rf_view word = rf_view_slice(text, mark + 3, end);
    if (is_base64 && !rf_base64_fills(word))
        return 0;
    if (is_base64)
        rf_base64_decode(word, out);
    else
        decode_equals_signs(word, '_', out);
    size_t next = rf_view_skip(text, end + 2, rf_is_blank);
    return (rf_view_has_at(text, next, "=?") ? next : end + 2) - at;
}

struct guesser {
    struct rf_view text;
    bool owns_backslashes, in_quotes;
    size_t query_value_end; /* a plus before this is a space */
    size_t examined;        /* no query value starts before this */
};

static bool is_in_query_value(uint8_t byte)
{
    return byte > ' ' && !rf_is_one_of(byte, "&\"'<>");
}

static void note_query_value(struct guesser *g, size_t equals)
{
    struct rf_view text = g->text;
    if (equals < g->examined)
        return;
    size_t name = equals, end = rf_view_skip(text, equals, is_in_query_value);
    while (name > g->examined &&
           (rf_is_name_byte(text.bytes[name - 1]) || rf_is_one_of(text.bytes[name - 1], "%[]")))
        name--;
    g->examined = end;
    struct rf_view value = rf_view_slice(text, equals + 1, end);
    bool in_query = rf_is_one_of(rf_view_at(text, name - 1), "?&") || rf_view_at(text, end) == '&';
    if (in_query && rf_view_find(value, 0, '@') == value.size)
        g->query_value_end = end;
}

static size_t put_likely_backslash(const struct guesser *g, size_t at, struct rf_layer *out)
{
    if (!g->owns_backslashes)
        return rf_is_digit(rf_view_at(g->text, at + 1)) ? 0
                                                        : put_numeric_backslash(g->text, at, out);
    uint8_t kind = rf_view_at(g->text, at + 1);
    if (rf_is_digit(kind))
        return put_numeric_backslash(g->text, at, out);
    bool may_start_word = rf_is_one_of(kind, "nrtbf") && rf_is_lower(rf_view_at(g->text, at + 2));
    return may_start_word && !(g->in_quotes && kind == 'n') ? 0 : put_backslash(g->text, at, out);
}

static size_t put_any(struct guesser *g, size_t at, struct rf_layer *out)
{
    struct rf_view text = g->text;
    switch (text.bytes[at]) {
    case '%':
        return put_byte(text, at, 3, rf_view_hex(text, at + 1, 2), out);
    case '&':
        return rf_entity_put(text, at, out);
    case '\\':
        return put_likely_backslash(g, at, out);
    case '+':
        return at < g->query_value_end && text.bytes[at - 1] != '='
                   ? put_byte(text, at, 1, ' ', out)
                   : 0;
    case '=':
        if (rf_view_at(text, at + 1) == '?')
            return put_encoded_word(text, at, out);
        note_query_value(g, at);
        return 0;
    default:
        g->in_quotes = !g->in_quotes;
        return 0;
    }
}

bool rf_escape_any(struct rf_view text, struct rf_layer *out)
{
    static const bool matters[256] = {
        ['%'] = true, ['&'] = true, ['\\'] = true, ['+'] = true, ['='] = true, ['"'] = true};
    struct guesser g = {.text = text, .owns_backslashes = rf_escape_owns_backslashes(text)};
    size_t done = 0;
    for (size_t at = 0; at < text.size; at++) {
        if (!matters[text.bytes[at]])
            continue;
        /* Leaves room for the text before the escape, which is copied only if there is one. */
        size_t filled = out->size;
        out->size += at - done;
        size_t size = put_any(&g, at, out), end = out->size;
        out->size = filled;
        if (!size)
            continue;
        rf_layer_copy(out, text, done, at);
        out->size = end;
        done = at + size;
        at = done - 1;
    }
    if (done)
        rf_layer_copy(out, text, done, text.size);
    return done;
}
