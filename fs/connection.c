#include "fs/connection.h"

#include "engine/bounds.h"
#include "fs/path.h"
#include "fs/schema.h"
#include "fs/value_files.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    BUSY_MS = 2000,
    MAX_LOG_BYTES = 8 << 20,
    LOG_SHARE = 8, /* the write-ahead log is checkpointed at this fraction of the cap */
};

/* The columns that fs/database.c reads a value from. */
#define VALUE "seal, value, iif(entry.file_bytes, entry.bytes - 200, 0), id"

/* Whether an entry is due to be marked as used. */
#define AGED "clock - used > share / 4 * (SELECT value FROM setting WHERE name = 'limit')"

static const char *const statements[RF_SQL_COUNT] = {
    [RF_SQL_BEGIN] = "BEGIN IMMEDIATE",
    [RF_SQL_COMMIT] = "COMMIT",
    [RF_SQL_GET] = "SELECT " VALUE ", " AGED " FROM entry JOIN kind USING (kind)"
                   " JOIN value USING (id) WHERE kind = ?1 AND name = ?2",
    [RF_SQL_LEADS] = "SELECT " VALUE ", name FROM entry CROSS JOIN kind USING (kind)"
                     " JOIN value USING (id) WHERE id > ?1 AND id <= ?1 + ?2"
                     " AND entry.file_bytes AND NOT " AGED " ORDER BY id",
    [RF_SQL_TOUCH] = "UPDATE entry SET used = (SELECT clock FROM kind WHERE kind = ?1)"
                     " WHERE kind = ?1 AND name = ?2",
    [RF_SQL_REMOVE] = "DELETE FROM entry WHERE kind = ?1 AND name = ?2",
    [RF_SQL_ADD_ENTRY] =
        "INSERT INTO entry(kind, name, bytes, file_bytes, id, used)"
        " VALUES (?1, ?2, ?3 + 200, ?4, ?5, (SELECT clock FROM kind WHERE kind = ?1))",
    [RF_SQL_ADD_VALUE] = "INSERT INTO value VALUES (last_insert_rowid(), ?1, ?2)",
    [RF_SQL_EVICT] =
        "DELETE FROM entry WHERE id = (SELECT id FROM entry WHERE kind ="
        " (SELECT kind FROM kind ORDER BY bytes / share DESC LIMIT 1) ORDER BY used LIMIT 1)",
    [RF_SQL_NEW_ID] = "SELECT ifnull(max(id), 0) + 1 FROM entry",
    [RF_SQL_IS_IN_FILE] = "SELECT file_bytes FROM entry WHERE id = ?1",
    [RF_SQL_FILE_BYTES] = "SELECT total(file_bytes) FROM kind",
    [RF_SQL_LIMIT] = "SELECT value FROM setting WHERE name = 'limit'",
    [RF_SQL_SET_LIMIT] = "UPDATE setting SET value = ?1 WHERE name = 'limit'",
    [RF_SQL_PAGE_BYTES] = "PRAGMA page_size",
    [RF_SQL_PAGES] = "PRAGMA page_count",
    [RF_SQL_FREE_PAGES] = "PRAGMA freelist_count",
    [RF_SQL_KINDS] = "SELECT kind, entries, bytes FROM kind",
    [RF_SQL_NEXT] = "SELECT " VALUE ", kind, name FROM entry LEFT JOIN value USING (id)"
                    " WHERE id > ?1 ORDER BY id",
    [RF_SQL_NEXT_SPANS] = "SELECT " VALUE ", kind, name FROM entry JOIN value USING (id)"
                          " WHERE id > ?1 AND +kind = 1 ORDER BY id",
    [RF_SQL_ERASE] = "DELETE FROM entry WHERE id = ?1",
};

static int execute(sqlite3 *sqlite, const char *sql)
{
    return sqlite3_exec(sqlite, sql, NULL, NULL, NULL);
}

int rf_connection_execute(struct rf_database *database, const char *sql)
{
    return execute(database->sqlite, sql);
}

int rf_connection_run(struct rf_database *database, enum rf_sql which, int64_t *result)
{
    sqlite3_stmt *statement = database->prepared[which];
    bool has_row = sqlite3_step(statement) == SQLITE_ROW;
    if (result)
        *result = has_row ? sqlite3_column_int64(statement, 0) : 0;
    return sqlite3_reset(statement);
}

/* SQLite's own checkpoints give way to readers, and the log would outgrow the cap. */
static int bound_log(void *context, sqlite3 *sqlite, const char *name, int pages)
{
    struct rf_database *database = context;
    int64_t bytes = pages * database->page_bytes;
    /* Writing over the log costs half as much as growing it again, where the cap allows. */
    bool stays = database->log_bytes == MAX_LOG_BYTES && bytes < 2 * database->log_bytes;
    if (bytes >= database->log_bytes || database->shrunk)
        sqlite3_wal_checkpoint_v2(sqlite, name,
                                  stays ? SQLITE_CHECKPOINT_RESTART : SQLITE_CHECKPOINT_TRUNCATE,
                                  NULL, NULL);
    database->shrunk = false;
    return SQLITE_OK;
}

static int connect_to(const char *directory, sqlite3 **sqlite)
{
    char path[PATH_MAX];
    if (rf_path_join(directory, RF_CACHE_FILE_NAME, path))
        return SQLITE_CANTOPEN;
    int code = sqlite3_open_v2(path, sqlite, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL);
    return code ? code : sqlite3_busy_timeout(*sqlite, BUSY_MS);
}

static void remove_file(sqlite3_context *call, int count, sqlite3_value **arguments)
{
    (void)count;
    const struct rf_database *database = sqlite3_user_data(call);
    rf_value_files_remove(database->folder, sqlite3_value_int64(arguments[0]));
}

int rf_connection_begin(struct rf_database *database, int64_t *room_bytes)
{
    int64_t limit_bytes = 0;
    int code = rf_connection_run(database, RF_SQL_BEGIN, NULL);
    if (!code)
        code = rf_connection_run(database, RF_SQL_LIMIT, &limit_bytes);
    if (!code && limit_bytes < (int64_t)RF_CACHE_MIN_BYTES)
        code = SQLITE_CORRUPT;
    database->log_bytes = (int64_t)rf_min((uint64_t)limit_bytes / LOG_SHARE, MAX_LOG_BYTES);
    *room_bytes = code ? 0 : limit_bytes - 2 * database->log_bytes;
    return code;
}

int rf_connection_end(struct rf_database *database, int code)
{
    if (!code)
        code = rf_connection_run(database, RF_SQL_COMMIT, NULL);
    if (code)
        rf_connection_execute(database, "ROLLBACK");
    return code;
}

static bool has_owner(void *context, int64_t id)
{
    struct rf_database *database = context;
    int64_t file_bytes;
    sqlite3_bind_int64(database->prepared[RF_SQL_IS_IN_FILE], 1, id);
    return rf_connection_run(database, RF_SQL_IS_IN_FILE, &file_bytes) || file_bytes;
}

int rf_connection_remove_stray_files(struct rf_database *database)
{
    int64_t room_bytes;
    int code = rf_connection_begin(database, &room_bytes);
    if (!code && rf_value_files_sweep(database->folder, has_owner, database))
        code = SQLITE_IOERR;
    return rf_connection_end(database, code);
}

static int set_up(struct rf_database *database)
{
    sqlite3 *sqlite = database->sqlite;
    /* On a disk that turns read-only, the database opens only if its log is there. */
    sqlite3_file_control(sqlite, "main", SQLITE_FCNTL_PERSIST_WAL, &(int){1});
    sqlite3_wal_hook(sqlite, bound_log, database);

    /* Seals catch what a power cut tears, so nothing waits for the disk. */
    int code = execute(sqlite, "PRAGMA synchronous = OFF; PRAGMA secure_delete = OFF;"
                               "PRAGMA temp_store = MEMORY; PRAGMA cache_size = -512;"
                               "PRAGMA cell_size_check = ON");
    bool is_new = false;
    if (!code)
        code = rf_schema_update(sqlite, &is_new);
    if (!code)
        code = sqlite3_create_function(sqlite, "remove_file", 1, SQLITE_UTF8, database, remove_file,
                                       NULL, NULL);
    /* For every entry: one that needs no file may have got the id of a writer that was killed. */
    if (!code)
        code = execute(sqlite, "CREATE TEMP TRIGGER unfiled AFTER DELETE ON entry BEGIN"
                               " SELECT remove_file(old.id); END");
    for (int i = 0; !code && i < RF_SQL_COUNT; i++)
        code = sqlite3_prepare_v2(sqlite, statements[i], -1, &database->prepared[i], NULL);
    if (!code)
        code = rf_connection_run(database, RF_SQL_PAGE_BYTES, &database->page_bytes);
    return code || !is_new ? code : rf_connection_remove_stray_files(database);
}

int rf_database_open(const char *directory, struct rf_database **database)
{
    struct rf_database *made = calloc(1, sizeof *made);
    if (!made)
        return SQLITE_NOMEM;
    made->folder = rf_value_files_open(directory);
    int code = made->folder < 0 ? SQLITE_CANTOPEN : connect_to(directory, &made->sqlite);
    if (!code)
        code = set_up(made);
    if (code)
        rf_database_close(made);
    else
        *database = made;
    return code;
}

void rf_database_close(struct rf_database *database)
{
    if (!database)
        return;
    for (int i = 0; i < RF_SQL_COUNT; i++)
        sqlite3_finalize(database->prepared[i]);
    sqlite3_close(database->sqlite);
    if (database->folder >= 0)
        close(database->folder);
    free(database);
}

int rf_database_reset(const char *directory)
{
    sqlite3 *sqlite = NULL;
    int code = connect_to(directory, &sqlite);
    if (!code) {
        /* Reading first, even in vain, keeps the file in write-ahead mode for its other users. */
        execute(sqlite, "SELECT 1 FROM sqlite_schema");
        execute(sqlite, RF_SCHEMA_PAGES);
        sqlite3_db_config(sqlite, SQLITE_DBCONFIG_RESET_DATABASE, 1, NULL);
        code = execute(sqlite, "VACUUM");
    }
    sqlite3_close(sqlite);
    return code;
}

/* Our statements are fixed, so a complaint about one of them is damage too. */
bool rf_database_is_damage(int code)
{
    return code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR ||
           code == SQLITE_CONSTRAINT || code == SQLITE_MISMATCH;
}

int rf_database_errno(int code)
{
    switch (code) {
    case SQLITE_OK:
        return 0;
    case SQLITE_NOMEM:
        return -ENOMEM;
    case SQLITE_FULL:
        return -ENOSPC;
    case SQLITE_TOOBIG:
        return -EFBIG;
    case SQLITE_BUSY:
        return -EBUSY;
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN:
        return -EACCES;
    default:
        return -EIO;
    }
}
