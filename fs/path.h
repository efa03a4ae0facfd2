/* Joins, resolves and opens paths. */
#ifndef RF_FS_PATH_H
#define RF_FS_PATH_H

#include <dirent.h>
#include <limits.h>
#include <stdbool.h>

enum {
    RF_FD_PATH_BYTES = 32
};

/* A path that leads to what `fd` is open on, even with O_PATH. */
void rf_path_of_fd(int fd, char path[RF_FD_PATH_BYTES]);

int rf_path_join(const char *directory, const char *name, char path[PATH_MAX]);

/* As realpath, but it asks nothing of the last component, which may be a dead mount. */
int rf_path_resolve(const char *path, char resolved[PATH_MAX]);

/* Follows no link, and spoils `path`. -ESTALE: nothing is there, or a link is in the way. */
int rf_path_open_below(int root_fd, char *path, int flags, int *fd);

/* The directory at `fd`, with an offset of its own. */
int rf_path_list(int fd, DIR **listing);

/* Whether `path` is `directory` or lies below it, under any name that `directory` has.
 * `path` need not exist yet. */
bool rf_path_is_within(const char *path, const char *directory);

#endif
