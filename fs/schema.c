#include "fs/schema.h"

#include "fs/cache.h"

#include <stdlib.h>

/* Each step leads from the version that is its index to the next. */
static const char *const steps[RF_CACHE_VERSION] = {
    /* Values have a table of their own, so that marking an entry as used does not rewrite them.
     * Time is counted in bytes stored, so reading a cache that is not filling up writes nothing. */
    "CREATE TABLE setting(name TEXT PRIMARY KEY, value) WITHOUT ROWID;"
    "CREATE TABLE kind(kind INTEGER PRIMARY KEY, share, entries DEFAULT 0, bytes DEFAULT 0,"
    " clock DEFAULT 0);"
    "CREATE TABLE entry(id INTEGER PRIMARY KEY, kind INTEGER, name BLOB, bytes, used,"
    " UNIQUE(name, kind));"
    "CREATE INDEX entry_by_use ON entry(kind, used);"
    "CREATE TABLE value(id INTEGER PRIMARY KEY, seal BLOB, value BLOB);"
    "CREATE TRIGGER added AFTER INSERT ON entry BEGIN"
    " UPDATE kind SET entries = entries + 1, bytes = bytes + new.bytes, clock = clock + new.bytes"
    " WHERE kind = new.kind; END;"
    "CREATE TRIGGER removed AFTER DELETE ON entry BEGIN"
    " UPDATE kind SET entries = entries - 1, bytes = bytes - old.bytes WHERE kind = old.kind;"
    " DELETE FROM value WHERE id = old.id; END;"
    "INSERT INTO kind(kind, share) VALUES (0, 0.5), (1, 0.25), (2, 0.125), (3, 0.125);"
    "INSERT INTO setting VALUES ('limit', 4294967296);"
    "PRAGMA user_version = 1",

    /* An entry with file_bytes has its value in a file, which takes that much of the disk. */
    "ALTER TABLE entry ADD COLUMN file_bytes DEFAULT 0;"
    "ALTER TABLE kind ADD COLUMN file_bytes DEFAULT 0;"
    "CREATE TRIGGER file_added AFTER INSERT ON entry WHEN new.file_bytes BEGIN"
    " UPDATE kind SET file_bytes = file_bytes + new.file_bytes WHERE kind = new.kind; END;"
    "CREATE TRIGGER file_removed AFTER DELETE ON entry WHEN old.file_bytes BEGIN"
    " UPDATE kind SET file_bytes = file_bytes - old.file_bytes WHERE kind = old.kind; END;"
    "PRAGMA user_version = 2",
};

static int note_version(void *version, int columns, char **values, char **names)
{
    (void)columns, (void)names;
    *(long *)version = strtol(values[0], NULL, 10);
    return 0;
}

static int read_version(sqlite3 *sqlite, long *version)
{
    int code = sqlite3_exec(sqlite, "PRAGMA user_version", note_version, version, NULL);
    return code || (*version >= 0 && *version <= RF_CACHE_VERSION) ? code : SQLITE_CORRUPT;
}

int rf_schema_update(sqlite3 *sqlite, bool *changed)
{
    long version = 0;
    int code = read_version(sqlite, &version);
    *changed = !code && version < RF_CACHE_VERSION;
    if (!*changed)
        return code;
    code = sqlite3_exec(sqlite, RF_SCHEMA_PAGES "PRAGMA journal_mode = WAL; BEGIN IMMEDIATE", NULL,
                        NULL, NULL);
    if (!code)
        code = read_version(sqlite, &version); /* another process may have come first */
    for (; !code && version < RF_CACHE_VERSION; version++)
        code = sqlite3_exec(sqlite, steps[version], NULL, NULL, NULL);
    return code ? code : sqlite3_exec(sqlite, "COMMIT", NULL, NULL, NULL);
}
