/* Times reads through a mount of made-up logs, in a temporary directory with its own cache. */
#include "tools/bench.h"
#include "tools/command.h"
#include "tools/mount_table.h"
#include "tools/workload.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    POLL_US = 10000,
    READ_BYTES = 128 << 10,
    OPEN_DIRECTORIES = 4
};

static const struct set {
    const char *name;
    unsigned files;
    size_t bytes_each;
} sets[] = {{"large", 1, 8 << 20}, {"small", 1000, 1 << 10}};

static const struct set *const sets_end = sets + sizeof sets / sizeof *sets;

/* Paths from here on are relative to the temporary directory. */
static int open_file(const char *directory, const struct set *set, unsigned number, int flags)
{
    char path[64];
    snprintf(path, sizeof path, "%s/%s%u.log", directory, set->name, number);
    return open(path, flags | O_CLOEXEC, 0600);
}

static int make_source(void)
{
    int error = mkdir("source", 0700) || mkdir("view", 0700) ? -errno : 0;
    for (const struct set *set = sets; set < sets_end; set++)
        for (unsigned number = 0; !error && number < set->files; number++) {
            int fd = open_file("source", set, number, O_WRONLY | O_CREAT);
            if (fd < 0)
                return -errno;
            error = rf_workload_write(RF_WORKLOAD_LOGS, number, set->bytes_each, fd);
            close(fd);
        }
    return error;
}

static int time_set(struct rf_bench *bench, const struct set *set, const char *occasion)
{
    uint8_t bytes[READ_BYTES];
    uint64_t total = 0;
    int64_t start_ns = rf_clock_now_ns(CLOCK_MONOTONIC);
    for (unsigned number = 0; number < set->files; number++) {
        int fd = open_file("view", set, number, O_RDONLY);
        ssize_t size = -1;
        while (fd >= 0 && (size = read(fd, bytes, sizeof bytes)) > 0)
            total += (uint64_t)size;
        int error = errno;
        if (fd >= 0)
            close(fd);
        if (size < 0)
            return rf_report_failure("cannot read through the mount: %s", strerror(error));
    }
    if (set->files > 1)
        rf_bench_show(bench, rf_bench_per_second(set->files, start_ns), "files/s", "%s files, %s",
                      set->name, occasion);
    else
        rf_bench_show(bench, rf_bench_per_second(total, start_ns) / 1e6, "MB/s", "%s file, %s",
                      set->name, occasion);
    return RF_EXIT_DONE;
}

/* In the child. It unmounts even if the parent is killed. */
static int serve(const struct rf_options *given, const char *root, const char *model)
{
    char *operands[] = {(char[]){"source"}, (char[]){"view"}};
    struct rf_options options = *given;
    options.given |= RF_FLAG_FOREGROUND;
    options.model = model;
    options.cache = "cache";
    options.operands = operands;
    options.operand_count = 2;
    if (prctl(PR_SET_PDEATHSIG, SIGTERM) || setenv("XDG_STATE_HOME", root, 1))
        return rf_report_failure("cannot mount: %s", strerror(errno));
    return rf_command_mount.run(&options);
}

struct place {
    char root[PATH_MAX], view[PATH_MAX + sizeof "/view"];
    char model[PATH_MAX]; /* absolute, if one is given */
};

/* `occasions` ends with NULL. */
static int time_mount(struct rf_bench *bench, const struct place *place,
                      const char *const *occasions)
{
    pid_t daemon = fork();
    if (daemon < 0)
        return rf_report_failure("cannot mount: %s", strerror(errno));
    if (!daemon)
        _exit(serve(bench->options, place->root, bench->options->model ? place->model : NULL));
    for (; !rf_mount_table_has_view(place->view); usleep(POLL_US))
        if (waitpid(daemon, NULL, WNOHANG))
            return RF_EXIT_FAILED; /* it has said why */
    int status = RF_EXIT_DONE;
    for (const struct set *set = sets; set < sets_end; set++)
        for (const char *const *occasion = occasions; !status && *occasion; occasion++)
            status = time_set(bench, set, *occasion);
    kill(daemon, SIGTERM);
    waitpid(daemon, NULL, 0);
    return status;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

int rf_bench_mount(struct rf_bench *bench)
{
    const char *temporary = getenv("TMPDIR"), *model = bench->options->model;
    char pattern[PATH_MAX];
    struct place place;
    temporary = temporary && *temporary ? temporary : P_tmpdir;
    snprintf(pattern, sizeof pattern, "%s/redactfs-bench-XXXXXX", temporary);
    if (model && !realpath(model, place.model))
        return rf_report_failure("cannot use the model %s: %s", model, strerror(errno));
    if (!mkdtemp(pattern) || !realpath(pattern, place.root))
        return rf_report_failure("cannot make a directory in %s: %s", temporary, strerror(errno));
    snprintf(place.view, sizeof place.view, "%s/view", place.root);
    int error = chdir(place.root) ? -errno : make_source();
    int status = error ? rf_report_failure("cannot write in %s: %s", place.root, strerror(-error))
                       : time_mount(bench, &place, (const char *[]){"first read", NULL});
    if (!status)
        status = time_mount(bench, &place, (const char *[]){"after a remount", "read again", NULL});
    if (nftw(place.root, remove_entry, OPEN_DIRECTORIES, FTW_DEPTH | FTW_PHYS | FTW_MOUNT))
        status = rf_report_failure("cannot remove %s: %s", place.root, strerror(errno));
    return status;
}
