/* Leads from the tag in a shown name back to the source name, for one directory. */
#ifndef RF_FS_ALIASES_H
#define RF_FS_ALIASES_H

#include "fs/name.h"

#include <sys/stat.h>

struct rf_aliases;

/* Reads the directory that `directory_fd` leads to. The model does not run. */
int rf_aliases_create(struct rf_names *names, int directory_fd, struct rf_aliases **aliases);
void rf_aliases_destroy(struct rf_aliases *aliases);

bool rf_aliases_find(const struct rf_aliases *aliases, uint64_t tag, struct rf_name *name);

/* Whether the directory still has the same names. */
bool rf_aliases_are_current(const struct rf_aliases *aliases, const struct stat *directory);

#endif
