#include "fs/database.h"

#include <errno.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

enum {
    PAGE_BYTES = 8192,
    BUSY_MS = 2000,
    MAX_LOG_BYTES = 8 << 20,
    LOG_SHARE = 8, /* the write-ahead log is checkpointed at this fraction of the cap */
};

/* Values have a table of their own, so that marking an entry as used does not rewrite them.
 * Time is counted in bytes stored, so reading a cache that is not filling up writes nothing. */
static const char schema[] =
    "PRAGMA page_size = 8192; PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL;"
    "BEGIN IMMEDIATE;"
    "CREATE TABLE IF NOT EXISTS setting(name TEXT PRIMARY KEY, value) WITHOUT ROWID;"
    "CREATE TABLE IF NOT EXISTS kind(kind INTEGER PRIMARY KEY, share, entries DEFAULT 0,"
    " bytes DEFAULT 0, clock DEFAULT 0);"
    "CREATE TABLE IF NOT EXISTS entry(id INTEGER PRIMARY KEY, kind INTEGER, name BLOB, bytes, used,"
    " UNIQUE(name, kind));"
    "CREATE INDEX IF NOT EXISTS entry_by_use ON entry(kind, used);"
    "CREATE TABLE IF NOT EXISTS value(id INTEGER PRIMARY KEY, seal BLOB, value BLOB);"
    "CREATE TRIGGER IF NOT EXISTS added AFTER INSERT ON entry BEGIN"
    " UPDATE kind SET entries = entries + 1, bytes = bytes + new.bytes, clock = clock + new.bytes"
    " WHERE kind = new.kind; END;"
    "CREATE TRIGGER IF NOT EXISTS removed AFTER DELETE ON entry BEGIN"
    " UPDATE kind SET entries = entries - 1, bytes = bytes - old.bytes WHERE kind = old.kind;"
    " DELETE FROM value WHERE id = old.id; END;"
    "INSERT OR IGNORE INTO kind(kind, share) VALUES (0, 0.5), (1, 0.25), (2, 0.125), (3, 0.125);"
    "INSERT OR IGNORE INTO setting VALUES ('limit', 4294967296);"
    "PRAGMA user_version = 1;"
    "COMMIT";

enum statement {
    BEGIN,
    COMMIT,
    GET,
    TOUCH,
    REMOVE,
    ADD_ENTRY,
    ADD_VALUE,
    EVICT,
    LIMIT,
    SET_LIMIT,
    PAGES,
    FREE_PAGES,
    KINDS,
    NEXT,
    NEXT_SPANS,
    ERASE,
    STATEMENT_COUNT,
};

/* Where a statement names an entry, ?1 is its kind and ?2 its name. GET leaves a large value to
 * read_large. */
static const char *const statements[STATEMENT_COUNT] = {
    [BEGIN] = "BEGIN IMMEDIATE",
    [COMMIT] = "COMMIT",
    [GET] = "SELECT seal, iif(typeof(value) = 'blob' AND length(value) > 16384, NULL, value),"
            " clock - used > share / 4 * (SELECT value FROM setting WHERE name = 'limit'), id"
            " FROM entry JOIN kind USING (kind) JOIN value USING (id)"
            " WHERE kind = ?1 AND name = ?2",
    [TOUCH] = "UPDATE entry SET used = (SELECT clock FROM kind WHERE kind = ?1)"
              " WHERE kind = ?1 AND name = ?2",
    [REMOVE] = "DELETE FROM entry WHERE kind = ?1 AND name = ?2",
    [ADD_ENTRY] = "INSERT INTO entry(kind, name, bytes, used)"
                  " VALUES (?1, ?2, ?3 + 200, (SELECT clock FROM kind WHERE kind = ?1))",
    [ADD_VALUE] = "INSERT INTO value VALUES (last_insert_rowid(), ?1, ?2)",
    [EVICT] = "DELETE FROM entry WHERE id = (SELECT id FROM entry WHERE kind ="
              " (SELECT kind FROM kind ORDER BY bytes / share DESC LIMIT 1) ORDER BY used LIMIT 1)",
    [LIMIT] = "SELECT value FROM setting WHERE name = 'limit'",
    [SET_LIMIT] = "UPDATE setting SET value = ?1 WHERE name = 'limit'",
    [PAGES] = "PRAGMA page_count",
    [FREE_PAGES] = "PRAGMA freelist_count",
    [KINDS] = "SELECT kind, entries, bytes FROM kind",
    [NEXT] = "SELECT id, kind, name, seal, value FROM entry LEFT JOIN value USING (id)"
             " WHERE id > ?1 ORDER BY id LIMIT 1",
    [NEXT_SPANS] = "SELECT id, kind, name, seal, value FROM entry JOIN value USING (id)"
                   " WHERE id > ?1 AND +kind = 1 ORDER BY id LIMIT 1",
    [ERASE] = "DELETE FROM entry WHERE id = ?1",
};

struct rf_database {
    sqlite3 *sqlite;
    sqlite3_stmt *prepared[STATEMENT_COUNT];
    int64_t log_pages;
};

static int execute(sqlite3 *sqlite, const char *sql)
{
    return sqlite3_exec(sqlite, sql, NULL, NULL, NULL);
}

/* Runs a statement, and gives the first column of its first row if `result` asks for it. */
static int run(struct rf_database *database, enum statement which, int64_t *result)
{
    sqlite3_stmt *statement = database->prepared[which];
    bool has_row = sqlite3_step(statement) == SQLITE_ROW;
    if (result)
        *result = has_row ? sqlite3_column_int64(statement, 0) : 0;
    return sqlite3_reset(statement);
}

static sqlite3_stmt *bind_row(struct rf_database *database, enum statement which,
                              const struct rf_row *row)
{
    sqlite3_stmt *statement = database->prepared[which];
    sqlite3_bind_int(statement, 1, row->kind);
    sqlite3_bind_blob(statement, 2, row, offsetof(struct rf_row, kind), SQLITE_STATIC);
    return statement;
}

/* SQLite's own checkpoints give way to readers, and the log would outgrow the cap. */
static int bound_log(void *context, sqlite3 *sqlite, const char *name, int pages)
{
    const struct rf_database *database = context;
    /* Writing over the log costs half as much as growing it again, where the cap allows. */
    bool stays =
        database->log_pages == MAX_LOG_BYTES / PAGE_BYTES && pages < 2 * database->log_pages;
    if (pages >= database->log_pages)
        sqlite3_wal_checkpoint_v2(sqlite, name,
                                  stays ? SQLITE_CHECKPOINT_RESTART : SQLITE_CHECKPOINT_TRUNCATE,
                                  NULL, NULL);
    return SQLITE_OK;
}

static int connect_to(const char *path, sqlite3 **sqlite)
{
    int code = sqlite3_open_v2(path, sqlite, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL);
    return code ? code : sqlite3_busy_timeout(*sqlite, BUSY_MS);
}

static int note_version(void *version, int columns, char **values, char **names)
{
    (void)columns, (void)names;
    *(long *)version = strtol(values[0], NULL, 10);
    return 0;
}

static int set_up(struct rf_database *database)
{
    sqlite3 *sqlite = database->sqlite;
    /* On a disk that turns read-only, the database opens only if its log is there. */
    sqlite3_file_control(sqlite, "main", SQLITE_FCNTL_PERSIST_WAL, &(int){1});
    sqlite3_wal_hook(sqlite, bound_log, database);

    /* Seals catch what a power cut tears, so nothing waits for the disk. */
    long version = 0;
    int code = sqlite3_exec(sqlite,
                            "PRAGMA synchronous = OFF; PRAGMA secure_delete = OFF;"
                            "PRAGMA temp_store = MEMORY; PRAGMA cache_size = -512;"
                            "PRAGMA cell_size_check = ON; PRAGMA user_version",
                            note_version, &version, NULL);
    if (!code && version != RF_CACHE_VERSION)
        code = version ? SQLITE_CORRUPT : execute(sqlite, schema);
    for (int i = 0; !code && i < STATEMENT_COUNT; i++)
        code = sqlite3_prepare_v2(sqlite, statements[i], -1, &database->prepared[i], NULL);
    return code;
}

int rf_database_open(const char *path, struct rf_database **database)
{
    struct rf_database *made = calloc(1, sizeof *made);
    if (!made)
        return SQLITE_NOMEM;
    int code = connect_to(path, &made->sqlite);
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
    for (int i = 0; i < STATEMENT_COUNT; i++)
        sqlite3_finalize(database->prepared[i]);
    sqlite3_close(database->sqlite);
    free(database);
}

int rf_database_reset(const char *path)
{
    sqlite3 *sqlite;
    int code = connect_to(path, &sqlite);
    if (!code) {
        /* Reading first, even in vain, keeps the file in write-ahead mode for its other users. */
        execute(sqlite, "SELECT 1 FROM sqlite_schema");
        execute(sqlite, "PRAGMA page_size = 8192; PRAGMA auto_vacuum = INCREMENTAL");
        sqlite3_db_config(sqlite, SQLITE_DBCONFIG_RESET_DATABASE, 1, NULL);
        code = execute(sqlite, "VACUUM");
    }
    sqlite3_close(sqlite);
    return code;
}

/* Straight into the buffer: as a column, a large value would be copied once more. */
static int read_large(struct rf_database *database, int64_t id, struct rf_buffer *value)
{
    sqlite3_blob *blob;
    int code = sqlite3_blob_open(database->sqlite, "main", "value", "value", id, 0, &blob);
    int size = sqlite3_blob_bytes(blob);
    void *room = code ? NULL : rf_buffer_extend(value, (size_t)size);
    if (room)
        code = sqlite3_blob_read(blob, room, size, 0);
    sqlite3_blob_close(blob);
    return code;
}

int rf_database_get(struct rf_database *database, const struct rf_row *row, struct rf_buffer *value,
                    uint8_t seal[RF_SEAL_BYTES], bool *aged)
{
    sqlite3_stmt *get = bind_row(database, GET, row);
    const void *stored_seal = sqlite3_step(get) == SQLITE_ROW ? sqlite3_column_blob(get, 0) : NULL;
    bool found = stored_seal && sqlite3_column_bytes(get, 0) == RF_SEAL_BYTES;
    int large_code = SQLITE_OK;
    if (found) {
        memcpy(seal, stored_seal, RF_SEAL_BYTES);
        bool large = sqlite3_column_type(get, 1) == SQLITE_NULL;
        const void *bytes = sqlite3_column_blob(get, 1);
        if (large)
            large_code = read_large(database, sqlite3_column_int64(get, 3), value);
        else if (bytes)
            rf_buffer_append(value, bytes, (size_t)sqlite3_column_bytes(get, 1));
        *aged = sqlite3_column_int(get, 2);
    }
    int code = sqlite3_reset(get);
    code = code ? code : large_code;
    return code || found ? code : SQLITE_NOTFOUND;
}

/* Starts a transaction, and gives the number of pages that the cap leaves to the database. */
static int begin(struct rf_database *database, int64_t *room_pages)
{
    int64_t limit_bytes = 0;
    int code = run(database, BEGIN, NULL);
    if (!code)
        code = run(database, LIMIT, &limit_bytes);
    if (!code && limit_bytes < (int64_t)RF_CACHE_MIN_BYTES)
        code = SQLITE_CORRUPT;
    int64_t log_bytes = limit_bytes / LOG_SHARE;
    database->log_pages = (log_bytes < MAX_LOG_BYTES ? log_bytes : MAX_LOG_BYTES) / PAGE_BYTES;
    *room_pages = limit_bytes / PAGE_BYTES - 2 * database->log_pages;
    return code;
}

static int end(struct rf_database *database, int code)
{
    if (!code)
        code = run(database, COMMIT, NULL);
    if (code)
        execute(database->sqlite, "ROLLBACK");
    return code;
}

/* Evicts until `wanted_pages` more would fit. */
static int make_room(struct rf_database *database, int64_t room_pages, int64_t wanted_pages)
{
    int64_t pages, free_pages;
    int code = run(database, PAGES, &pages);
    if (code || pages + wanted_pages <= room_pages)
        return code;
    while (!(code = run(database, FREE_PAGES, &free_pages)) &&
           pages - free_pages + wanted_pages > room_pages) {
        code = run(database, EVICT, NULL);
        if (code || !sqlite3_changes(database->sqlite))
            return code ? code : SQLITE_CORRUPT; /* pages are in use, and no entry owns them */
    }
    if (!code && pages > room_pages)
        code = execute(database->sqlite, "PRAGMA incremental_vacuum");
    return code;
}

int rf_database_touch(struct rf_database *database, const struct rf_row *row)
{
    int64_t room_pages;
    int code = begin(database, &room_pages);
    bind_row(database, TOUCH, row);
    return end(database, code ? code : run(database, TOUCH, NULL));
}

static int replace(struct rf_database *database, const struct rf_row *row, const void *value,
                   size_t size, const uint8_t seal[RF_SEAL_BYTES])
{
    bind_row(database, REMOVE, row);
    sqlite3_bind_int64(bind_row(database, ADD_ENTRY, row), 3, (int64_t)size);
    sqlite3_stmt *add_value = database->prepared[ADD_VALUE];
    sqlite3_bind_blob(add_value, 1, seal, RF_SEAL_BYTES, SQLITE_STATIC);
    int code = sqlite3_bind_blob64(add_value, 2, size ? value : "", size, SQLITE_STATIC);
    for (enum statement step = REMOVE; !code && step <= ADD_VALUE; step++)
        code = run(database, step, NULL);
    return code;
}

int rf_database_put(struct rf_database *database, const struct rf_row *row, const void *value,
                    size_t size, const uint8_t seal[RF_SEAL_BYTES])
{
    int64_t room_pages, wanted_pages = (int64_t)(size / PAGE_BYTES) + 2;
    int code = begin(database, &room_pages);
    if (!code)
        code = wanted_pages > room_pages / 2 ? SQLITE_TOOBIG
                                             : make_room(database, room_pages, wanted_pages);
    return end(database, code ? code : replace(database, row, value, size, seal));
}

int rf_database_set_limit(struct rf_database *database, uint64_t limit_bytes)
{
    sqlite3_bind_int64(database->prepared[SET_LIMIT], 1, (int64_t)limit_bytes);
    int code = run(database, SET_LIMIT, NULL);
    if (code)
        return code;
    int64_t room_pages;
    code = begin(database, &room_pages);
    return end(database, code ? code : make_room(database, room_pages, 0));
}

int rf_database_usage(struct rf_database *database, struct rf_cache_usage *usage)
{
    int64_t limit_bytes, pages = 0;
    int code = run(database, LIMIT, &limit_bytes);
    if (!code)
        code = run(database, PAGES, &pages);
    *usage = (struct rf_cache_usage){.limit_bytes = (uint64_t)limit_bytes,
                                     .disk_bytes = (uint64_t)pages * PAGE_BYTES};
    sqlite3_stmt *kinds = database->prepared[KINDS];
    while (!code && sqlite3_step(kinds) == SQLITE_ROW) {
        unsigned kind = (unsigned)sqlite3_column_int(kinds, 0);
        if (kind < RF_CACHE_KIND_COUNT) {
            usage->kinds[kind].entries = (uint64_t)sqlite3_column_int64(kinds, 1);
            usage->kinds[kind].bytes = (uint64_t)sqlite3_column_int64(kinds, 2);
        }
    }
    return code ? code : sqlite3_reset(kinds);
}

static void copy_column(sqlite3_stmt *statement, int column, void *bytes, size_t size)
{
    const void *stored = sqlite3_column_blob(statement, column);
    if (stored && (size_t)sqlite3_column_bytes(statement, column) == size)
        memcpy(bytes, stored, size);
    else
        memset(bytes, 0, size);
}

static int step_to_next(sqlite3_stmt *next, int64_t *id, struct rf_row *row,
                        struct rf_buffer *value, uint8_t seal[RF_SEAL_BYTES])
{
    sqlite3_bind_int64(next, 1, *id);
    bool found = sqlite3_step(next) == SQLITE_ROW;
    if (found) {
        *id = sqlite3_column_int64(next, 0);
        row->kind = (uint8_t)sqlite3_column_int(next, 1);
        copy_column(next, 2, row, offsetof(struct rf_row, kind));
        copy_column(next, 3, seal, RF_SEAL_BYTES);
        const void *bytes = sqlite3_column_blob(next, 4);
        if (bytes)
            rf_buffer_append(value, bytes, (size_t)sqlite3_column_bytes(next, 4));
    }
    int code = sqlite3_reset(next);
    if (!code && value->failed)
        return SQLITE_NOMEM;
    return code || found ? code : SQLITE_NOTFOUND;
}

int rf_database_next(struct rf_database *database, int64_t *id, struct rf_row *row,
                     struct rf_buffer *value, uint8_t seal[RF_SEAL_BYTES])
{
    return step_to_next(database->prepared[NEXT], id, row, value, seal);
}

int rf_database_next_spans(struct rf_database *database, int64_t *id, struct rf_row *row,
                           struct rf_buffer *value, uint8_t seal[RF_SEAL_BYTES])
{
    return step_to_next(database->prepared[NEXT_SPANS], id, row, value, seal);
}

int rf_database_keep_only_spans(struct rf_database *database)
{
    int64_t room_pages;
    int code = begin(database, &room_pages);
    if (!code)
        code = execute(database->sqlite, "DELETE FROM entry WHERE kind IN (0, 2, 3)");
    return end(database, code);
}

int rf_database_erase(struct rf_database *database, int64_t id)
{
    int64_t room_pages;
    int code = begin(database, &room_pages);
    sqlite3_bind_int64(database->prepared[ERASE], 1, id);
    return end(database, code ? code : run(database, ERASE, NULL));
}

int rf_database_rewrite(struct rf_database *database)
{
    return execute(database->sqlite, "PRAGMA temp_store = FILE; VACUUM");
}

int rf_database_shrink(struct rf_database *database)
{
    /* In steps, so that others can write between them and the log stays within the cap. */
    int64_t free_pages, room_pages;
    int code = run(database, FREE_PAGES, &free_pages);
    for (; !code && free_pages > 0; free_pages -= 64) {
        code = begin(database, &room_pages);
        code =
            end(database, code ? code : execute(database->sqlite, "PRAGMA incremental_vacuum(64)"));
    }
    return code ? code : execute(database->sqlite, "PRAGMA wal_checkpoint(TRUNCATE)");
}

static int refuse_row(void *context, int columns, char **values, char **names)
{
    (void)context, (void)columns, (void)values, (void)names;
    return 1;
}

int rf_database_check(struct rf_database *database)
{
    static const char faults[] =
        "SELECT 1 FROM pragma_integrity_check(1) WHERE integrity_check != 'ok';"
        "SELECT 1 FROM value WHERE id NOT IN (SELECT id FROM entry);"
        "SELECT 1 FROM kind WHERE (entries, bytes) IS NOT"
        " (SELECT count(*), total(bytes) FROM entry WHERE entry.kind = kind.kind)";
    int64_t limit_bytes = 0;
    int code = sqlite3_exec(database->sqlite, faults, refuse_row, NULL, NULL);
    if (!code)
        code = run(database, LIMIT, &limit_bytes);
    bool faulty = code ? code == SQLITE_ABORT : limit_bytes < (int64_t)RF_CACHE_MIN_BYTES;
    return faulty ? SQLITE_CORRUPT : code;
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
