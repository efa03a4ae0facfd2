#include "tools/mounter.h"

#include "fs/channel.h"
#include "fs/log.h"
#include "tools/daemon.h"
#include "tools/mount_table.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    CHANNEL_FD = STDERR_FILENO + 1, /* in the mounter */
};

/* The first request means mount, and the second unmount. */
static int request(const struct rf_mounter *mounter)
{
    return rf_channel_send(mounter->channel, "", 1, -1);
}

static bool await_request(void)
{
    char byte;
    return TEMP_FAILURE_RETRY(read(CHANNEL_FD, &byte, 1)) == 1;
}

/* Just before mounting: a backup that meets the empty directory takes it for the truth. */
static void clear_dead_view(const char *path)
{
    if (!rf_mount_table_has_view(path) || !rf_mount_table_is_dead(path))
        return;
    rf_log(LOG_WARNING, "replacing the stale view at %s, whose process had ended", path);
    const char *words[] = {"fusermount3", "-uzq", "--", path, NULL};
    pid_t child;
    if (umount2(path, MNT_DETACH | UMOUNT_NOFOLLOW) &&
        !posix_spawnp(&child, words[0], NULL, NULL, (char **)words, environ))
        waitpid(child, NULL, 0);
}

/* Signals that are sent to the daemon's whole group are the daemon's to answer. */
static int stand_apart(int channel)
{
    signal(SIGTERM, SIG_IGN);
    signal(SIGINT, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    prctl(PR_SET_NAME, "redactfs-mount");
    if (chdir("/") || dup2(channel, CHANNEL_FD) < 0 || fcntl(CHANNEL_FD, F_SETFD, FD_CLOEXEC))
        return -errno;
    closefrom(CHANNEL_FD + 1);
    return 0;
}

static void attend(struct rf_session *session, const char *mountpoint)
{
    if (!await_request())
        return;
    clear_dead_view(mountpoint);
    int error = rf_session_mount(session, mountpoint);
    rf_daemon_silence();
    if (!rf_channel_send(CHANNEL_FD, &error, sizeof error, error ? -1 : rf_session_fd(session)) &&
        await_request())
        rf_session_unmount(session);
}

int rf_mounter_init(struct rf_mounter *mounter, struct rf_session *session, const char *mountpoint)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends))
        return -errno;
    *mounter = (struct rf_mounter){fork(), ends[0]};
    if (!mounter->pid) {
        close(ends[0]);
        if (!stand_apart(ends[1]))
            attend(session, mountpoint);
        _exit(0);
    }
    int error = mounter->pid < 0 ? -errno : 0;
    close(ends[1]);
    if (error)
        close(ends[0]);
    return error;
}

int rf_mounter_mount(struct rf_mounter *mounter, struct rf_session *session)
{
    int answer, fd, error = request(mounter);
    if (error || (error = rf_channel_receive(mounter->channel, &answer, sizeof answer, &fd)))
        return error;
    if (answer || fd < 0)
        return answer ? answer : -EMFILE;
    char path[32]; /* libfuse takes this for a mount that is made already */
    snprintf(path, sizeof path, "/dev/fd/%d", fd);
    return rf_session_mount(session, path);
}

void rf_mounter_unmount(struct rf_mounter *mounter)
{
    if (request(mounter))
        rf_log(LOG_ERR, "cannot unmount, as redactfs-mount was killed; use 'fusermount3 -u'");
}

void rf_mounter_fini(struct rf_mounter *mounter)
{
    close(mounter->channel);
    TEMP_FAILURE_RETRY(waitpid(mounter->pid, NULL, 0));
}
