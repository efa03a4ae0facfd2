/* Gives the files of a tree to a filter, in order of name. */
#ifndef RF_TOOLS_SCAN_WALK_H
#define RF_TOOLS_SCAN_WALK_H

#include "fs/filter.h"
#include "fs/private.h"

struct rf_scan_walk {
    struct rf_private_files skipped;
    uint64_t passed; /* files that the policy shows as they are */
};

/* Returns the filter's error. */
int rf_scan_walk_feed(struct rf_scan_walk *scan, struct rf_filter *filter,
                      const struct rf_policy *policy, const char *path);

#endif
