#include "tools/mount_table.h"

#include "fs/control.h"

#include <errno.h>
#include <mntent.h>
#include <stdio.h>
#include <string.h>
#include <sys/vfs.h>

bool rf_mount_table_has_view(const char *path)
{
    FILE *table = setmntent("/proc/self/mounts", "re");
    if (!table)
        return false;
    bool ours = false;
    for (const struct mntent *mount; (mount = getmntent(table));)
        if (strcmp(mount->mnt_dir, path) == 0)
            ours = strcmp(mount->mnt_type, RF_MOUNT_TYPE) == 0;
    endmntent(table);
    return ours;
}

/* statfs is never answered from the kernel's memory. */
bool rf_mount_table_is_dead(const char *path)
{
    struct statfs filesystem;
    return statfs(path, &filesystem) && (errno == ENOTCONN || errno == ECONNABORTED);
}
