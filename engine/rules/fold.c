#include "engine/rules/fold.h"

#include "engine/rules/text.h"

#include <string.h>

#include <utf8proc.h>

enum {
    DROPPED = 0,
    GROUP_BYTES = 8, /* of ASCII, which are copied at once */
    LATIN_FIRST = 0xc0,
    LATIN_END = 0x180,
    SHARP_S = 0xdf,
};

static const char latin_bases[] =
    "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYTsaaaaaaaceeeeiiiidnooooo/ouuuuyty"
    "AaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGgGgGgHhHhIiIiIiIiIiIiJjKkkLlLlLlL"
    "lLlNnNnNnnNnOoOoOoOoRrRrRrSsSsSsSsTtTtTtUuUuUuUuUuUuWwYyYZzZzZzs";

/* Characters that all stand for one ASCII character, or for none. */
static const struct {
    uint16_t first, last;
    char plain;
} equivalents[] = {
    {0x00a0, 0x00a0, ' '},     {0x00aa, 0x00aa, 'a'},     {0x00ab, 0x00ab, '"'},
    {0x00ad, 0x00ad, DROPPED}, {0x00b0, 0x00b0, 'o'},     {0x00b4, 0x00b4, '\''},
    {0x00b7, 0x00b7, '.'},     {0x00ba, 0x00ba, 'o'},     {0x00bb, 0x00bb, '"'},
    {0x0218, 0x0218, 'S'},     {0x0219, 0x0219, 's'},     {0x021a, 0x021a, 'T'},
    {0x021b, 0x021b, 't'},     {0x0300, 0x036f, DROPPED}, {0x2000, 0x200a, ' '},
    {0x200b, 0x200f, DROPPED}, {0x2010, 0x2015, '-'},     {0x2018, 0x201b, '\''},
    {0x201c, 0x201f, '"'},     {0x2022, 0x2022, '*'},     {0x2024, 0x2024, '.'},
    {0x2028, 0x2029, ' '},     {0x202a, 0x202e, DROPPED}, {0x202f, 0x202f, ' '},
    {0x205f, 0x205f, ' '},     {0x2060, 0x2069, DROPPED}, {0x2116, 0x2116, '#'},
    {0x2212, 0x2212, '-'},     {0x3000, 0x3000, ' '},     {0x3001, 0x3001, ','},
    {0x3002, 0x3002, ';'},     {0x300c, 0x300f, '"'},     {0x3010, 0x3010, '['},
    {0x3011, 0x3011, ']'},     {0xfe00, 0xfe0f, DROPPED}, {0xfe63, 0xfe63, '-'},
    {0xfeff, 0xfeff, DROPPED},
};

/* Arabic, Persian, Devanagari, Bengali, Gurmukhi, Gujarati, Tamil, Telugu, Thai and Burmese. */
static const uint16_t zeros[] = {0x660, 0x6f0, 0x966, 0x9e6, 0xa66,
                                 0xae6, 0xbe6, 0xc66, 0xe50, 0x1040};

static uint32_t fold_character(uint32_t code, bool after_digit)
{
    if (code >= LATIN_FIRST && code < LATIN_END)
        return latin_bases[code - LATIN_FIRST];
    if (code >= 0x400 && code < 0x460) /* Cyrillic */
        return code + (code < 0x410 ? 0x50 : code < 0x430 ? 0x20 : 0);
    if (code == 0x30fc && after_digit) /* the long vowel mark, typed for a hyphen */
        return '-';
    if (code > 0x3011 && code < 0xfe00)
        return code;
    if (code >= 0xff01 && code <= 0xff5e) /* full width */
        return code - 0xff01 + '!';
    if (code >= 0x1d7ce && code <= 0x1d7ff) /* bold and other styled digits */
        return '0' + (code - 0x1d7ce) % 10;
    for (size_t i = 0; i < sizeof zeros / sizeof *zeros; i++)
        if (code - zeros[i] < 10)
            return '0' + code - zeros[i];
    for (size_t i = 0; i < sizeof equivalents / sizeof *equivalents; i++)
        if (code >= equivalents[i].first && code <= equivalents[i].last)
            return equivalents[i].plain;
    return code;
}

/* The size of the multi-byte character at `at`, or zero if there is none. */
static size_t decode(const uint8_t *at, size_t left, uint32_t *code)
{
    size_t size = *at >= 0xf0 ? 4 : *at >= 0xe0 ? 3 : *at >= 0xc2 ? 2 : 0;
    if (size == 0 || size > left)
        return 0;
    *code = *at & (0x7f >> size);
    for (size_t i = 1; i < size; i++) {
        if (!rf_is_continuation(at[i]))
            return 0;
        *code = *code << 6 | (at[i] & 0x3f);
    }
    return *code < 0x80 ? 0 : size;
}

/* Writes the folded form of a character that took `size` bytes, and returns its size. */
static size_t put(char *out, const char *source, size_t size, uint32_t code, uint32_t folded)
{
    if (folded == code) {
        memcpy(out, source, size);
        return size;
    }
    if (folded >= 0x80)
        return utf8proc_encode_char((int32_t)folded, (uint8_t *)out);
    out[0] = out[1] = (char)folded;
    return folded == DROPPED ? 0 : code == SHARP_S ? 2 : 1;
}

inline bool rf_fold_needed(const char *text, size_t size)
{
    uint64_t seen = 0, word;
    size_t at = 0;
    for (; at + sizeof word <= size; at += sizeof word) {
        memcpy(&word, text + at, sizeof word);
        seen |= word;
    }
    for (; at < size; at++)
        seen |= (uint8_t)text[at];
    return seen & 0x8080808080808080;
}

size_t rf_fold(const char *text, size_t size, char *folded, uint32_t *origins)
{
    size_t count = 0;
    for (size_t at = 0; at < size;) {
        if (size - at >= GROUP_BYTES && !rf_fold_needed(text + at, GROUP_BYTES)) {
            memcpy(folded + count, text + at, GROUP_BYTES);
            for (uint32_t i = 0; origins && i < GROUP_BYTES; i++)
                origins[count + i] = (uint32_t)at + i;
            count += GROUP_BYTES;
            at += GROUP_BYTES;
            continue;
        }
        uint32_t code = 0;
        size_t taken = decode((const uint8_t *)text + at, size - at, &code), written = 1;
        if (taken) {
            bool after_digit = count && rf_is(folded[count - 1], RF_DIGIT);
            written =
                put(folded + count, text + at, taken, code, fold_character(code, after_digit));
        } else {
            folded[count] = text[at];
        }
        for (size_t i = 0; origins && i < written; i++)
            origins[count + i] = at;
        count += written;
        at += taken ? taken : 1;
    }
    folded[count] = '\0';
    if (origins)
        origins[count] = size;
    return count;
}
