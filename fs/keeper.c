/* Three messages with a descriptor each start the program, and one more ends it. The keeper answers
 * the start with an error, and the end with a wait status. */
#include "fs/keeper.h"

#include "fs/channel.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    CONTROL_FD = RF_KEEPER_STREAMS, /* in the keeper */
    PATIENCE_MS = 60000,            /* a process that a driver holds cannot even be killed */
};

/* Returns only if it fails. */
static int become(const struct rf_program *program, const int *streams)
{
    sigset_t none;
    sigemptyset(&none);
    for (int fd = 0; fd < RF_KEEPER_STREAMS; fd++)
        if (dup2(streams[fd], fd) < 0)
            return -errno;
    int error = program->confine();
    if (error)
        return error;
    if (!setpgid(0, 0) && !prctl(PR_SET_PDEATHSIG, SIGKILL) &&
        !(*program->directory && chdir(program->directory)) &&
        !sigprocmask(SIG_SETMASK, &none, NULL))
        execvp(program->words[0], program->words);
    return -errno;
}

static int end_group(pid_t leader)
{
    int status = 0;
    kill(-leader, SIGKILL);
    kill(leader, SIGKILL);
    waitpid(leader, &status, 0);
    while (waitpid(-leader, NULL, 0) > 0)
        continue;
    return status;
}

static int spawn(const struct rf_program *program, const int *streams, pid_t *child)
{
    int news[2], error = 0;
    if (pipe2(news, O_CLOEXEC))
        return -errno;
    *child = fork();
    if (*child == 0) {
        error = become(program, streams);
        _exit(write(news[1], &error, sizeof error) > 0 ? 126 : 127);
    }
    error = *child < 0 ? -errno : 0;
    close(news[1]);
    if (!error && read(news[0], &error, sizeof error) > 0)
        end_group(*child);
    close(news[0]);
    return error;
}

/* Until the program ends or we are asked to end it; false if a signal tells us to go. Its own
 * children could keep its pipes open, so its end must not wait to be noticed there. */
static bool watch(pid_t child, int signals)
{
    struct pollfd events[] = {{CONTROL_FD, POLLIN, 0}, {signals, POLLIN, 0}};
    while (TEMP_FAILURE_RETRY(poll(events, 2, -1)) > 0 && !events[0].revents) {
        struct signalfd_siginfo signal;
        siginfo_t ended = {0};
        if (read(signals, &signal, sizeof signal) < 0 || signal.ssi_signo != SIGCHLD)
            return false;
        while (!waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) && ended.si_pid) {
            if (ended.si_pid == child)
                return true;
            waitpid(ended.si_pid, NULL, 0);
        }
    }
    return true;
}

static bool hear(int *fd)
{
    char byte;
    return !rf_channel_receive(CONTROL_FD, &byte, 1, fd);
}

static bool answer(int value)
{
    return !rf_channel_send(CONTROL_FD, &value, sizeof value, -1);
}

/* One life of the program. False when there will be no other. */
static bool keep_once(const struct rf_program *program, int signals)
{
    int streams[RF_KEEPER_STREAMS], none;
    for (int i = 0; i < RF_KEEPER_STREAMS; i++)
        if (!hear(&streams[i]))
            return false;
    pid_t child = 0;
    int error = spawn(program, streams, &child);
    for (int i = 0; i < RF_KEEPER_STREAMS; i++)
        close(streams[i]);
    if (error)
        return answer(error);
    bool stays = answer(0) && watch(child, signals);
    int status = end_group(child);
    return stays && hear(&none) && answer(status);
}

/* It holds nothing of the caller's open, and heeds a signal only once the program is reaped. */
static void keep(int control, const struct rf_program *program)
{
    sigset_t heeded;
    sigemptyset(&heeded);
    static const int numbers[] = {SIGCHLD, SIGTERM, SIGINT, SIGHUP};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        sigaddset(&heeded, numbers[i]);
    sigprocmask(SIG_SETMASK, &heeded, NULL);
    signal(SIGCHLD, SIG_DFL);
    setsid();
    prctl(PR_SET_NAME, "redactfs-keeper");
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    if (dup2(control, CONTROL_FD) < 0 || fcntl(CONTROL_FD, F_SETFD, FD_CLOEXEC))
        return;
    int null = open("/dev/null", O_RDWR);
    for (int fd = 0; fd < CONTROL_FD; fd++)
        dup2(null, fd);
    closefrom(CONTROL_FD + 1);
    int signals = signalfd(-1, &heeded, SFD_CLOEXEC);
    while (signals >= 0 && keep_once(program, signals))
        continue;
}

int rf_keeper_init(struct rf_keeper *keeper, const struct rf_program *program)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends))
        return -errno;
    *keeper = (struct rf_keeper){fork(), ends[0]};
    if (keeper->pid == 0) {
        keep(ends[1], program);
        _exit(0);
    }
    int error = keeper->pid < 0 ? -errno : 0;
    close(ends[1]);
    if (error)
        close(ends[0]);
    return error;
}

void rf_keeper_fini(struct rf_keeper *keeper)
{
    shutdown(keeper->fd, SHUT_RDWR); /* a later fork may have a copy */
    close(keeper->fd);
    TEMP_FAILURE_RETRY(waitpid(keeper->pid, NULL, 0));
}

/* After any trouble the keeper is given up, since a late answer would be taken for the next. */
static int ask(struct rf_keeper *keeper, const int *fds, size_t count, int *value)
{
    struct pollfd event = {keeper->fd, POLLIN, 0};
    int error = 0, none;
    for (size_t i = 0; !error && i < count; i++)
        error = rf_channel_send(keeper->fd, "", 1, fds[i]);
    if (!error && TEMP_FAILURE_RETRY(poll(&event, 1, PATIENCE_MS)) > 0 &&
        !rf_channel_receive(keeper->fd, value, sizeof *value, &none))
        return 0;
    shutdown(keeper->fd, SHUT_RDWR);
    return -ECHILD;
}

int rf_keeper_start(struct rf_keeper *keeper, const int streams[RF_KEEPER_STREAMS])
{
    int result = 0, error = ask(keeper, streams, RF_KEEPER_STREAMS, &result);
    return error ? error : result;
}

int rf_keeper_stop(struct rf_keeper *keeper, int *status)
{
    return ask(keeper, &(int){-1}, 1, status);
}
