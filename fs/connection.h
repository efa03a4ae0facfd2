/* The inside of an rf_database: SQLite's connection, its statements and its transactions. Only
 * fs/database.c needs it. */
#ifndef RF_FS_CONNECTION_H
#define RF_FS_CONNECTION_H

#include "fs/leads.h"

/* Where a statement names an entry, ?1 is its kind and ?2 its name. */
enum rf_sql {
    RF_SQL_BEGIN,
    RF_SQL_COMMIT,
    RF_SQL_GET,
    RF_SQL_LEADS,
    RF_SQL_TOUCH,
    RF_SQL_REMOVE,
    RF_SQL_ADD_ENTRY,
    RF_SQL_ADD_VALUE,
    RF_SQL_EVICT,
    RF_SQL_NEW_ID,
    RF_SQL_IS_IN_FILE,
    RF_SQL_FILE_BYTES,
    RF_SQL_LIMIT,
    RF_SQL_SET_LIMIT,
    RF_SQL_PAGE_BYTES,
    RF_SQL_PAGES,
    RF_SQL_FREE_PAGES,
    RF_SQL_KINDS,
    RF_SQL_NEXT,
    RF_SQL_NEXT_SPANS,
    RF_SQL_ERASE,
    RF_SQL_COUNT,
};

struct rf_database {
    sqlite3 *sqlite;
    sqlite3_stmt *prepared[RF_SQL_COUNT];
    int folder; /* of fs/value_files.h */
    int64_t page_bytes, log_bytes;
    bool shrunk; /* it has fewer pages than its file, until the next checkpoint */
    struct rf_leads leads;
};

int rf_connection_execute(struct rf_database *database, const char *sql);

/* Runs a statement, and gives the first column of its first row if `result` asks for it. */
int rf_connection_run(struct rf_database *database, enum rf_sql which, int64_t *result);

/* Starts a transaction, and gives what the cap leaves to the database and the files. */
int rf_connection_begin(struct rf_database *database, int64_t *room_bytes);

/* Commits, or takes all back if `code` is an error. */
int rf_connection_end(struct rf_database *database, int code);

int rf_connection_remove_stray_files(struct rf_database *database);

#endif
