#include "tools/daemon.h"

#include "fs/log.h"
#include "tools/report.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>

static int await_child(pid_t child, int fd)
{
    char byte;
    int ending;
    if (TEMP_FAILURE_RETRY(read(fd, &byte, 1)) == 1)
        return RF_EXIT_DONE;
    if (waitpid(child, &ending, 0) == child && WIFEXITED(ending) && WEXITSTATUS(ending))
        return WEXITSTATUS(ending); /* it has said why */
    return rf_report_failure("the background process ended before it was ready");
}

void rf_daemon_fill_streams(void)
{
    int fd;
    do
        fd = open("/dev/null", O_RDWR);
    while (fd >= 0 && fd <= STDERR_FILENO);
    if (fd >= 0)
        close(fd);
}

bool rf_daemon_fork(int *ready_fd, int *status)
{
    int ends[2];
    pid_t child = pipe2(ends, O_CLOEXEC) ? -1 : fork();
    if (child < 0) {
        *status = rf_report_failure("cannot go to the background: %s", strerror(errno));
        return false;
    }
    close(ends[child != 0]);
    if (!child) {
        *ready_fd = ends[1];
        return true;
    }
    *status = await_child(child, ends[0]);
    close(ends[0]);
    return false;
}

void rf_daemon_close_inherited(void)
{
    DIR *listing = opendir("/proc/self/fd");
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        int fd = (int)strtol(entry->d_name, NULL, 10);
        if (fd > STDERR_FILENO && fcntl(fd, F_GETFD) == 0)
            close(fd);
    }
    if (listing)
        closedir(listing);
}

void rf_daemon_silence(void)
{
    int null = open("/dev/null", O_RDWR);
    for (int fd = STDIN_FILENO; null >= 0 && fd <= STDERR_FILENO; fd++)
        dup2(null, fd);
    if (null > STDERR_FILENO)
        close(null);
}

static void detach(int ready_fd)
{
    setsid();
    if (chdir("/"))
        rf_log(LOG_WARNING, "cannot leave the working directory: %s", strerror(errno));
    rf_daemon_silence();
    rf_log_to_syslog();
    if (write(ready_fd, "", 1) == 1)
        close(ready_fd);
}

void rf_daemon_announce(int ready_fd)
{
    if (ready_fd >= 0)
        detach(ready_fd);
    sd_notify(false, "READY=1");
}
