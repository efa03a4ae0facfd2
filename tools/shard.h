/* Splits files into shards of about equal work. The split depends on the files alone, and not on
 * their order. When a file grows, comes or goes, most others stay in their shard. */
#ifndef RF_TOOLS_SHARD_H
#define RF_TOOLS_SHARD_H

#include "engine/policy/policy.h"

enum rf_shard_content {
    RF_SHARD_UNEXAMINED,
    RF_SHARD_TEXT, /* the only kind that can be divided */
    RF_SHARD_COMPRESSED,
    RF_SHARD_WITHHELD,
};

/* A file, or a part of one. */
struct rf_shard_file {
    char *path; /* below the root, so that the tree may lie elsewhere on another machine */
    uint64_t size;
    unsigned shard; /* from 0 */
    enum rf_shard_content content;
    uint64_t offset; /* of a part: a multiple of RF_BLOCK_BYTES */
    bool goes_on;    /* in another part */
    enum rf_action action;
};

/* Asked only about the files that are large enough to upset the balance. */
struct rf_shard_examiner {
    enum rf_shard_content (*examine)(void *context, const char *path);
    void *context;
};

/* Replaces a list of whole files with one shard's files and parts. The list and its paths are from
 * malloc, and stay the caller's even after a failure. */
int rf_shard_select(struct rf_shard_file **files, size_t *count, unsigned shard, unsigned shards,
                    struct rf_shard_examiner examiner);

/* Sets each one's shard, dividing none. */
int rf_shard_assign(struct rf_shard_file *files, size_t count, unsigned shards);

#endif
