/* Checks on the two directories of a mount. Each reports its own failure, with what to do about
 * it, and returns an exit status. */
#ifndef RF_TOOLS_MOUNTPOINT_H
#define RF_TOOLS_MOUNTPOINT_H

#include <limits.h>
#include <stdbool.h>

struct rf_mount_paths {
    char source[PATH_MAX], mountpoint[PATH_MAX]; /* resolved */
    char source_alias[PATH_MAX];                 /* absolute, but with its links */
};

/* Refuses directories that cannot serve, and a machine without FUSE. */
int rf_mountpoint_prepare(const char *source, const char *mountpoint, bool may_cover_files,
                          struct rf_mount_paths *paths);

/* The source's half of that. */
int rf_mountpoint_find_source(const char *source, struct rf_mount_paths *paths);

/* After the system has refused a mount with these FUSE options. */
int rf_mountpoint_explain_refusal(const char *mountpoint, const char *options);

#endif
