/* Looks up words and phrases of the vocabulary in folded text. */
#ifndef RF_ENGINE_RULES_LEXICON_H
#define RF_ENGINE_RULES_LEXICON_H

#include "engine/rules/vocabulary.h"

#include <stdbool.h>

struct rf_term {
    const char *start, *end;
    uint32_t traits;
    uint16_t signs;
    uint8_t field;   /* enum rf_field */
    uint8_t program; /* one more than an index of rf_programs, or zero */
};

/* Must precede any look-up. Safe from any thread, and cheap after the first call. */
void rf_lexicon_prepare(void);

/* The longest known phrase at `at`, or else the word there, which is empty if there is none.
 * A word is a run of digits, a run of letters up to a change of case, or one Chinese character. */
struct rf_term rf_term_at(const char *at);

/* Passes plain words (in small letters but for the first, and no part of a code) for as long as no
 * rule can start at them, and returns the term after them. If that is not plain, it has no end.
 * `at` lies in the line from `start` to `end`. `passed` gets the last word passed, if any. */
struct rf_term rf_next_plain_term(const char *at, const char *start, const char *end,
                                  struct rf_term *passed);

/* The traits of the text if it is one term, or none. */
uint32_t rf_traits_of(const char *start, const char *end);

/* Past what may join two words of a key or phrase: nothing, one of "_-./'", a space, or both. */
const char *rf_skip_joiner(const char *at);

#endif
