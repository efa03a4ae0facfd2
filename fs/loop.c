#include "fs/loop.h"

#include "fs/processors.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum {
    MAX_THREADS = 256, /* each reader of a cold file keeps one waiting */
};

/* A slow request holds up those behind it for two of these at most. */
static const struct timespec TICK = {.tv_nsec = 2000000};

struct server {
    pthread_t id;
    struct loop *loop;
    struct fuse_buf request;
};

struct loop {
    struct fuse_session *session;
    size_t processors;
    int alarm;    /* wakes the watch */
    sem_t called; /* wakes a server that rests */

    pthread_mutex_t lock; /* over the rest */
    size_t count, receiving, resting;
    bool watched;  /* the watch will look again within a tick */
    bool advanced; /* a request was finished since it last did */
    int error;
    struct server servers[MAX_THREADS];
};

static void begin_request(struct loop *loop)
{
    pthread_mutex_lock(&loop->lock);
    bool unattended = !--loop->receiving && !loop->watched;
    loop->watched |= unattended;
    pthread_mutex_unlock(&loop->lock);
    if (unattended)
        eventfd_write(loop->alarm, 1);
}

/* Returns whether the server is to rest. */
static bool end_request(struct loop *loop)
{
    pthread_mutex_lock(&loop->lock);
    bool rests = loop->receiving >= loop->processors;
    loop->resting += rests;
    loop->receiving += !rests;
    loop->advanced = true;
    pthread_mutex_unlock(&loop->lock);
    return rests;
}

/* The only place where a server may be cancelled. Gives 0 when the mount has gone. */
static int receive(struct server *server, bool rests)
{
    int size;
    pthread_setcancelstate(PTHREAD_CANCEL_ENABLE, NULL);
    while (rests && sem_wait(&server->loop->called))
        continue;
    do
        size = fuse_session_receive_buf(server->loop->session, &server->request);
    while (size == -EINTR);
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
    return size;
}

static void *serve(void *argument)
{
    struct server *server = argument;
    struct loop *loop = server->loop;
    int size;
    for (bool rests = false; (size = receive(server, rests)) > 0; rests = end_request(loop)) {
        begin_request(loop);
        fuse_session_process_buf(loop->session, &server->request);
    }
    pthread_mutex_lock(&loop->lock);
    loop->error = loop->error ? loop->error : size;
    pthread_mutex_unlock(&loop->lock);
    fuse_session_exit(loop->session);
    eventfd_write(loop->alarm, 1);
    return NULL;
}

static int add_receiver(struct loop *loop)
{
    if (loop->resting) {
        loop->resting--;
        sem_post(&loop->called);
    } else {
        if (loop->count == MAX_THREADS)
            return -EAGAIN;
        struct server *server = &loop->servers[loop->count];
        server->loop = loop;
        int error = pthread_create(&server->id, NULL, serve, server);
        if (error)
            return -error;
        loop->count++;
    }
    loop->receiving++;
    return 0;
}

/* If no server is free, adds one where all are stuck or a processor could do more; failing that,
 * at the next look. Returns whether there is to be one without an alarm. */
static bool look(struct loop *loop)
{
    pthread_mutex_lock(&loop->lock);
    if (!loop->receiving && (!loop->advanced || loop->count - loop->resting < loop->processors))
        add_receiver(loop);
    bool again = loop->watched = !loop->receiving || loop->advanced;
    loop->advanced = false;
    pthread_mutex_unlock(&loop->lock);
    return again;
}

/* Signals are let in only while it sleeps, so that none comes between the test and the sleep. */
static void watch(struct loop *loop, const sigset_t *mask)
{
    while (!fuse_session_exited(loop->session)) {
        struct pollfd alarm = {.fd = loop->alarm, .events = POLLIN};
        if (ppoll(&alarm, 1, look(loop) ? &TICK : NULL, mask) > 0)
            eventfd_read(loop->alarm, &(eventfd_t){0});
    }
}

static void dismiss(struct loop *loop)
{
    for (size_t i = 0; i < loop->count; i++)
        pthread_cancel(loop->servers[i].id);
    for (size_t i = 0; i < loop->count; i++) {
        pthread_join(loop->servers[i].id, NULL);
        free(loop->servers[i].request.mem);
    }
}

int rf_loop_run(struct fuse_session *session)
{
    struct loop loop = {.session = session,
                        .processors = rf_processors_count(),
                        .alarm = eventfd(0, EFD_CLOEXEC),
                        .lock = PTHREAD_MUTEX_INITIALIZER};
    if (loop.alarm < 0)
        return -errno;
    sem_init(&loop.called, 0, 0);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);

    pthread_mutex_lock(&loop.lock);
    int error = add_receiver(&loop);
    pthread_mutex_unlock(&loop.lock);
    if (!error)
        watch(&loop, &before);
    dismiss(&loop);

    pthread_sigmask(SIG_SETMASK, &before, NULL);
    sem_destroy(&loop.called);
    close(loop.alarm);
    return error ? error : loop.error;
}
