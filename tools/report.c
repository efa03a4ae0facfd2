#include "tools/report.h"

#include "fs/log.h"

#include <string.h>
#include <utf8proc.h>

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

void rf_report_json_string(const char *text, FILE *out)
{
    putc('"', out);
    for (const uint8_t *at = (const uint8_t *)text; *at;) {
        int32_t character;
        ssize_t size = utf8proc_iterate(at, (ssize_t)strnlen((const char *)at, 4), &character);
        if (size < 0)
            fprintf(out, "\\udc%02x", *at);
        else if (character < ' ' || character == 0x7f)
            fprintf(out, "\\u%04x", *at);
        else if (*at == '"' || *at == '\\')
            fprintf(out, "\\%c", *at);
        else
            fwrite(at, 1, (size_t)size, out);
        at += size < 0 ? 1 : size;
    }
    putc('"', out);
}
