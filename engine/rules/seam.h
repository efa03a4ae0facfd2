/* Where two lines of prose meet: a wrap may have cut a value, or parted it from its label. */
#ifndef RF_ENGINE_RULES_SEAM_H
#define RF_ENGINE_RULES_SEAM_H

#include "engine/passage.h"
#include "engine/span.h"

enum {
    RF_SEAM_BYTES = 96 /* of each line */
};

/* The end of one line and the start of the next, as one text. */
struct rf_seam {
    char text[2 * RF_SEAM_BYTES + 2];
    size_t upper_size, lower_at, size;
    bool is_continued; /* by a backslash */
};

/* Narrows the two lines of `text` to their parts in the seam. False if either has none. */
bool rf_seam_join(const char *text, struct rf_range *upper, struct rf_range *lower,
                  struct rf_seam *seam);

/* These judge a span that was found in the seam's text: does it lie in both lines, and does it take
 * both to find it? */
bool rf_seam_is_crossed(const struct rf_seam *seam, struct rf_span span);
bool rf_seam_is_needed(const struct rf_seam *seam, struct rf_span span);

/* Hides an ending that the next line could complete: groups of digits, or half an e-mail address.
 */
void rf_seam_hide_open_end(const char *text, struct rf_range line, struct rf_spans *found);

#endif
