/* The mount's own files, which the view leaves out if they lie in the source: under any name, and
 * whatever later takes their place, as an editor's new version does. */
#ifndef RF_FS_PRIVATE_H
#define RF_FS_PRIVATE_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/stat.h>

enum {
    RF_PRIVATE_MAX = 10
};

/* Zeroed, it is empty. */
struct rf_private_files {
    size_t count;
    struct rf_private_file {
        int fd; /* so that no other file gets its inode number */
        dev_t device;
        ino_t inode;
        char path[PATH_MAX];
    } items[RF_PRIVATE_MAX];
};

/* Passes over the paths that are NULL or lead nowhere. */
void rf_private_init(struct rf_private_files *files, const char *const paths[RF_PRIVATE_MAX]);
void rf_private_fini(struct rf_private_files *files);

/* `path` is absolute, and has no links. */
bool rf_private_has(const struct rf_private_files *files, const char *path,
                    const struct stat *status);

#endif
