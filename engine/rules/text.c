#include "engine/rules/text.h"

#include <string.h>

#define WITHIN(byte, first, last) ((byte) >= (first) && (byte) <= (last))
#define IS_LETTER(byte) WITHIN((byte) | 0x20, 'a', 'z')
#define IS_QUOTE(byte) ((byte) == '"' || (byte) == '\'' || (byte) == '`')
#define IS_SYMBOL(byte)                                                                            \
    (WITHIN(byte, '!', '~') && !IS_LETTER(byte) && !WITHIN(byte, '0', '9') && !IS_QUOTE(byte))
#define CLASSES(byte)                                                                              \
    (WITHIN(byte, '0', '9') * (RF_DIGIT | RF_HEX) | WITHIN(byte, 'A', 'Z') * RF_UPPER |            \
     WITHIN(byte, 'a', 'z') * RF_LOWER | WITHIN((byte) | 0x20, 'a', 'f') * RF_HEX |                \
     ((byte) == ' ' || (byte) == '\t' || (byte) == '\r') * RF_BLANK | IS_QUOTE(byte) * RF_QUOTE |  \
     ((byte) >= 0x80) * RF_FOREIGN | IS_SYMBOL(byte) * RF_SYMBOL | ((byte) == '.') * RF_DOT |      \
     ((byte) == '-') * RF_DASH | ((byte) == '_') * RF_UNDERSCORE |                                 \
     ((byte) == '+' || (byte) == '/' || (byte) == '=') * RF_BASE64_SIGN)
#define FOUR(first) CLASSES(first), CLASSES((first) + 1), CLASSES((first) + 2), CLASSES((first) + 3)
#define SIXTEEN(first) FOUR(first), FOUR((first) + 4), FOUR((first) + 8), FOUR((first) + 12)
#define SIXTY_FOUR(first)                                                                          \
    SIXTEEN(first), SIXTEEN((first) + 16), SIXTEEN((first) + 32), SIXTEEN((first) + 48)

const uint16_t rf_byte_classes[256] = {SIXTY_FOUR(0), SIXTY_FOUR(64), SIXTY_FOUR(128),
                                       SIXTY_FOUR(192)};

size_t rf_count(const char *start, const char *end, unsigned classes)
{
    size_t count = 0;
    for (; start < end; start++)
        count += rf_is(*start, classes);
    return count;
}

/* The next word of `list`, from `from` on, that has the first letter of `text`; or NULL. */
static const char *next_candidate(const char *list, const char *from, const char *text)
{
    if (!*text || *text == ' ')
        return NULL;
    while ((from = strchr(from, rf_to_lower(*text))) && from > list && from[-1] != ' ')
        from++;
    return from;
}

/* Past the list's `word` if the text from `at` to at most `limit` bytes begins with it; or NULL. */
static const char *after_word(const char *at, size_t limit, const char *word)
{
    for (; *word && *word != ' '; word++, at++)
        if (!limit-- || rf_to_lower(*at) != (uint8_t)*word)
            return NULL;
    return at;
}

bool rf_is_listed(const char *start, const char *end, const char *list)
{
    for (const char *word = list; start < end && (word = next_candidate(list, word, start)); word++)
        if (after_word(start, end - start, word) == end)
            return true;
    return false;
}

const char *rf_after_listed(const char *at, const char *list)
{
    const char *end = NULL;
    for (const char *word = list; !end && (word = next_candidate(list, word, at)); word++)
        end = after_word(at, SIZE_MAX, word);
    return end;
}

bool rf_ends_with_listed(const char *start, const char *end, const char *list)
{
    if (start >= end || !end[-1] || end[-1] == ' ')
        return false;
    for (const char *last = list; (last = strchr(last, rf_to_lower(end[-1]))); last++) {
        if (last[1] && last[1] != ' ')
            continue;
        const char *word = last, *at = end - 1;
        for (; word > list && word[-1] != ' ' && at > start; word--, at--)
            if (rf_to_lower(at[-1]) != (uint8_t)word[-1])
                break;
        if (word == list || word[-1] == ' ')
            return true;
    }
    return false;
}

bool rf_is_plain_word(const char *start, const char *end)
{
    return end - start >= 3 && rf_is(*start, RF_LETTER) && rf_all(start + 1, end, RF_LOWER) &&
           !rf_all(start, end, RF_HEX);
}

bool rf_code_goes_on(const char *end)
{
    return rf_is(*end, RF_ALNUM) && !rf_is_plain_word(end, rf_skip(end, RF_ALNUM, 24));
}

bool rf_looks_random(const char *start, const char *end)
{
    size_t changes = 0, size = 0;
    for (const char *at = start + 1; at < end && size < 64; at++, size++) {
        if (!rf_is(at[-1], RF_ALNUM) || !rf_is(*at, RF_ALNUM))
            continue;
        changes += rf_is(at[-1], RF_DIGIT) != rf_is(*at, RF_DIGIT) ||
                   (rf_is(at[-1], RF_LOWER) && rf_is(*at, RF_UPPER));
    }
    return changes >= 3 && changes * (rf_count(start, start + size, RF_DIGIT) ? 8 : 5) >= size;
}
