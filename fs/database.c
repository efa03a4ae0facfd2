#include "fs/database.h"

#include "engine/bounds.h"
#include "fs/path.h"
#include "fs/schema.h"
#include "fs/value_files.h"

#include <errno.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    BUSY_MS = 2000,
    MAX_LOG_BYTES = 8 << 20,
    LOG_SHARE = 8, /* the write-ahead log is checkpointed at this fraction of the cap */
    /* Blocks of these sizes go into files: SQLite writes twice, and reads a page at a time. */
    MIN_FILE_BYTES = 16 << 10,
    MAX_FILE_BYTES = 16 << 20,
};

enum statement {
    BEGIN,
    COMMIT,
    GET,
    TOUCH,
    REMOVE,
    ADD_ENTRY,
    ADD_VALUE,
    EVICT,
    NEW_ID,
    IS_IN_FILE,
    FILE_BYTES,
    LIMIT,
    SET_LIMIT,
    PAGE_BYTES,
    PAGES,
    FREE_PAGES,
    KINDS,
    NEXT,
    NEXT_SPANS,
    ERASE,
    STATEMENT_COUNT,
};

/* The columns that read_value takes. */
#define VALUE "seal, value, iif(entry.file_bytes, entry.bytes - 200, 0), id"

/* Where a statement names an entry, ?1 is its kind and ?2 its name. */
static const char *const statements[STATEMENT_COUNT] = {
    [BEGIN] = "BEGIN IMMEDIATE",
    [COMMIT] = "COMMIT",
    [GET] = "SELECT " VALUE ","
            " clock - used > share / 4 * (SELECT value FROM setting WHERE name = 'limit')"
            " FROM entry JOIN kind USING (kind) JOIN value USING (id)"
            " WHERE kind = ?1 AND name = ?2",
    [TOUCH] = "UPDATE entry SET used = (SELECT clock FROM kind WHERE kind = ?1)"
              " WHERE kind = ?1 AND name = ?2",
    [REMOVE] = "DELETE FROM entry WHERE kind = ?1 AND name = ?2",
    [ADD_ENTRY] = "INSERT INTO entry(kind, name, bytes, file_bytes, id, used)"
                  " VALUES (?1, ?2, ?3 + 200, ?4, ?5, (SELECT clock FROM kind WHERE kind = ?1))",
    [ADD_VALUE] = "INSERT INTO value VALUES (last_insert_rowid(), ?1, ?2)",
    [EVICT] = "DELETE FROM entry WHERE id = (SELECT id FROM entry WHERE kind ="
              " (SELECT kind FROM kind ORDER BY bytes / share DESC LIMIT 1) ORDER BY used LIMIT 1)",
    [NEW_ID] = "SELECT ifnull(max(id), 0) + 1 FROM entry",
    [IS_IN_FILE] = "SELECT file_bytes FROM entry WHERE id = ?1",
    [FILE_BYTES] = "SELECT total(file_bytes) FROM kind",
    [LIMIT] = "SELECT value FROM setting WHERE name = 'limit'",
    [SET_LIMIT] = "UPDATE setting SET value = ?1 WHERE name = 'limit'",
    [PAGE_BYTES] = "PRAGMA page_size",
    [PAGES] = "PRAGMA page_count",
    [FREE_PAGES] = "PRAGMA freelist_count",
    [KINDS] = "SELECT kind, entries, bytes FROM kind",
    [NEXT] = "SELECT " VALUE ", kind, name FROM entry LEFT JOIN value USING (id)"
             " WHERE id > ?1 ORDER BY id",
    [NEXT_SPANS] = "SELECT " VALUE ", kind, name FROM entry JOIN value USING (id)"
                   " WHERE id > ?1 AND +kind = 1 ORDER BY id",
    [ERASE] = "DELETE FROM entry WHERE id = ?1",
};

struct rf_database {
    sqlite3 *sqlite;
    sqlite3_stmt *prepared[STATEMENT_COUNT];
    int folder;
    int64_t page_bytes, log_bytes;
    bool shrunk; /* it has fewer pages than its file, until the next checkpoint */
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

/* Starts a transaction, and gives what the cap leaves to the database and the files. */
static int begin(struct rf_database *database, int64_t *room_bytes)
{
    int64_t limit_bytes = 0;
    int code = run(database, BEGIN, NULL);
    if (!code)
        code = run(database, LIMIT, &limit_bytes);
    if (!code && limit_bytes < (int64_t)RF_CACHE_MIN_BYTES)
        code = SQLITE_CORRUPT;
    database->log_bytes = (int64_t)rf_min((uint64_t)limit_bytes / LOG_SHARE, MAX_LOG_BYTES);
    *room_bytes = code ? 0 : limit_bytes - 2 * database->log_bytes;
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

static bool has_owner(void *context, int64_t id)
{
    struct rf_database *database = context;
    int64_t file_bytes;
    sqlite3_bind_int64(database->prepared[IS_IN_FILE], 1, id);
    return run(database, IS_IN_FILE, &file_bytes) || file_bytes;
}

static int remove_stray_files(struct rf_database *database)
{
    int64_t room_bytes;
    int code = begin(database, &room_bytes);
    if (!code && rf_value_files_sweep(database->folder, has_owner, database))
        code = SQLITE_IOERR;
    return end(database, code);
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
    for (int i = 0; !code && i < STATEMENT_COUNT; i++)
        code = sqlite3_prepare_v2(sqlite, statements[i], -1, &database->prepared[i], NULL);
    if (!code)
        code = run(database, PAGE_BYTES, &database->page_bytes);
    return code || !is_new ? code : remove_stray_files(database);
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
    for (int i = 0; i < STATEMENT_COUNT; i++)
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

static void copy_column(sqlite3_stmt *statement, int column, void *bytes, size_t size)
{
    const void *stored = sqlite3_column_blob(statement, column);
    if (stored && (size_t)sqlite3_column_bytes(statement, column) == size)
        memcpy(bytes, stored, size);
    else
        memset(bytes, 0, size);
}

/* From a statement's row that starts with VALUE. What is malformed is left for the seal. */
static int read_value(struct rf_database *database, sqlite3_stmt *statement,
                      struct rf_buffer *value, uint8_t seal[RF_SEAL_BYTES])
{
    copy_column(statement, 0, seal, RF_SEAL_BYTES);
    const void *bytes = sqlite3_column_blob(statement, 1);
    if (bytes)
        rf_buffer_append(value, bytes, (size_t)sqlite3_column_bytes(statement, 1));
    uint64_t size = (uint64_t)sqlite3_column_int64(statement, 2);
    int error = size ? rf_value_files_read(database->folder, sqlite3_column_int64(statement, 3),
                                           rf_min(size, MAX_FILE_BYTES), value)
                     : 0;
    if (value->failed)
        return SQLITE_NOMEM;
    return error == -ENOENT ? SQLITE_NOTFOUND : error ? SQLITE_IOERR : SQLITE_OK;
}

int rf_database_get(struct rf_database *database, const struct rf_row *row, struct rf_buffer *value,
                    uint8_t seal[RF_SEAL_BYTES], bool *aged)
{
    sqlite3_stmt *get = bind_row(database, GET, row);
    int outcome = SQLITE_NOTFOUND;
    if (sqlite3_step(get) == SQLITE_ROW) {
        outcome = read_value(database, get, value, seal);
        *aged = sqlite3_column_int(get, 4);
    }
    int code = sqlite3_reset(get);
    return code ? code : outcome;
}

/* Of the database, free pages included, and the files. */
static int measure(struct rf_database *database, int64_t *bytes)
{
    int64_t pages = 0, file_bytes = 0;
    int code = run(database, PAGES, &pages);
    if (!code)
        code = run(database, FILE_BYTES, &file_bytes);
    if (file_bytes < 0 || file_bytes > INT64_MAX / 2)
        return SQLITE_CORRUPT;
    *bytes = pages * database->page_bytes + file_bytes;
    return code;
}

/* Evicts until no more than `room_bytes` are taken, or `spare_bytes` more that are free pages. */
static int make_room(struct rf_database *database, int64_t room_bytes, int64_t spare_bytes)
{
    int64_t bytes = 0, free_pages = 0;
    int code;
    while (!(code = measure(database, &bytes)) && bytes > room_bytes &&
           !(code = run(database, FREE_PAGES, &free_pages)) &&
           bytes - free_pages * database->page_bytes > room_bytes) {
        code = run(database, EVICT, NULL);
        if (code || !sqlite3_changes(database->sqlite))
            return code ? code : SQLITE_CORRUPT; /* room is in use, and no entry owns it */
    }
    database->shrunk = !code && bytes > room_bytes + spare_bytes;
    return database->shrunk ? execute(database->sqlite, "PRAGMA incremental_vacuum") : code;
}

int rf_database_touch(struct rf_database *database, const struct rf_row *row)
{
    int64_t room_bytes;
    int code = begin(database, &room_bytes);
    bind_row(database, TOUCH, row);
    return end(database, code ? code : run(database, TOUCH, NULL));
}

/* An entry on its way in. */
struct addition {
    const struct rf_row *row;
    const void *value;
    size_t size;
    const uint8_t *seal;
    int64_t id, file_bytes;
};

static int replace(struct rf_database *database, const struct addition *addition)
{
    bind_row(database, REMOVE, addition->row);
    sqlite3_stmt *add_entry = bind_row(database, ADD_ENTRY, addition->row);
    sqlite3_bind_int64(add_entry, 3, (int64_t)addition->size);
    sqlite3_bind_int64(add_entry, 4, addition->file_bytes);
    sqlite3_bind_int64(add_entry, 5, addition->id);
    sqlite3_stmt *add_value = database->prepared[ADD_VALUE];
    size_t size = addition->file_bytes ? 0 : addition->size;
    sqlite3_bind_blob(add_value, 1, addition->seal, RF_SEAL_BYTES, SQLITE_STATIC);
    int code = sqlite3_bind_blob64(add_value, 2, size ? addition->value : "", size, SQLITE_STATIC);
    for (enum statement step = REMOVE; !code && step <= ADD_VALUE; step++)
        code = run(database, step, NULL);
    if (code || !addition->file_bytes)
        return code;
    int error =
        rf_value_files_write(database->folder, addition->id, addition->value, addition->size);
    return !error ? SQLITE_OK : error == -ENOSPC ? SQLITE_FULL : SQLITE_IOERR;
}

int rf_database_put(struct rf_database *database, const struct rf_row *row, const void *value,
                    size_t size, const uint8_t seal[RF_SEAL_BYTES])
{
    bool in_file =
        row->kind == RF_CACHE_CONTENT && size >= MIN_FILE_BYTES && size <= MAX_FILE_BYTES;
    struct addition addition = {row, value, size, seal,
                                .file_bytes = in_file ? rf_value_files_cost(size) : 0};
    int64_t paged_bytes = (in_file ? 0 : (int64_t)size) + 2 * database->page_bytes;
    int64_t wanted_bytes = paged_bytes + addition.file_bytes, room_bytes;
    int code = begin(database, &room_bytes);
    if (!code && wanted_bytes > room_bytes / 2)
        code = SQLITE_TOOBIG;
    /* Before anything goes, so that a kill cannot leave an old entry with a part of this file. */
    if (!code)
        code = run(database, NEW_ID, &addition.id);
    if (!code)
        code = make_room(database, room_bytes - wanted_bytes, paged_bytes);
    return end(database, code ? code : replace(database, &addition));
}

int rf_database_set_limit(struct rf_database *database, uint64_t limit_bytes)
{
    sqlite3_bind_int64(database->prepared[SET_LIMIT], 1, (int64_t)limit_bytes);
    int code = run(database, SET_LIMIT, NULL);
    if (code)
        return code;
    int64_t room_bytes;
    code = begin(database, &room_bytes);
    return end(database, code ? code : make_room(database, room_bytes, 0));
}

int rf_database_usage(struct rf_database *database, struct rf_cache_usage *usage)
{
    int64_t limit_bytes, disk_bytes = 0;
    int code = run(database, LIMIT, &limit_bytes);
    if (!code)
        code = measure(database, &disk_bytes);
    *usage = (struct rf_cache_usage){.limit_bytes = (uint64_t)limit_bytes,
                                     .disk_bytes = (uint64_t)disk_bytes};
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

static int step_to_next(struct rf_database *database, enum statement which, int64_t *id,
                        struct rf_row *row, struct rf_buffer *value, uint8_t seal[RF_SEAL_BYTES])
{
    sqlite3_stmt *next = database->prepared[which];
    sqlite3_bind_int64(next, 1, *id);
    int outcome = SQLITE_NOTFOUND;
    while (outcome == SQLITE_NOTFOUND && sqlite3_step(next) == SQLITE_ROW) {
        outcome = read_value(database, next, value, seal);
        *id = sqlite3_column_int64(next, 3);
        row->kind = (uint8_t)sqlite3_column_int(next, 4);
        copy_column(next, 5, row, offsetof(struct rf_row, kind));
    }
    int code = sqlite3_reset(next);
    return code ? code : outcome;
}

int rf_database_next(struct rf_database *database, int64_t *id, struct rf_row *row,
                     struct rf_buffer *value, uint8_t seal[RF_SEAL_BYTES])
{
    return step_to_next(database, NEXT, id, row, value, seal);
}

int rf_database_next_spans(struct rf_database *database, int64_t *id, struct rf_row *row,
                           struct rf_buffer *value, uint8_t seal[RF_SEAL_BYTES])
{
    return step_to_next(database, NEXT_SPANS, id, row, value, seal);
}

int rf_database_keep_only_spans(struct rf_database *database)
{
    int64_t room_bytes;
    int code = begin(database, &room_bytes);
    if (!code)
        code = execute(database->sqlite, "DELETE FROM entry WHERE kind IN (0, 2, 3)");
    return end(database, code);
}

int rf_database_erase(struct rf_database *database, int64_t id)
{
    int64_t room_bytes;
    int code = begin(database, &room_bytes);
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
    int64_t free_pages = 0, room_bytes;
    int code = remove_stray_files(database);
    if (!code)
        code = run(database, FREE_PAGES, &free_pages);
    for (; !code && free_pages > 0; free_pages -= 64) {
        code = begin(database, &room_bytes);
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
        "SELECT 1 FROM kind WHERE (entries, bytes, file_bytes) IS NOT"
        " (SELECT count(*), total(bytes), total(file_bytes) FROM entry WHERE entry.kind = "
        "kind.kind)";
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
