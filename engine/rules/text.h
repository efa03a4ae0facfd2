/* Byte classes and small steps over folded text.
 *
 * A line is followed by '\n' or NUL. Neither is in any class, so a loop over a class stops by
 * itself. Every step that may be repeated from many starts takes a limit, to keep the work linear.
 */
#ifndef RF_ENGINE_RULES_TEXT_H
#define RF_ENGINE_RULES_TEXT_H

#include "engine/bytes.h"

#include <string.h>

enum {
    RF_DIGIT = 1 << 0,
    RF_UPPER = 1 << 1,
    RF_LOWER = 1 << 2,
    RF_HEX = 1 << 3,
    RF_BLANK = 1 << 4,
    RF_QUOTE = 1 << 5,
    RF_FOREIGN = 1 << 6, /* any byte outside ASCII */
    RF_SYMBOL = 1 << 7,  /* ASCII punctuation but for quotes */
    RF_DOT = 1 << 8,
    RF_DASH = 1 << 9,
    RF_UNDERSCORE = 1 << 10,
    RF_BASE64_SIGN = 1 << 11, /* + / = */

    RF_LETTER = RF_UPPER | RF_LOWER,
    RF_ALNUM = RF_LETTER | RF_DIGIT,
    RF_IDENTIFIER = RF_ALNUM | RF_UNDERSCORE,
    RF_SLUG = RF_IDENTIFIER | RF_DASH,
    RF_DOTTED = RF_SLUG | RF_DOT,
    RF_UNQUOTED = RF_ALNUM | RF_SYMBOL | RF_FOREIGN,
    RF_VISIBLE = RF_UNQUOTED | RF_QUOTE,
};

extern const uint16_t rf_byte_classes[256];

static inline bool rf_is(char byte, unsigned classes)
{
    return rf_byte_classes[(uint8_t)byte] & classes;
}

/* Past at most `limit` bytes of the classes. */
static inline const char *rf_skip(const char *at, unsigned classes, size_t limit)
{
    while (limit-- && rf_is(*at, classes))
        at++;
    return at;
}

static inline const char *rf_skip_blanks(const char *at)
{
    return rf_skip(at, RF_BLANK, 64);
}

/* Past `prefix`, which is in lower case, if the text begins with it in any case; or NULL. */
static inline const char *rf_after(const char *at, const char *prefix)
{
    for (; *prefix; prefix++, at++)
        if (rf_to_lower(*at) != (uint8_t)*prefix)
            return NULL;
    return at;
}

/* Whether a character of a script without spaces (Chinese, Japanese), or a sign, starts here. */
static inline bool rf_is_wide(char lead)
{
    return (uint8_t)lead >= 0xe2;
}

/* Past the character at `at`. */
static inline const char *rf_next_character(const char *at)
{
    const char *end = at + 1;
    while (end - at < 4 && rf_is_continuation(*end))
        end++;
    return end;
}

size_t rf_count(const char *start, const char *end, unsigned classes);

static inline bool rf_all(const char *start, const char *end, unsigned classes)
{
    return rf_skip(start, classes, end - start) == end;
}

/* These take a list of lower-case words with one space between them, and ignore the text's case. */
bool rf_is_listed(const char *start, const char *end, const char *list);
const char *rf_after_listed(const char *at, const char *list); /* past the word, or NULL */
bool rf_ends_with_listed(const char *start, const char *end, const char *list);

/* Whether the text is a word in small letters, but for its first, and no part of a hash or code. */
bool rf_is_plain_word(const char *start, const char *end);

/* Whether a value that ends at `end` is part of a longer code. A word may be glued to it. */
bool rf_code_goes_on(const char *end);

/* Whether letters and digits alternate as they do in generated keys, and not in words. */
bool rf_looks_random(const char *start, const char *end);

#endif
