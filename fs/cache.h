/* Values under (kind, identity, hash), in a private directory that processes may share.
 * Once open it never fails: trouble is a miss, or a value that is not kept. Safe from any thread,
 * but not across fork. redactfs-cache(5) has the format. */
#ifndef RF_FS_CACHE_H
#define RF_FS_CACHE_H

#include "engine/buffer.h"
#include "engine/engine.h"

/* A later format takes other names, so releases can share a directory. */
#define RF_CACHE_FILE_NAME "cache-2.sqlite"
#define RF_CACHE_FOLDER_NAME "cache-2.blocks"

#define RF_CACHE_DEFAULT_BYTES (UINT64_C(4) << 30)
#define RF_CACHE_MIN_BYTES (UINT64_C(1) << 20)

enum {
    RF_CACHE_VERSION = 2
};

/* The numbers are stored. */
enum rf_cache_kind {
    RF_CACHE_CONTENT, /* view identity, block hash: redacted bytes */
    RF_CACHE_SPANS,   /* model identity, block hash: the model's spans */
    RF_CACHE_FILE,    /* view identity, file hash: the list of blocks */
    RF_CACHE_STAT,    /* view identity, hash of a file's stamp: its summary */
    RF_CACHE_KIND_COUNT,
};

struct rf_cache_name {
    enum rf_cache_kind kind;
    const struct rf_hash *identity, *hash;
};

struct rf_cache_usage {
    uint64_t limit_bytes, disk_bytes;
    struct {
        uint64_t entries, bytes;
    } kinds[RF_CACHE_KIND_COUNT];
};

struct rf_cache;

/* Makes the directory if there is none, takes over a cache of an earlier version, and empties one
 * that is damaged past use.
 * `limit_bytes` becomes the cap for all who share it; 0 leaves the cap as it is.
 * -EPERM: the directory is another user's, or others can write to it. */
int rf_cache_open(const char *directory, uint64_t limit_bytes, struct rf_cache **cache);
void rf_cache_close(struct rf_cache *cache);

/* Whether a cache has been made there. */
bool rf_cache_exists(const char *directory);

/* Appends the value. For these two, a NULL cache is one that keeps nothing. */
bool rf_cache_get(struct rf_cache *cache, struct rf_cache_name name, struct rf_buffer *value);
void rf_cache_put(struct rf_cache *cache, struct rf_cache_name name, const void *value,
                  size_t size);

/* Start with all zeros. */
struct rf_cache_cursor {
    int64_t id;
    struct rf_hash identity, hash;
    struct rf_buffer value;
};

/* Moves to the next intact entry of the model's spans. -ENOENT: there is none. */
int rf_cache_next_spans(struct rf_cache *cache, struct rf_cache_cursor *cursor);

/* Removes all but the model's spans, from which the rest can be made again. */
int rf_cache_forget_views(struct rf_cache *cache);

/* Why a value was last not kept, or 0 if all were. */
int rf_cache_last_loss(const struct rf_cache *cache);

int rf_cache_usage(struct rf_cache *cache, struct rf_cache_usage *usage);

#endif
