#include "tools/spelling.h"

#include "engine/bounds.h"

#include <ctype.h>
#include <string.h>

enum {
    MOST_EDITS = 2
};

/* The letters to add, drop, change or swap; any number above `limit` means too many. */
static size_t count_edits(const char *typed, const char *word, size_t limit)
{
    for (; *word && tolower((unsigned char)*typed) == *word; word++)
        typed++;
    size_t left = strcspn(typed, "=");
    if (!left || !*word || !limit)
        return left + strlen(word);
    size_t least =
        rf_min(count_edits(typed + 1, word, limit - 1), count_edits(typed, word + 1, limit - 1));
    size_t step = typed[0] == word[1] && typed[1] == word[0] ? 2 : 1;
    return 1 + rf_min(least, count_edits(typed + step, word + step, limit - 1));
}

void rf_spelling_consider(struct rf_spelling *spelling, const char *word)
{
    size_t limit = strlen(word) > 4 ? MOST_EDITS : 1;
    size_t distance = count_edits(spelling->typed, word, limit);
    if (distance <= limit && (!spelling->best || distance < spelling->distance)) {
        spelling->best = word;
        spelling->distance = distance;
    }
}
