#include "fs/path.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void rf_path_of_fd(int fd, char path[RF_FD_PATH_BYTES])
{
    snprintf(path, RF_FD_PATH_BYTES, "/proc/self/fd/%d", fd);
}

int rf_path_join(const char *directory, const char *name, char path[PATH_MAX])
{
    return snprintf(path, PATH_MAX, "%s/%s", directory, name) < PATH_MAX ? 0 : -ENAMETOOLONG;
}

int rf_path_resolve(const char *path, char resolved[PATH_MAX])
{
    int fd = open(path, O_PATH | O_CLOEXEC);
    if (fd < 0)
        return -errno;
    char link[RF_FD_PATH_BYTES];
    rf_path_of_fd(fd, link);
    ssize_t size = readlink(link, resolved, PATH_MAX - 1);
    int error = size < 0 ? -errno : 0;
    close(fd);
    if (!error)
        resolved[size] = '\0';
    return error;
}

/* Cuts the last component off. False at "/" and ".". */
static bool go_up(char *path)
{
    if (strcmp(path, "/") == 0 || strcmp(path, ".") == 0)
        return false;
    const char *parent = dirname(path);
    memmove(path, parent, strlen(parent) + 1);
    return true;
}

bool rf_path_is_within(const char *path, const char *directory)
{
    struct stat wanted, status;
    char existing[PATH_MAX], place[PATH_MAX];
    if (stat(directory, &wanted) || !*path || snprintf(existing, PATH_MAX, "%s", path) >= PATH_MAX)
        return false;
    while (rf_path_resolve(existing, place))
        if (!go_up(existing))
            return false;
    do {
        if (!stat(place, &status) && status.st_dev == wanted.st_dev &&
            status.st_ino == wanted.st_ino)
            return true;
    } while (go_up(place));
    return false;
}
