/* Takes over a cache of version 1, whose database has another name. fs/schema.h does the rest. */
#ifndef RF_FS_MIGRATION_H
#define RF_FS_MIGRATION_H

#include <stdbool.h>

bool rf_migration_finds_old(const char *directory);

/* Does nothing if there is a cache of this version. If it fails, the old one stays as it is. */
void rf_migration_run(const char *directory);

/* For one that an earlier release has made since. */
void rf_migration_discard_old(const char *directory);

#endif
