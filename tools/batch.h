/* What `redact` and `scan` share: a filter over the operands, its errors and its figures. */
#ifndef RF_TOOLS_BATCH_H
#define RF_TOOLS_BATCH_H

#include "fs/filter.h"
#include "tools/store.h"

struct rf_batch {
    bool wants_spans, shows_stats;
    bool wants_key; /* the user's, even without a cache */
    void *context;
    /* Gives an operand to the filter, and returns the filter's error. */
    int (*feed)(void *context, struct rf_filter *filter, const struct rf_policy *policy,
                const char *operand);
    /* For an operand that the policy passes. If NULL, its bytes are taken as they are. */
    void (*skip_passed)(void *context);
    /* A part's error has been reported already. An error from here stops the batch. */
    int (*take)(void *context, const struct rf_filter_part *part);
    /* Unless the batch was stopped. Returns an exit status. */
    int (*finish)(void *context, const struct rf_store *store);
};

/* Feeds whatever can be opened and read, a pipe included. */
int rf_batch_feed_path(struct rf_filter *filter, const char *path);

/* "-", or no operand, is standard input. Reports each failure, and returns an exit status. */
int rf_batch_run(const struct rf_batch *batch, const struct rf_options *options);

#endif
