#include "fs/cache.h"

#include "fs/database.h"
#include "fs/home.h"
#include "fs/migration.h"
#include "fs/path.h"
#include "fs/seal.h"
#include "fs/spares.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

struct rf_cache {
    char path[PATH_MAX]; /* of the directory */
    int directory;
    uint64_t limit_bytes;
    struct rf_spares connections;
    pthread_mutex_t writing; /* cheaper to wait on than SQLite's lock, which is polled */
    _Atomic int last_loss;
};

static void close_idle(struct rf_cache *cache)
{
    for (struct rf_database *idle; (idle = rf_spares_take(&cache->connections));)
        rf_database_close(idle);
}

/* Makes the database usable, from nothing if it is `damaged` or turns out so. The directory's lock
 * keeps two processes from laying it out at once, which SQLite would refuse without waiting. */
static int prepare(struct rf_cache *cache, bool damaged)
{
    pthread_mutex_lock(&cache->writing);
    flock(cache->directory, LOCK_EX);
    close_idle(cache);
    struct rf_database *database = NULL;
    int code = damaged ? SQLITE_CORRUPT : rf_database_open(cache->path, &database);
    if (rf_database_is_damage(code) && !(code = rf_database_reset(cache->path)))
        code = rf_database_open(cache->path, &database);
    if (!code && cache->limit_bytes)
        rf_database_set_limit(database, cache->limit_bytes); /* a read-only cache still serves */
    if (!code && !rf_spares_keep(&cache->connections, database))
        rf_database_close(database);
    flock(cache->directory, LOCK_UN);
    pthread_mutex_unlock(&cache->writing);
    return code;
}

static int borrow(struct rf_cache *cache, struct rf_database **database)
{
    *database = rf_spares_take(&cache->connections);
    return *database ? SQLITE_OK : rf_database_open(cache->path, database);
}

/* `code` is how the work went. */
static void give_back(struct rf_cache *cache, struct rf_database *database, int code)
{
    if (database && (rf_database_is_damage(code) || !rf_spares_keep(&cache->connections, database)))
        rf_database_close(database);
    if (rf_database_is_damage(code))
        prepare(cache, true);
}

/* A directory that has other uses must keep its mode. */
static bool is_ours_alone(const char *directory)
{
    DIR *listing = opendir(directory);
    if (!listing)
        return false;
    const struct dirent *entry;
    while ((entry = readdir(listing)))
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 &&
            fnmatch("cache-[0-9]*.*", entry->d_name, 0))
            break;
    closedir(listing);
    return !entry;
}

static int open_directory(struct rf_cache *cache, const char *directory)
{
    int error = rf_home_make_directory(directory);
    if (error)
        return error;
    cache->directory = open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    struct stat status;
    if (cache->directory < 0 || fstat(cache->directory, &status) ||
        !realpath(directory, cache->path))
        return -errno;
    if (status.st_uid == geteuid() && (status.st_mode & 077) && is_ours_alone(cache->path) &&
        !fchmod(cache->directory, 0700))
        status.st_mode = 0700;
    if (status.st_uid != geteuid() || (status.st_mode & 022))
        return -EPERM; /* whoever can write there decides what readers see */
    rf_migration_run(cache->path);
    /* SQLite would make the file readable by all. Its side files take this mode too. */
    return mknodat(cache->directory, RF_CACHE_FILE_NAME, S_IFREG | 0600, 0) && errno != EEXIST
               ? -errno
               : 0;
}

int rf_cache_open(const char *directory, uint64_t limit_bytes, struct rf_cache **cache)
{
    if (limit_bytes && (limit_bytes < RF_CACHE_MIN_BYTES || limit_bytes > INT64_MAX))
        return -EINVAL;
    struct rf_cache *made = calloc(1, sizeof *made);
    if (!made)
        return -ENOMEM;
    made->directory = -1;
    made->limit_bytes = limit_bytes;
    pthread_mutex_init(&made->writing, NULL);
    int error = open_directory(made, directory);
    if (!error)
        error = rf_database_errno(prepare(made, false));
    if (error)
        rf_cache_close(made);
    else
        *cache = made;
    return error;
}

void rf_cache_close(struct rf_cache *cache)
{
    if (!cache)
        return;
    close_idle(cache);
    if (cache->directory >= 0)
        close(cache->directory);
    pthread_mutex_destroy(&cache->writing);
    free(cache);
}

bool rf_cache_exists(const char *directory)
{
    char path[PATH_MAX];
    return rf_path_join(directory, RF_CACHE_FILE_NAME, path) || !access(path, F_OK) ||
           errno != ENOENT || rf_migration_finds_old(directory);
}

static struct rf_row to_row(struct rf_cache_name name)
{
    return (struct rf_row){*name.hash, *name.identity, (uint8_t)name.kind};
}

bool rf_cache_get(struct rf_cache *cache, struct rf_cache_name name, struct rf_buffer *value)
{
    if (!cache)
        return false;
    struct rf_row row = to_row(name);
    struct rf_database *database;
    uint8_t seal[RF_SEAL_BYTES];
    size_t start = value->size;
    bool aged = false;
    int code = borrow(cache, &database);
    if (!code)
        code = rf_database_get(database, &row, value, seal, &aged);
    bool hit = !code && rf_seal_is_intact(&row, value, start, seal);
    if (!hit)
        value->size = start;
    /* A hit does not queue behind writers just to be noted. */
    if (hit && aged && !pthread_mutex_trylock(&cache->writing)) {
        code = rf_database_touch(database, &row);
        pthread_mutex_unlock(&cache->writing);
    }
    give_back(cache, database, code);
    return hit;
}

void rf_cache_put(struct rf_cache *cache, struct rf_cache_name name, const void *value, size_t size)
{
    if (!cache)
        return;
    struct rf_row row = to_row(name);
    XXH128_canonical_t seal = rf_seal_make(&row, value, size);
    struct rf_database *database;
    pthread_mutex_lock(&cache->writing);
    int code = borrow(cache, &database);
    if (!code)
        code = rf_database_put(database, &row, value, size, seal.digest);
    pthread_mutex_unlock(&cache->writing);
    if (code)
        cache->last_loss = rf_database_errno(code);
    give_back(cache, database, code);
}

int rf_cache_next_spans(struct rf_cache *cache, struct rf_cache_cursor *cursor)
{
    struct rf_database *database;
    struct rf_row row = {0};
    int code = borrow(cache, &database);
    for (bool intact = false; !code && !intact;) {
        uint8_t seal[RF_SEAL_BYTES];
        rf_buffer_clear(&cursor->value);
        code = rf_database_next_spans(database, &cursor->id, &row, &cursor->value, seal);
        intact = !code && rf_seal_is_intact(&row, &cursor->value, 0, seal);
    }
    cursor->identity = row.identity;
    cursor->hash = row.hash;
    give_back(cache, database, code);
    return code == SQLITE_NOTFOUND ? -ENOENT : rf_database_errno(code);
}

int rf_cache_forget_views(struct rf_cache *cache)
{
    struct rf_database *database;
    pthread_mutex_lock(&cache->writing);
    int code = borrow(cache, &database);
    if (!code)
        code = rf_database_keep_only_spans(database);
    pthread_mutex_unlock(&cache->writing);
    give_back(cache, database, code);
    return rf_database_errno(code);
}

int rf_cache_last_loss(const struct rf_cache *cache)
{
    return cache->last_loss;
}

int rf_cache_usage(struct rf_cache *cache, struct rf_cache_usage *usage)
{
    struct rf_database *database;
    int code = borrow(cache, &database);
    if (!code)
        code = rf_database_usage(database, usage);
    give_back(cache, database, code);
    return rf_database_errno(code);
}
