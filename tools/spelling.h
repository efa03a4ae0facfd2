/* Guesses which of some words a mistyped one was meant to be. */
#ifndef RF_TOOLS_SPELLING_H
#define RF_TOOLS_SPELLING_H

#include <stddef.h>

/* Set `typed`. It is compared up to an '='. */
struct rf_spelling {
    const char *typed;
    const char *best; /* NULL while nothing is close */
    size_t distance;
};

void rf_spelling_consider(struct rf_spelling *spelling, const char *word);

#endif
