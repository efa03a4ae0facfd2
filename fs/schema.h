/* The tables of the cache's database. redactfs-cache(5) describes them. */
#ifndef RF_FS_SCHEMA_H
#define RF_FS_SCHEMA_H

#include <sqlite3.h>
#include <stdbool.h>

/* What a file must be told before its first page is written. */
#define RF_SCHEMA_PAGES "PRAGMA page_size = 4096; PRAGMA auto_vacuum = INCREMENTAL;"

/* Brings an empty or older database up to this version, and gives SQLite's code. */
int rf_schema_update(sqlite3 *sqlite, bool *changed);

#endif
