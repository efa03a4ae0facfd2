#include "tools/html.h"

#include <stdbool.h>
#include <utf8proc.h>

static bool is_unseen(int32_t code)
{
    utf8proc_category_t category = utf8proc_category(code);
    return code != '\t' && (category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF ||
                            category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP);
}

void rf_html_put_text(const uint8_t *bytes, size_t size, FILE *out)
{
    for (size_t at = 0; at < size;) {
        int32_t code;
        ssize_t taken = utf8proc_iterate(bytes + at, (ssize_t)(size - at), &code);
        if (taken <= 0)
            fprintf(out, "<i>\\x%02X</i>", bytes[at]);
        else if (is_unseen(code))
            fprintf(out, "<i>U+%04X</i>", (unsigned)code);
        else if (code == '<' || code == '>' || code == '&')
            fputs(code == '<' ? "&lt;" : code == '>' ? "&gt;" : "&amp;", out);
        else
            fwrite(bytes + at, 1, (size_t)taken, out);
        at += taken > 0 ? (size_t)taken : 1;
    }
}
