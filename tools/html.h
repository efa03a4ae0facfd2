/* Users' bytes as the text of an HTML element. */
#ifndef RF_TOOLS_HTML_H
#define RF_TOOLS_HTML_H

#include <stdint.h>
#include <stdio.h>

/* Bytes that are not UTF-8, and characters that are invisible or steer the text around them, are
 * spelt out in an <i> element. So this is not for an attribute or the title. */
void rf_html_put_text(const uint8_t *bytes, size_t size, FILE *out);

#endif
