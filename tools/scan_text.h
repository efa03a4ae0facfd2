/* An input as `scan` reads it, a block at a time: UTF-8 in which one byte stands for each hidden
 * value, with the number of its line. Lines end at LF, CRLF or a lone CR. */
#ifndef RF_TOOLS_SCAN_TEXT_H
#define RF_TOOLS_SCAN_TEXT_H

#include "fs/filter.h"

/* Zeroed, it is ready for the first block. */
struct rf_scan_text {
    struct rf_buffer bytes;
    struct rf_buffer classes; /* an enum rf_class for each of those */
    uint64_t input;           /* as in rf_filter_part */
    bool resumed;             /* the block starts inside a line */
    uint8_t previous;         /* the byte before `at` */
    size_t at;
    uint64_t line;
};

struct rf_scan_value {
    size_t at; /* in the bytes */
    enum rf_class kind;
    uint64_t line; /* from 1 */
};

/* The block before must have been read to its end. */
int rf_scan_text_load(struct rf_scan_text *text, const struct rf_filter_part *part);

/* False at the end of the block. */
bool rf_scan_text_next(struct rf_scan_text *text, struct rf_scan_value *value);

void rf_scan_text_fini(struct rf_scan_text *text);

#endif
