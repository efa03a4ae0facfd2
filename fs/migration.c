#include "fs/migration.h"

#include "fs/cache.h"
#include "fs/path.h"

#include <fcntl.h>
#include <sqlite3.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define OLD_NAME "cache-1.sqlite"
#define DRAFT_NAME RF_CACHE_FILE_NAME "-draft"

static bool has(const char *directory, const char *name)
{
    char path[PATH_MAX];
    return !rf_path_join(directory, name, path) && !access(path, F_OK);
}

static void discard(const char *directory, const char *name)
{
    char path[PATH_MAX];
    if (!rf_path_join(directory, name, path))
        unlink(path);
}

bool rf_migration_finds_old(const char *directory)
{
    return has(directory, OLD_NAME);
}

void rf_migration_discard_old(const char *directory)
{
    discard(directory, OLD_NAME);
    discard(directory, OLD_NAME "-wal");
    discard(directory, OLD_NAME "-shm");
}

static int copy_to_draft(sqlite3 *old, const char *directory)
{
    char path[PATH_MAX];
    discard(directory, DRAFT_NAME);
    /* SQLite would make the file readable by all. */
    if (rf_path_join(directory, DRAFT_NAME, path) || mknod(path, S_IFREG | 0600, 0))
        return SQLITE_CANTOPEN;
    char *sql = sqlite3_mprintf("VACUUM INTO %Q", path);
    int code = sql ? sqlite3_exec(old, sql, NULL, NULL, NULL) : SQLITE_NOMEM;
    sqlite3_free(sql);
    return code;
}

/* Gives the name of a file that holds all of the old database, or NULL. */
static const char *gather(const char *directory)
{
    char path[PATH_MAX];
    sqlite3 *old = NULL;
    int code = rf_path_join(directory, OLD_NAME, path)
                   ? SQLITE_CANTOPEN
                   : sqlite3_open_v2(path, &old, SQLITE_OPEN_READWRITE, NULL);
    /* This folds the log into the file, and is refused while anyone else has it open. */
    if (!code)
        code = sqlite3_exec(old, "PRAGMA journal_mode = DELETE", NULL, NULL, NULL);
    const char *whole = NULL;
    if (code == SQLITE_BUSY)
        whole = copy_to_draft(old, directory) ? NULL : DRAFT_NAME;
    else if (!code || code == SQLITE_CORRUPT || code == SQLITE_NOTADB)
        whole = OLD_NAME; /* damage is for the next opener to report or repair */
    sqlite3_close(old);
    return whole;
}

void rf_migration_run(const char *directory)
{
    int fd = has(directory, OLD_NAME) ? open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (fd < 0)
        return;
    flock(fd, LOCK_EX); /* both versions take it to open their database */
    const char *whole = has(directory, RF_CACHE_FILE_NAME) ? NULL : gather(directory);
    if (whole && !renameat(fd, whole, fd, RF_CACHE_FILE_NAME))
        rf_migration_discard_old(directory);
    discard(directory, DRAFT_NAME);
    close(fd);
}
