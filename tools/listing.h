/* The files of a tree that its view would redact, or one shard of them. */
#ifndef RF_TOOLS_LISTING_H
#define RF_TOOLS_LISTING_H

#include "fs/tree.h"
#include "tools/shard.h"

struct rf_listing {
    struct rf_shard_file *files;
    size_t count;
    uint64_t unlisted; /* directories and files that the walk could not examine */
};

/* `shard` counts from 0. Reports what it cannot examine. Needs _fini even if it fails. */
int rf_listing_init(struct rf_listing *listing, struct rf_tree *tree, unsigned shard,
                    unsigned shards);
void rf_listing_fini(struct rf_listing *listing);

/* Opens a listed file. *fd is -1 if it has gone since the walk, or is a file no more. */
int rf_listing_open(const struct rf_tree *tree, const char *path, int *fd);

#endif
