/* What may be sent to a terminal, or to a file that will be shown on one. */
#ifndef RF_FS_TERMINAL_H
#define RF_FS_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

enum rf_colour {
    RF_COLOUR_NONE, /* ends another */
    RF_COLOUR_BOLD,
    RF_COLOUR_RED,
    RF_COLOUR_GREEN,
    RF_COLOUR_YELLOW,
};

/* Whether `out` is a terminal on which a line can be drawn over. */
bool rf_terminal_is_capable(FILE *out);

/* The sequence that starts a colour: empty unless `out` is capable and NO_COLOR is unset or empty.
 */
const char *rf_terminal_colour(FILE *out, enum rf_colour colour);

/* Writes `text` with control characters as \xHH, so that it cannot break a line or a terminal. */
void rf_terminal_put_text(const char *text, FILE *out);

#endif
