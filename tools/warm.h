/* A pass over a source directory, or the shard of it that the flags name: what `warm` and
 * `cache export SRC` share. Functions report their own failure, and return an exit status. */
#ifndef RF_TOOLS_WARM_H
#define RF_TOOLS_WARM_H

#include "tools/fields.h"
#include "tools/setup.h"
#include "tools/source_tree.h"
#include "tools/warmer.h"

struct rf_warm {
    const struct rf_options *options;
    struct rf_mount_paths paths;
    struct rf_setup setup;
    struct rf_store store;
    struct rf_warmth warmth;
    int64_t elapsed_ns;
};

/* Leaves nothing to release when it fails. */
int rf_warm_init(struct rf_warm *warm, const struct rf_options *options, const char *source);
void rf_warm_fini(struct rf_warm *warm);

/* `writer` is as for rf_warmer_run. Files that fail are only counted. */
int rf_warm_run(struct rf_warm *warm, struct rf_marks_writer *writer);

void rf_warm_describe(const struct rf_warm *warm, struct rf_fields *fields);

#endif
