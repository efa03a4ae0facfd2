/* The text around hidden values: a whole line, or a part of a long one. */
#ifndef RF_TOOLS_EXCERPT_H
#define RF_TOOLS_EXCERPT_H

#include "tools/scan_text.h"

struct rf_excerpt {
    struct rf_excerpt *next;
    uint64_t line;
    uint64_t rank; /* the fewest earlier excerpts of its file that share one of its classes */
    bool cut_before, cut_after;
    size_t size;
    uint8_t bytes[]; /* `size` of text, and then as many classes, as in rf_scan_text */
};

/* Where to cut for the value at `at`, if what precedes `floor` is in another excerpt. The range
 * may take later values in. */
struct rf_range rf_excerpt_find(const struct rf_scan_text *text, size_t floor, size_t at);

/* NULL for want of memory. Leaves the line and the rank to the caller, who frees it. */
struct rf_excerpt *rf_excerpt_copy(const struct rf_scan_text *text, struct rf_range range);

#endif
