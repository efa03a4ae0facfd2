#include "tools/report.h"

#include "fs/log.h"
#include "fs/terminal.h"

#include <stdbool.h>
#include <stdint.h>

static bool is_control(uint8_t byte)
{
    return byte < ' ' || byte == 0x7f;
}

void rf_report_text(const char *text, FILE *out)
{
    rf_terminal_put_text(text, out);
}

int rf_report_failure(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    rf_log_list(LOG_ERR, format, arguments);
    va_end(arguments);
    return RF_EXIT_FAILED;
}

int rf_report_usage(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    rf_log_list(LOG_ERR, format, arguments);
    va_end(arguments);
    return RF_EXIT_USAGE;
}

/* The length of the well-formed UTF-8 character at `at`, or 0. */
static size_t character_bytes(const uint8_t *at)
{
    if (*at < 0x80)
        return 1;
    if (*at < 0xc2 || *at > 0xf4)
        return 0;
    size_t size = *at < 0xe0 ? 2 : *at < 0xf0 ? 3 : 4;
    uint8_t low = *at == 0xe0 ? 0xa0 : *at == 0xf0 ? 0x90 : 0x80;
    uint8_t high = *at == 0xed ? 0x9f : *at == 0xf4 ? 0x8f : 0xbf;
    for (size_t i = 1; i < size; i++, low = 0x80, high = 0xbf)
        if (at[i] < low || at[i] > high)
            return 0;
    return size;
}

void rf_report_json_string(const char *text, FILE *out)
{
    putc('"', out);
    for (const uint8_t *at = (const uint8_t *)text; *at;) {
        size_t size = character_bytes(at);
        if (!size)
            fprintf(out, "\\udc%02x", *at);
        else if (is_control(*at))
            fprintf(out, "\\u%04x", *at);
        else if (*at == '"' || *at == '\\')
            fprintf(out, "\\%c", *at);
        else
            fwrite(at, 1, size, out);
        at += size ? size : 1;
    }
    putc('"', out);
}
