#include "tools/page_file.h"

#include "tools/report.h"
#include "tools/scan_page.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <libgen.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int refuse(const char *path, int error)
{
    return rf_report_failure("cannot write %s: %s", path, strerror(-error));
}

static bool is_page(const char *path)
{
    char start[sizeof RF_SCAN_PAGE_START] = "";
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    bool whole = fread(start, sizeof start - 1, 1, file);
    fclose(file);
    return whole && strcmp(start, RF_SCAN_PAGE_START) == 0;
}

static bool is_operand(const struct rf_options *options, const struct stat *file)
{
    struct stat status;
    for (size_t i = 0; i < options->operand_count; i++)
        if (stat(options->operands[i], &status) == 0 && status.st_dev == file->st_dev &&
            status.st_ino == file->st_ino)
            return true;
    return false;
}

/* A link stays, and the file that it leads to is replaced. */
static int find_target(const char *path, char target[PATH_MAX])
{
    return realpath(path, target) || snprintf(target, PATH_MAX, "%s", path) < PATH_MAX
               ? 0
               : -ENAMETOOLONG;
}

int rf_page_file_check(const struct rf_options *options)
{
    const char *path = options->html;
    if (strcmp(path, "-") == 0)
        return RF_EXIT_DONE;
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode))
        return S_ISDIR(status.st_mode) ? refuse(path, -EISDIR) : RF_EXIT_DONE;
    /* As when FILE is forgotten in `scan --html *.log`. */
    if (exists && status.st_size && !is_page(path)) {
        if (is_operand(options, &status))
            return rf_report_failure("%s is both an input and the output", path);
        if (fnmatch("*.htm?(l)", path, FNM_EXTMATCH | FNM_CASEFOLD) != 0)
            return rf_report_failure("--html would overwrite %s; name a new file, or one that "
                                     "ends in .html",
                                     path);
    }
    char target[PATH_MAX];
    int error = find_target(path, target);
    if (!error && access(dirname(target), W_OK | X_OK) != 0)
        error = -errno;
    return error ? refuse(path, error) : RF_EXIT_DONE;
}

/* Closes `file`, which may be NULL after a failed open. */
static int fill(FILE *file, const char *page, size_t size)
{
    if (!file)
        return -errno;
    bool written = fwrite(page, size, 1, file) && fflush(file) == 0 &&
                   (fsync(fileno(file)) == 0 || errno == EINVAL);
    int error = written ? 0 : -errno;
    return fclose(file) != 0 && !error ? -errno : error;
}

static int replace(const char *path, const char *page, size_t size)
{
    char target[PATH_MAX], draft[PATH_MAX + sizeof ".XXXXXX"];
    int error = find_target(path, target);
    if (error)
        return error;
    snprintf(draft, sizeof draft, "%s.XXXXXX", target);
    sigset_t all, before; /* so that an interruption leaves no draft */
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    int fd = mkostemp(draft, O_CLOEXEC);
    error = fd < 0 ? -errno : fill(fdopen(fd, "w"), page, size);
    if (!error && rename(draft, target) != 0)
        error = -errno;
    if (error && fd >= 0)
        unlink(draft);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error;
}

int rf_page_file_save(const char *path, const char *page, size_t size)
{
    struct stat status;
    int error;
    if (strcmp(path, "-") == 0)
        error = fwrite(page, size, 1, stdout) ? 0 : -errno;
    else if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        error = fill(fopen(path, "we"), page, size);
    else
        error = replace(path, page, size);
    return error ? refuse(path, error) : RF_EXIT_DONE;
}
