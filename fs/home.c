#include "fs/home.h"

#include <errno.h>
#include <fcntl.h>
#include <pwd.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct {
    const char *variable, *usual, *name;
} places[] = {
    [RF_HOME_CACHE] = {"XDG_CACHE_HOME", "/.cache", "redactfs"},
    [RF_HOME_DRIVERS] = {"XDG_CACHE_HOME", "/.cache", "redactfs-drivers"},
    [RF_HOME_POLICY] = {"XDG_CONFIG_HOME", "/.config", "redactfs/policy.yml"},
    [RF_HOME_KEY] = {"XDG_STATE_HOME", "/.local/state", "redactfs/key"},
    [RF_HOME_EPOCHS] = {"XDG_STATE_HOME", "/.local/state", "redactfs/epochs"},
    [RF_HOME_TUNING] = {"XDG_STATE_HOME", "/.local/state", "redactfs/tuning"},
    [RF_HOME_VERDICTS] = {"XDG_STATE_HOME", "/.local/state", "redactfs/verdicts"},
};

static const char *absolute_variable(const char *name)
{
    const char *value = getenv(name);
    return value && value[0] == '/' ? value : NULL;
}

static const char *home_directory(void)
{
    const char *home = absolute_variable("HOME");
    if (home)
        return home;
    const struct passwd *user = getpwuid(geteuid());
    return user ? user->pw_dir : NULL;
}

int rf_home_path(enum rf_home which, char path[PATH_MAX])
{
    const char *base = absolute_variable(places[which].variable);
    const char *middle = base ? "" : places[which].usual;
    if (!base)
        base = home_directory();
    if (!base)
        return -ENOENT;
    int size = snprintf(path, PATH_MAX, "%s%s/%s", base, middle, places[which].name);
    return size < PATH_MAX ? 0 : -ENAMETOOLONG;
}

void rf_home_pin(void)
{
    const char *home = absolute_variable("HOME") ? NULL : home_directory();
    if (home)
        setenv("HOME", home, true);
}

static int make_one(const char *path)
{
    return mkdir(path, 0700) && errno != EEXIST ? -errno : 0;
}

int rf_home_make_parents(const char *path)
{
    char parent[PATH_MAX];
    if (snprintf(parent, sizeof parent, "%s", path) >= PATH_MAX)
        return -ENAMETOOLONG;
    int error = 0;
    for (char *slash = parent + strspn(parent, "/"); !error && (slash = strchr(slash, '/'));) {
        *slash = '\0';
        error = make_one(parent);
        *slash++ = '/';
    }
    return error;
}

int rf_home_make_directory(const char *path)
{
    int error = rf_home_make_parents(path);
    return error ? error : make_one(path);
}

ssize_t rf_home_read(const char *path, void *bytes, size_t size)
{
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (fd < 0)
        return -errno;
    ssize_t got = read(fd, bytes, size);
    got = got < 0 ? -errno : got;
    close(fd);
    return got;
}

int rf_home_replace(const char *path, const char *text)
{
    char draft[PATH_MAX];
    if (snprintf(draft, sizeof draft, "%s.XXXXXX", path) >= PATH_MAX)
        return -ENAMETOOLONG;
    int error = rf_home_make_parents(path);
    if (error)
        return error;
    int fd = mkostemp(draft, O_CLOEXEC);
    if (fd < 0)
        return -errno;
    if (dprintf(fd, "%s", text) < 0 || fsync(fd) != 0 || rename(draft, path) != 0) {
        error = -errno;
        unlink(draft);
    }
    close(fd);
    return error;
}
