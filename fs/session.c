#include "fs/session.h"

#include "fs/log.h"
#include "fs/loop.h"

#include <errno.h>
#include <execinfo.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum {
    LOG_LINE_BYTES = 512,
};

/* After the user's, so that they win. With default_permissions the kernel enforces the source's
 * modes and ACLs, and has a file's exact size before it opens it. */
static const char FORCED_OPTIONS[] = "-oro,nosuid,nodev,default_permissions,subtype=redactfs";

struct rf_session {
    struct rf_ops_context context;
    bool handles_signals;
};

__attribute__((format(printf, 2, 0))) static void relay(enum fuse_log_level level,
                                                        const char *format, va_list arguments)
{
    static _Thread_local char line[LOG_LINE_BYTES]; /* libfuse writes some in pieces */
    size_t size = strlen(line);
    vsnprintf(line + size, sizeof line - size, format, arguments);
    size = strlen(line);
    if (size == sizeof line - 1 || (size && line[size - 1] == '\n')) {
        rf_log((int)level, "%.*s", (int)size - 1, line); /* its levels are syslog's */
        line[0] = '\0';
    }
}

__attribute__((format(printf, 2, 0))) static void discard(enum fuse_log_level level,
                                                          const char *format, va_list arguments)
{
    (void)level, (void)format, (void)arguments;
}

static struct fuse_session *start_fuse(const char *options, struct rf_ops_context *context)
{
    const char *words[] = {"redactfs", "-o", options, FORCED_OPTIONS, NULL};
    struct fuse_args arguments = FUSE_ARGS_INIT(4, (char **)words);
    struct fuse_session *fuse = fuse_session_new(&arguments, &rf_ops, sizeof rf_ops, context);
    fuse_opt_free_args(&arguments);
    return fuse;
}

bool rf_session_takes_option(const char *option)
{
    fuse_set_log_func(discard);
    struct fuse_session *trial = start_fuse(option, NULL);
    if (trial)
        fuse_session_destroy(trial);
    return trial;
}

/* The loop cancels its threads at the end. glibc then loads its unwinder unless it has it already,
 * and aborts if memory or descriptors have run out, or a sandbox forbids it. */
static void load_unwinder(void)
{
    void *frame;
    backtrace(&frame, 1);
}

int rf_session_create(const char *options, struct rf_session **session)
{
    struct rf_session *made = calloc(1, sizeof *made);
    if (!made)
        return -ENOMEM;
    pthread_mutex_init(&made->context.lock, NULL);
    rf_last_pages_init(&made->context.last_pages);
    fuse_set_log_func(relay);
    load_unwinder();
    made->context.session = start_fuse(options, &made->context);
    if (!made->context.session) {
        rf_session_destroy(made);
        return -ECANCELED;
    }
    *session = made;
    return 0;
}

/* Every file that a reader has open takes a descriptor of ours. */
static void allow_descriptors(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit))
        return;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

int rf_session_prepare(struct rf_session *session, struct rf_tree *tree,
                       struct rf_reporter reporter)
{
    session->context.tree = tree;
    session->context.reporter = reporter;
    allow_descriptors();
    signal(SIGXFSZ, SIG_IGN); /* a cache that cannot grow is no reason to die */
    session->handles_signals = !fuse_set_signal_handlers(session->context.session);
    return session->handles_signals ? 0 : -ECANCELED;
}

int rf_session_mount(struct rf_session *session, const char *mountpoint)
{
    return fuse_session_mount(session->context.session, mountpoint) ? -ECANCELED : 0;
}

int rf_session_fd(const struct rf_session *session)
{
    return fuse_session_fd(session->context.session);
}

void rf_session_unmount(struct rf_session *session)
{
    fuse_session_unmount(session->context.session);
}

int rf_session_serve(struct rf_session *session)
{
    return rf_loop_run(session->context.session);
}

static bool is_ending(void *fuse)
{
    return fuse_session_exited(fuse);
}

struct rf_patience rf_session_patience(struct rf_session *session)
{
    return (struct rf_patience){is_ending, session->context.session};
}

void rf_session_destroy(struct rf_session *session)
{
    if (!session)
        return;
    struct fuse_session *fuse = session->context.session;
    if (fuse) {
        if (session->handles_signals)
            fuse_remove_signal_handlers(fuse);
        fuse_session_destroy(fuse);
    }
    rf_last_pages_fini(&session->context.last_pages);
    pthread_mutex_destroy(&session->context.lock);
    free(session);
}
