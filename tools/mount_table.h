/* What is mounted at a resolved path. */
#ifndef RF_TOOLS_MOUNT_TABLE_H
#define RF_TOOLS_MOUNT_TABLE_H

#include <stdbool.h>

/* Whether the topmost mount there is ours, alive or dead. */
bool rf_mount_table_has_view(const char *path);

/* Whether it is a FUSE mount, of any kind, whose process has ended. */
bool rf_mount_table_is_dead(const char *path);

#endif
