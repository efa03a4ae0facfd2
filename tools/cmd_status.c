#include "fs/control.h"
#include "fs/path.h"
#include "tools/command.h"
#include "tools/mount_table.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static int copy_report(const char *path, bool json)
{
    int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0)
        return -errno;
    struct rf_control_page page = {.json = json};
    int error;
    while (!(error = ioctl(fd, RF_CONTROL_REPORT, &page) ? -errno : 0) && page.size &&
           page.size <= sizeof page.bytes) {
        fwrite(page.bytes, 1, page.size, stdout);
        page.offset += page.size;
    }
    close(fd);
    return error;
}

static int run(const struct rf_options *options)
{
    const char *given = options->operands[0];
    char path[PATH_MAX];
    int error = rf_path_resolve(given, path);
    if (!error && !rf_mount_table_has_view(path))
        return rf_report_failure("%s is not a redactfs mount point", given);
    if (!error)
        error = copy_report(path, options->given & RF_FLAG_JSON);
    if (error == -ENOTCONN)
        return rf_report_failure("the process that served %s has ended; mount it again", given);
    return error ? rf_report_failure("cannot ask %s: %s", given, strerror(-error)) : RF_EXIT_DONE;
}

const struct rf_command rf_command_status = {
    .name = "status",
    .operands = "MNT",
    .summary = "Show what a mount runs on, what it has done and what it withholds",
    .min_operands = 1,
    .max_operands = 1,
    .flags = RF_FLAG_JSON,
    .run = run,
};
