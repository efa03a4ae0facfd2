#include "fs/interview.h"

#include "engine/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    GLANCE_MS = 100, /* between looks at the clock and at `cancelled` */
    CHUNK_BYTES = 16 << 10,
    PIPE_CHUNKS = 4,
};

/* Keeps the last line of the standard error while that cannot hold a user's text. */
static ssize_t take_remarks(struct rf_interview *interview)
{
    char chunk[CHUNK_BYTES];
    ssize_t size = read(interview->remarks, chunk, sizeof chunk);
    for (ssize_t i = 0; !interview->dialogue.has_seen_text && i < size; i++) {
        if (chunk[i] == '\n') {
            interview->remark_size = 0;
        } else if (interview->remark_size + 1 < sizeof interview->last_remark) {
            interview->last_remark[interview->remark_size++] = chunk[i];
            interview->last_remark[interview->remark_size] = '\0';
        }
    }
    return size;
}

static void close_pipes(const struct rf_interview *interview)
{
    close(interview->requests);
    close(interview->requests_reader);
    close(interview->answers);
    close(interview->remarks);
}

/* Returns its wait status, or -1. */
static int stop(struct rf_interview *interview)
{
    int status = 0, error = rf_keeper_stop(&interview->keeper, &status);
    for (int i = 0; i < PIPE_CHUNKS && take_remarks(interview) > 0; i++)
        continue;
    close_pipes(interview);
    interview->running = false;
    return error ? -1 : status;
}

void rf_interview_end(struct rf_interview *interview)
{
    if (interview->running)
        stop(interview);
}

static void explain_end(struct rf_dialogue *dialogue, int status)
{
    if (status < 0)
        rf_dialogue_fail(dialogue, "it ended, and so did the process that starts it");
    else if (WIFEXITED(status))
        rf_dialogue_fail(dialogue, "it exited with status %d", WEXITSTATUS(status));
    else if (WTERMSIG(status) == SIGKILL)
        rf_dialogue_fail(dialogue, "it closed its output or was killed, as for want of memory");
    else
        rf_dialogue_fail(dialogue, "it died of signal %d", WTERMSIG(status));
}

static int give_up(struct rf_interview *interview, int error)
{
    struct rf_dialogue *dialogue = &interview->dialogue;
    int status = stop(interview);
    if (error == -EPIPE)
        explain_end(dialogue, status);
    else if (error == -ETIMEDOUT)
        rf_dialogue_fail(dialogue, "it gave no whole answer within %u s (--tagger-timeout)",
                         interview->limit_seconds);
    else if (error != -EPROTO)
        rf_dialogue_fail(dialogue, "%s", strerror(-error));
    size_t size = strlen(dialogue->problem);
    if (error != -EPROTO && !dialogue->has_seen_text && *interview->last_remark)
        snprintf(dialogue->problem + size, sizeof dialogue->problem - size, "; it said: %s",
                 interview->last_remark);
    return error;
}

static bool is_cancelled(struct rf_interview *interview)
{
    if (!interview->cancelled && rf_patience_is_over(interview->patience))
        interview->cancelled = true;
    return interview->cancelled;
}

/* -EPIPE: no more will come. */
static int take_answers(struct rf_interview *interview)
{
    uint8_t chunk[CHUNK_BYTES];
    ssize_t size = read(interview->answers, chunk, sizeof chunk);
    if (size < 0)
        return errno == EAGAIN ? 0 : -errno;
    return size ? rf_dialogue_hear(&interview->dialogue, chunk, (size_t)size) : -EPIPE;
}

/* Writes and reads at once, since the tagger may answer a text before it reads the next. */
static int converse(struct rf_interview *interview, const struct rf_buffer *request)
{
    int64_t deadline_ns =
        rf_clock_now_ns(CLOCK_MONOTONIC) + interview->limit_seconds * RF_SECOND_NS;
    struct pollfd events[] = {{interview->answers, POLLIN, 0},
                              {interview->remarks, POLLIN, 0},
                              {interview->requests, POLLOUT, 0}};
    int error = request->failed ? -ENOMEM : 0;
    size_t sent = 0;
    while (!error && interview->dialogue.awaited != RF_AWAITED_NOTHING) {
        if (is_cancelled(interview))
            return -ECANCELED;
        if (rf_clock_now_ns(CLOCK_MONOTONIC) > deadline_ns)
            return -ETIMEDOUT;
        bool writes = sent < request->size;
        if (TEMP_FAILURE_RETRY(poll(events, 2 + writes, GLANCE_MS)) < 0)
            return -errno;
        if (events[1].revents && take_remarks(interview) == 0)
            events[1].fd = -1;
        if (writes && events[2].revents) {
            ssize_t size = write(interview->requests, request->bytes + sent, request->size - sent);
            sent += size > 0 ? (size_t)size : 0;
        }
        if (events[0].revents)
            error = take_answers(interview);
    }
    return error;
}

/* An answer to what it has not read is no answer. */
static int check_attention(struct rf_interview *interview)
{
    int unread = 0;
    if (ioctl(interview->requests_reader, FIONREAD, &unread))
        return -errno;
    return unread > 1 /* the last LF may wait */
               ? rf_dialogue_fail(&interview->dialogue, "it answered without reading the request")
               : 0;
}

static int exchange_take(struct rf_interview *interview, struct rf_buffer *request)
{
    int error = converse(interview, request);
    rf_buffer_fini(request);
    if (!error)
        error = check_attention(interview);
    return error ? give_up(interview, error) : 0;
}

/* Our end of it never blocks. */
static int open_pipe(int *reader, int *writer, const int *ours)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC))
        return -errno;
    *reader = ends[0];
    *writer = ends[1];
    return fcntl(*ours, F_SETFL, O_NONBLOCK) ? -errno : 0;
}

static int start(struct rf_interview *interview)
{
    int theirs[RF_KEEPER_STREAMS] = {-1, -1, -1};
    interview->requests = interview->answers = interview->remarks = -1;
    int error = open_pipe(&theirs[STDIN_FILENO], &interview->requests, &interview->requests);
    if (!error)
        error = open_pipe(&interview->answers, &theirs[STDOUT_FILENO], &interview->answers);
    if (!error)
        error = open_pipe(&interview->remarks, &theirs[STDERR_FILENO], &interview->remarks);
    if (!error)
        error = rf_keeper_start(&interview->keeper, theirs);
    interview->requests_reader = theirs[STDIN_FILENO];
    close(theirs[STDOUT_FILENO]);
    close(theirs[STDERR_FILENO]);
    if (error)
        close_pipes(interview);
    return error;
}

int rf_interview_begin(struct rf_interview *interview)
{
    interview->dialogue = (struct rf_dialogue){0};
    interview->last_remark[0] = '\0';
    interview->remark_size = 0;
    int error = is_cancelled(interview) ? -ECANCELED : start(interview);
    if (error) {
        rf_dialogue_fail(&interview->dialogue, "it cannot be started: %s",
                         error == -ECHILD ? "the process that starts it is gone"
                                          : strerror(-error));
        return error;
    }
    interview->running = true;
    return exchange_take(interview, &(struct rf_buffer){0});
}

/* What it wrote since its last answer would be taken for the next. */
static int check_silence(struct rf_interview *interview)
{
    int error = take_answers(interview);
    return error ? give_up(interview, error) : 0;
}

int rf_interview_use(struct rf_interview *interview, const char *provider)
{
    struct rf_buffer request = {0};
    int error = check_silence(interview);
    if (error)
        return error;
    rf_dialogue_ask_use(&interview->dialogue, provider, &request);
    return exchange_take(interview, &request);
}

int rf_interview_tag(struct rf_interview *interview, struct rf_snippet *snippets, size_t count)
{
    struct rf_buffer request = {0};
    int error = check_silence(interview);
    if (error)
        return error;
    rf_dialogue_ask_tag(&interview->dialogue, snippets, count, &request);
    return exchange_take(interview, &request);
}
