#include "fs/terminal.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool rf_terminal_is_capable(FILE *out)
{
    const char *kind = getenv("TERM");
    return isatty(fileno(out)) && !(kind && strcmp(kind, "dumb") == 0);
}

const char *rf_terminal_colour(FILE *out, enum rf_colour colour)
{
    static const char *const sequences[] = {
        [RF_COLOUR_NONE] = "\033[0m",    [RF_COLOUR_BOLD] = "\033[1m",
        [RF_COLOUR_RED] = "\033[31m",    [RF_COLOUR_GREEN] = "\033[32m",
        [RF_COLOUR_YELLOW] = "\033[33m",
    };
    const char *refusal = getenv("NO_COLOR");
    return !(refusal && *refusal) && rf_terminal_is_capable(out) ? sequences[colour] : "";
}

/* U+202A to U+202E and U+2066 to U+2069 turn the text after them round. */
static bool is_bidi_control(const uint8_t *at)
{
    return at[0] == 0xe2 && ((at[1] == 0x80 && at[2] >= 0xaa && at[2] <= 0xae) ||
                             (at[1] == 0x81 && at[2] >= 0xa6 && at[2] <= 0xa9));
}

void rf_terminal_put_text(const char *text, FILE *out)
{
    const uint8_t *at = (const uint8_t *)text;
    for (const uint8_t *control_end = at; *at; at++) {
        if (at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0) /* U+0080 to U+009F */
            control_end = at + 2;
        else if (is_bidi_control(at))
            control_end = at + 3;
        if (at < control_end || *at < ' ' || *at == 0x7f)
            fprintf(out, "\\x%02x", *at);
        else
            putc(*at, out);
    }
}
