#include "fs/database.h"

#include "engine/bounds.h"
#include "fs/connection.h"
#include "fs/value_files.h"

#include <errno.h>
#include <stddef.h>
#include <string.h>

enum {
    /* Blocks of these sizes go into files: SQLite writes twice, and reads a page at a time. */
    MIN_FILE_BYTES = 16 << 10,
    MAX_FILE_BYTES = 16 << 20,
};

static sqlite3_stmt *bind_row(struct rf_database *database, enum rf_sql which,
                              const struct rf_row *row)
{
    sqlite3_stmt *statement = database->prepared[which];
    sqlite3_bind_int(statement, 1, row->kind);
    sqlite3_bind_blob(statement, 2, row, offsetof(struct rf_row, kind), SQLITE_STATIC);
    return statement;
}

static void copy_column(sqlite3_stmt *statement, int column, void *bytes, size_t size)
{
    const void *stored = sqlite3_column_blob(statement, column);
    if (stored && (size_t)sqlite3_column_bytes(statement, column) == size)
        memcpy(bytes, stored, size);
    else
        memset(bytes, 0, size);
}

/* 0 if the value is in the row. */
static size_t file_size(sqlite3_stmt *statement)
{
    return rf_min((uint64_t)sqlite3_column_int64(statement, 2), MAX_FILE_BYTES);
}

/* From a statement's row that starts with seal, value, file's size and id. What is malformed is
 * left for the seal. */
static int read_value(struct rf_database *database, sqlite3_stmt *statement,
                      struct rf_buffer *value, uint8_t seal[RF_SEAL_BYTES])
{
    copy_column(statement, 0, seal, RF_SEAL_BYTES);
    const void *bytes = sqlite3_column_blob(statement, 1);
    if (bytes)
        rf_buffer_append(value, bytes, (size_t)sqlite3_column_bytes(statement, 1));
    size_t size = file_size(statement);
    int error = size ? rf_value_files_read(database->folder, sqlite3_column_int64(statement, 3),
                                           size, value)
                     : 0;
    if (value->failed)
        return SQLITE_NOMEM;
    return error == -ENOENT ? SQLITE_NOTFOUND : error ? SQLITE_IOERR : SQLITE_OK;
}

static bool read_by_lead(struct rf_database *database, const struct rf_row *row,
                         struct rf_buffer *value, uint8_t seal[RF_SEAL_BYTES])
{
    const struct rf_lead *lead =
        row->kind == RF_CACHE_CONTENT ? rf_leads_follow(&database->leads, row) : NULL;
    if (!lead || rf_value_files_read(database->folder, lead->id, lead->size, value))
        return false;
    memcpy(seal, lead->seal, RF_SEAL_BYTES);
    return true;
}

/* Entries that have aged get none, so that their use is noted. */
static void find_leads(struct rf_database *database, int64_t after_id)
{
    struct rf_leads *leads = &database->leads;
    sqlite3_stmt *find = database->prepared[RF_SQL_LEADS];
    sqlite3_bind_int64(find, 1, after_id);
    sqlite3_bind_int(find, 2, RF_LEADS_MAX);
    leads->count = leads->next = 0;
    while (leads->count < RF_LEADS_MAX && sqlite3_step(find) == SQLITE_ROW) {
        struct rf_lead *lead = &leads->items[leads->count++];
        *lead = (struct rf_lead){.row.kind = RF_CACHE_CONTENT,
                                 .id = sqlite3_column_int64(find, 3),
                                 .size = file_size(find)};
        copy_column(find, 0, lead->seal, RF_SEAL_BYTES);
        copy_column(find, 4, &lead->row, offsetof(struct rf_row, kind));
    }
    sqlite3_reset(find);
}

int rf_database_get(struct rf_database *database, const struct rf_row *row, struct rf_buffer *value,
                    uint8_t seal[RF_SEAL_BYTES], bool *aged)
{
    *aged = false;
    if (read_by_lead(database, row, value, seal))
        return SQLITE_OK;
    sqlite3_stmt *get = bind_row(database, RF_SQL_GET, row);
    int outcome = SQLITE_NOTFOUND;
    if (sqlite3_step(get) == SQLITE_ROW) {
        outcome = read_value(database, get, value, seal);
        *aged = sqlite3_column_int(get, 4);
        int64_t id = sqlite3_column_int64(get, 3);
        if (file_size(get) && rf_leads_note(&database->leads, id) && !*aged)
            find_leads(database, id);
    }
    int code = sqlite3_reset(get);
    return code ? code : outcome;
}

/* Of the database, free pages included, and the files. */
static int measure(struct rf_database *database, int64_t *bytes)
{
    int64_t pages = 0, file_bytes = 0;
    int code = rf_connection_run(database, RF_SQL_PAGES, &pages);
    if (!code)
        code = rf_connection_run(database, RF_SQL_FILE_BYTES, &file_bytes);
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
           !(code = rf_connection_run(database, RF_SQL_FREE_PAGES, &free_pages)) &&
           bytes - free_pages * database->page_bytes > room_bytes) {
        code = rf_connection_run(database, RF_SQL_EVICT, NULL);
        if (code || !sqlite3_changes(database->sqlite))
            return code ? code : SQLITE_CORRUPT; /* room is in use, and no entry owns it */
    }
    database->shrunk = !code && bytes > room_bytes + spare_bytes;
    return database->shrunk ? rf_connection_execute(database, "PRAGMA incremental_vacuum") : code;
}

int rf_database_touch(struct rf_database *database, const struct rf_row *row)
{
    int64_t room_bytes;
    int code = rf_connection_begin(database, &room_bytes);
    bind_row(database, RF_SQL_TOUCH, row);
    return rf_connection_end(database,
                             code ? code : rf_connection_run(database, RF_SQL_TOUCH, NULL));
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
    bind_row(database, RF_SQL_REMOVE, addition->row);
    sqlite3_stmt *add_entry = bind_row(database, RF_SQL_ADD_ENTRY, addition->row);
    sqlite3_bind_int64(add_entry, 3, (int64_t)addition->size);
    sqlite3_bind_int64(add_entry, 4, addition->file_bytes);
    sqlite3_bind_int64(add_entry, 5, addition->id);
    sqlite3_stmt *add_value = database->prepared[RF_SQL_ADD_VALUE];
    size_t size = addition->file_bytes ? 0 : addition->size;
    sqlite3_bind_blob(add_value, 1, addition->seal, RF_SEAL_BYTES, SQLITE_STATIC);
    int code = sqlite3_bind_blob64(add_value, 2, size ? addition->value : "", size, SQLITE_STATIC);
    for (enum rf_sql step = RF_SQL_REMOVE; !code && step <= RF_SQL_ADD_VALUE; step++)
        code = rf_connection_run(database, step, NULL);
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
    int code = rf_connection_begin(database, &room_bytes);
    if (!code && wanted_bytes > room_bytes / 2)
        code = SQLITE_TOOBIG;
    /* Before anything goes, so that a kill cannot leave an old entry with a part of this file. */
    if (!code)
        code = rf_connection_run(database, RF_SQL_NEW_ID, &addition.id);
    if (!code)
        code = make_room(database, room_bytes - wanted_bytes, paged_bytes);
    return rf_connection_end(database, code ? code : replace(database, &addition));
}

int rf_database_set_limit(struct rf_database *database, uint64_t limit_bytes)
{
    sqlite3_bind_int64(database->prepared[RF_SQL_SET_LIMIT], 1, (int64_t)limit_bytes);
    int code = rf_connection_run(database, RF_SQL_SET_LIMIT, NULL);
    if (code)
        return code;
    int64_t room_bytes;
    code = rf_connection_begin(database, &room_bytes);
    return rf_connection_end(database, code ? code : make_room(database, room_bytes, 0));
}

int rf_database_usage(struct rf_database *database, struct rf_cache_usage *usage)
{
    int64_t limit_bytes, disk_bytes = 0;
    int code = rf_connection_run(database, RF_SQL_LIMIT, &limit_bytes);
    if (!code)
        code = measure(database, &disk_bytes);
    *usage = (struct rf_cache_usage){.limit_bytes = (uint64_t)limit_bytes,
                                     .disk_bytes = (uint64_t)disk_bytes};
    sqlite3_stmt *kinds = database->prepared[RF_SQL_KINDS];
    while (!code && sqlite3_step(kinds) == SQLITE_ROW) {
        unsigned kind = (unsigned)sqlite3_column_int(kinds, 0);
        if (kind < RF_CACHE_KIND_COUNT) {
            usage->kinds[kind].entries = (uint64_t)sqlite3_column_int64(kinds, 1);
            usage->kinds[kind].bytes = (uint64_t)sqlite3_column_int64(kinds, 2);
        }
    }
    return code ? code : sqlite3_reset(kinds);
}

static int step_to_next(struct rf_database *database, enum rf_sql which, int64_t *id,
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
    return step_to_next(database, RF_SQL_NEXT, id, row, value, seal);
}

int rf_database_next_spans(struct rf_database *database, int64_t *id, struct rf_row *row,
                           struct rf_buffer *value, uint8_t seal[RF_SEAL_BYTES])
{
    return step_to_next(database, RF_SQL_NEXT_SPANS, id, row, value, seal);
}

int rf_database_keep_only_spans(struct rf_database *database)
{
    int64_t room_bytes;
    int code = rf_connection_begin(database, &room_bytes);
    if (!code)
        code = rf_connection_execute(database, "DELETE FROM entry WHERE kind IN (0, 2, 3)");
    return rf_connection_end(database, code);
}

int rf_database_erase(struct rf_database *database, int64_t id)
{
    int64_t room_bytes;
    int code = rf_connection_begin(database, &room_bytes);
    sqlite3_bind_int64(database->prepared[RF_SQL_ERASE], 1, id);
    return rf_connection_end(database,
                             code ? code : rf_connection_run(database, RF_SQL_ERASE, NULL));
}

int rf_database_rewrite(struct rf_database *database)
{
    return rf_connection_execute(database, "PRAGMA temp_store = FILE; VACUUM");
}

int rf_database_shrink(struct rf_database *database)
{
    /* In steps, so that others can write between them and the log stays within the cap. */
    int64_t free_pages = 0, room_bytes;
    int code = rf_connection_remove_stray_files(database);
    if (!code)
        code = rf_connection_run(database, RF_SQL_FREE_PAGES, &free_pages);
    for (; !code && free_pages > 0; free_pages -= 64) {
        code = rf_connection_begin(database, &room_bytes);
        code = rf_connection_end(
            database,
            code ? code : rf_connection_execute(database, "PRAGMA incremental_vacuum(64)"));
    }
    return code ? code : rf_connection_execute(database, "PRAGMA wal_checkpoint(TRUNCATE)");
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
        code = rf_connection_run(database, RF_SQL_LIMIT, &limit_bytes);
    bool faulty = code ? code == SQLITE_ABORT : limit_bytes < (int64_t)RF_CACHE_MIN_BYTES;
    return faulty ? SQLITE_CORRUPT : code;
}
