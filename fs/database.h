/* One connection to the cache's SQLite database, and through it to the values that are in
 * files. For one thread at a time. Results are SQLite's codes. */
#ifndef RF_FS_DATABASE_H
#define RF_FS_DATABASE_H

#include "fs/cache.h"

#include <sqlite3.h>

enum {
    RF_SEAL_BYTES = 16
};

/* An entry's name as it is stored. */
struct rf_row {
    struct rf_hash hash, identity;
    uint8_t kind;
};

struct rf_database;

/* The database must exist in `directory`, but may be empty. */
int rf_database_open(const char *directory, struct rf_database **database);
void rf_database_close(struct rf_database *database);

/* Empties it, however damaged, under the locks that other processes respect. */
int rf_database_reset(const char *directory);

/* Appends the value, or gives SQLITE_NOTFOUND. *aged: the entry is due for rf_database_touch. */
int rf_database_get(struct rf_database *database, const struct rf_row *row, struct rf_buffer *value,
                    uint8_t seal[RF_SEAL_BYTES], bool *aged);
int rf_database_touch(struct rf_database *database, const struct rf_row *row);

/* These two evict what no longer fits. */
int rf_database_put(struct rf_database *database, const struct rf_row *row, const void *value,
                    size_t size, const uint8_t seal[RF_SEAL_BYTES]);
int rf_database_set_limit(struct rf_database *database, uint64_t limit_bytes);

int rf_database_usage(struct rf_database *database, struct rf_cache_usage *usage);

/* Gives the first entry after *id, which starts at 0, or SQLITE_NOTFOUND. A malformed entry comes
 * with a seal that does not fit. One that has lost its file was being evicted, and is passed over.
 */
int rf_database_next(struct rf_database *database, int64_t *id, struct rf_row *row,
                     struct rf_buffer *value, uint8_t seal[RF_SEAL_BYTES]);

/* The same, among the model's spans alone. */
int rf_database_next_spans(struct rf_database *database, int64_t *id, struct rf_row *row,
                           struct rf_buffer *value, uint8_t seal[RF_SEAL_BYTES]);

int rf_database_erase(struct rf_database *database, int64_t id);
int rf_database_keep_only_spans(struct rf_database *database);

/* Leaves no scrap of a removed entry in any page. Others cannot write meanwhile. */
int rf_database_rewrite(struct rf_database *database);

/* Gives the disk back free pages, the log, and files that no entry owns. */
int rf_database_shrink(struct rf_database *database);

/* SQLITE_CORRUPT unless the pages, indexes and totals are all in order. */
int rf_database_check(struct rf_database *database);

bool rf_database_is_damage(int code);
int rf_database_errno(int code);

#endif
