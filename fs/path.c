#include "fs/path.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <linux/openat2.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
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

int rf_path_open_below(int root_fd, char *path, int flags, int *fd)
{
    int at = root_fd;
    char *rest = path + (*path == '/');
    /* One call, where the kernel has it and the path is short enough. The walk names any error. */
    struct open_how how = {.flags = flags | O_NOFOLLOW | O_CLOEXEC, .resolve = RESOLVE_NO_SYMLINKS};
    if (strchr(rest, '/') && (*fd = (int)syscall(SYS_openat2, at, rest, &how, sizeof how)) >= 0)
        return 0;
    do {
        const char *name = strsep(&rest, "/");
        *fd = openat(at, *name ? name : ".",
                     (rest ? O_PATH | O_DIRECTORY : flags) | O_NOFOLLOW | O_CLOEXEC);
        int error = errno;
        if (at != root_fd)
            close(at);
        if (*fd < 0)
            return error == ENOENT || error == ENOTDIR || error == ELOOP ? -ESTALE : -error;
        at = *fd;
    } while (rest);
    return 0;
}

int rf_path_list(int fd, DIR **listing)
{
    int again = openat(fd, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (again < 0)
        return -errno;
    if ((*listing = fdopendir(again)))
        return 0;
    close(again);
    return -ENOMEM;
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
