/* Cuts a file, or a range of it, into the blocks that a mount would, and has the pool run a task on
 * each. For work that needs no view of the whole file. */
#ifndef RF_TOOLS_CUTTER_H
#define RF_TOOLS_CUTTER_H

#include "fs/method.h"

struct rf_cut {
    /* Multiples of RF_BLOCK_BYTES, or UINT64_MAX for the file's end. A compressed file is cut
     * whole or not at all. With an empty range, only the head is looked at. */
    uint64_t start, end;
    enum rf_action action;
    int (*task)(void *context, struct rf_worker *worker, const struct rf_block *block);
    void (*progress)(void *context, uint64_t offset); /* on the caller's thread; may be NULL */
    void *context;

    /* What was found. */
    const char *withheld;
    bool compressed;
};

/* Returns once every task is done, with the first error. */
int rf_cutter_run(struct rf_workshop *workshop, int fd, struct rf_cut *cut);

#endif
