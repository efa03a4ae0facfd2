/* Works through many files at once. It reads their views, as a mount's readers would, and throws
 * the bytes away; or it runs the model alone, and exports its spans. */
#ifndef RF_TOOLS_WARMER_H
#define RF_TOOLS_WARMER_H

#include "fs/marks.h"
#include "fs/tree.h"
#include "tools/shard.h"

struct rf_warmth {
    /* Of the source, whatever became of them. A divided file counts where it starts. */
    uint64_t files, bytes;
    uint64_t withheld, failed, view_bytes;
};

/* Exports if there is a `writer`. Reports each file that it cannot read, and draws a progress bar
 * if standard error is a terminal. */
int rf_warmer_run(struct rf_tree *tree, const struct rf_shard_file *files, size_t count,
                  struct rf_marks_writer *writer, struct rf_warmth *warmth);

#endif
