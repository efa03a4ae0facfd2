/* What `scan` has found. The counts are whole; the names and lines that go with them are capped,
 * so that memory does not grow with the tree. */
#ifndef RF_TOOLS_TALLY_H
#define RF_TOOLS_TALLY_H

#include "tools/excerpt.h"

enum {
    RF_TALLY_FILES = 1000,     /* with values, and for each reason without */
    RF_TALLY_LINES = 5,        /* numbers, for each file and class */
    RF_TALLY_EXCERPTS = 15000, /* in all */
};

struct rf_tally_file {
    char *path;
    const struct rf_codec *codec;
    uint64_t values;
    struct rf_tally_lines {
        uint64_t values, excerpts;
        uint64_t first[RF_TALLY_LINES];
        size_t count;
        bool has_more;
    } classes[RF_CLASS_COUNT];
    struct rf_excerpt *excerpts, **last_link;
};

struct rf_tally_class {
    uint64_t values, files;
    char *first_path;
    uint64_t first_line;
};

/* Why files were not inspected. */
struct rf_tally_reason {
    struct rf_tally_reason *next;
    char *text;
    uint64_t files;
    char *paths[RF_TALLY_FILES];
};

struct rf_tally_group {
    uint64_t files;
    struct rf_tally_reason *reasons;
};

/* Zero it, and set excerpt_quota to RF_TALLY_EXCERPTS if excerpts are wanted. */
struct rf_tally {
    uint64_t files, files_with_values, values;
    uint64_t passed; /* by the policy, and not among `files` */
    struct rf_tally_class classes[RF_CLASS_COUNT];
    struct rf_tally_group withheld, unread;

    size_t listed_count;
    struct rf_tally_file *listed[RF_TALLY_FILES + 1]; /* by their values, most first */

    size_t excerpt_count;
    uint64_t excerpt_quota; /* only lower ranks are kept; it falls as the excerpts fill up */

    struct rf_tally_file *current;
    uint64_t current_input;
};

/* `text` has just been loaded with the part, and is read to its end. */
int rf_tally_add(struct rf_tally *tally, const struct rf_filter_part *part,
                 struct rf_scan_text *text);

/* After the last part. */
void rf_tally_close(struct rf_tally *tally);

/* Fills `order` with the classes that were found, most first, and returns how many. Without a
 * file, in all files. */
size_t rf_tally_order(const struct rf_tally *tally, const struct rf_tally_file *file,
                      enum rf_class order[RF_CLASS_COUNT]);

void rf_tally_fini(struct rf_tally *tally);

#endif
