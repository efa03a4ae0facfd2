#include "tools/mountpoint.h"

#include "fs/path.h"
#include "tools/mount_table.h"
#include "tools/report.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int refuse(const char *role, const char *path, int error, const char *advice)
{
    if (error == -EACCES)
        advice = "run as a user who may read it, or with sudo";
    if (error == -ENOTCONN || error == -ECONNABORTED)
        advice = "it is a stale mount: take it off with 'fusermount3 -u'";
    return rf_report_failure("cannot use the %s %s: %s; %s", role, path, strerror(-error), advice);
}

static int check_directory(const char *path, int access_mode)
{
    struct stat status;
    if (stat(path, &status))
        return -errno;
    return !S_ISDIR(status.st_mode) ? -ENOTDIR : access(path, access_mode) ? -errno : 0;
}

int rf_mountpoint_find_source(const char *source, struct rf_mount_paths *paths)
{
    int error = rf_path_resolve(source, paths->source);
    if (error || (error = check_directory(paths->source, R_OK | X_OK)))
        return refuse("source", source, error,
                      error == -ENOENT ? "check its spelling" : "give a directory");
    char *here = *source == '/' ? NULL : get_current_dir_name();
    if ((!here && *source != '/') ||
        snprintf(paths->source_alias, PATH_MAX, "%s/%s", here ? here : "", source) >= PATH_MAX)
        memcpy(paths->source_alias, paths->source, PATH_MAX);
    free(here);
    return RF_EXIT_DONE;
}

static int find_mountpoint(const char *mountpoint, char resolved[PATH_MAX])
{
    int error = rf_path_resolve(mountpoint, resolved);
    bool dead = !error && rf_mount_table_is_dead(resolved);
    if (!error && rf_mount_table_has_view(resolved))
        return dead ? RF_EXIT_DONE
                    : rf_report_failure("a view is already mounted at %s; end it with "
                                        "'fusermount3 -u', or choose another directory",
                                        mountpoint);
    if (error || (error = dead ? -ENOTCONN : check_directory(resolved, F_OK)))
        return refuse("mount point", mountpoint, error,
                      error == -ENOENT ? "make it with mkdir" : "give an empty directory");
    return RF_EXIT_DONE;
}

static bool holds_files(const char *path)
{
    DIR *listing = rf_mount_table_has_view(path) ? NULL : opendir(path);
    if (!listing)
        return false;
    const struct dirent *entry;
    while ((entry = readdir(listing)))
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            break;
    closedir(listing);
    return entry;
}

static int check_device(void)
{
    int fd = open("/dev/fuse", O_RDWR | O_CLOEXEC);
    if (fd < 0)
        return rf_report_failure("cannot open /dev/fuse: %s; %s", strerror(errno),
                                 errno == EACCES
                                     ? "as root, run 'chmod 666 /dev/fuse', its usual mode"
                                     : "run 'modprobe fuse', or give the container "
                                       "--device /dev/fuse");
    close(fd);
    return RF_EXIT_DONE;
}

int rf_mountpoint_prepare(const char *source, const char *mountpoint, bool may_cover_files,
                          struct rf_mount_paths *paths)
{
    int status = rf_mountpoint_find_source(source, paths);
    if (status || (status = find_mountpoint(mountpoint, paths->mountpoint)))
        return status;
    /* Inside, a walk of the view would enter the view. Over it, the source would be there to read
     * as soon as the mount ended. */
    if (rf_path_is_within(paths->mountpoint, paths->source))
        return rf_report_failure(
            "the mount point %s is inside the source %s; choose one outside it", mountpoint,
            source);
    if (rf_path_is_within(paths->source, paths->mountpoint))
        return rf_report_failure("the source %s is inside the mount point %s; choose an empty "
                                 "directory beside it",
                                 source, mountpoint);
    /* Whoever is given the view would get those files whenever it is not mounted. */
    if (!may_cover_files && holds_files(paths->mountpoint))
        return rf_report_failure("the mount point %s is not empty; choose an empty directory, or "
                                 "cover its files with -o nonempty",
                                 mountpoint);
    return check_device();
}

/* Where distributions and libfuse's own build put it. */
static bool has_fusermount(void)
{
    return !access("/usr/bin/fusermount3", X_OK) || !access("/bin/fusermount3", X_OK) ||
           !access("/usr/local/bin/fusermount3", X_OK);
}

static const char *advise(const char *mountpoint, const char *options)
{
    if (!geteuid())
        return "in a container, root needs --cap-add SYS_ADMIN; 'redactfs redact' needs no mount";
    if (!has_fusermount())
        return "fusermount3 is missing: install the package fuse3";
    if (access(mountpoint, W_OK))
        return "choose a directory that you own, or use sudo";
    if (strstr(options, "allow_other") || strstr(options, "allow_root"))
        return "to let other users in, add the line user_allow_other to /etc/fuse.conf, or use "
               "sudo";
    return "fusermount3 must be setuid root and free to use that; or use sudo";
}

int rf_mountpoint_explain_refusal(const char *mountpoint, const char *options)
{
    return rf_report_failure("cannot mount at %s; %s", mountpoint, advise(mountpoint, options));
}
