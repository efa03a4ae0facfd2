#include "fs/file.h"

#include "engine/bounds.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

enum {
    ATTEMPTS = 8 /* at a source that changes under each of them */
};

static const struct rf_method_ops *const methods[RF_METHOD_COUNT] = {
    [RF_METHOD_BLOCKS] = &rf_method_blocks,
    [RF_METHOD_PACKED] = &rf_method_packed,
};

struct rf_file {
    struct rf_workshop *workshop;
    enum rf_action action;
    pthread_mutex_t lock;
    const struct rf_method_ops *method; /* NULL while nothing is known */
    void *state;
    struct rf_source source;
    struct rf_summary summary;
    bool measured;
    bool indexed;    /* the cache has the summary */
    bool distrusted; /* the summary that the cache has was found wrong */
    uint64_t changes, appends;
};

int rf_file_create(struct rf_workshop *workshop, enum rf_action action, struct rf_file **file)
{
    *file = calloc(1, sizeof **file);
    if (!*file)
        return -ENOMEM;
    (*file)->workshop = workshop;
    (*file)->action = action;
    pthread_mutex_init(&(*file)->lock, NULL);
    return 0;
}

static void forget(struct rf_file *file)
{
    if (file->method)
        file->method->fini(file->state);
    free(file->state);
    file->method = NULL;
    file->state = NULL;
    file->measured = false;
}

void rf_file_destroy(struct rf_file *file)
{
    if (!file)
        return;
    forget(file);
    pthread_mutex_destroy(&file->lock);
    free(file);
}

void rf_file_rest(struct rf_file *file)
{
    if (file->method && file->method->rest)
        file->method->rest(file->state);
}

static enum rf_method choose_method(const struct rf_source *source)
{
    for (enum rf_method method = 0; method < RF_METHOD_COUNT; method++)
        if (methods[method]->suits && methods[method]->suits(source))
            return method;
    return RF_METHOD_BLOCKS;
}

static int begin(struct rf_file *file)
{
    forget(file);
    file->measured = file->indexed =
        rf_source_is_firm(&file->source) && !file->distrusted &&
        rf_summary_recall(file->workshop->redactor, &file->source.stamp, file->action,
                          &file->summary);
    if (!file->measured)
        file->summary = (struct rf_summary){.method = choose_method(&file->source)};
    const struct rf_method_ops *method = methods[file->summary.method];
    file->state = calloc(1, method->state_bytes);
    file->method = file->state ? method : NULL;
    return file->state ? 0 : -ENOMEM;
}

static int follow_source(struct rf_file *file, const struct rf_visit *visit)
{
    struct rf_source now;
    enum rf_change change;
    int error = rf_source_observe(&file->workshop->rings, visit->fd,
                                  file->method ? &file->source : NULL, &now, &change);
    if (error || (file->method && change == RF_CHANGE_NONE))
        return error;
    struct rf_source before = file->source;
    file->source = now;
    file->changes++;
    file->appends += change == RF_CHANGE_APPENDED && now.stamp.size > before.stamp.size;
    if (change != RF_CHANGE_APPENDED || !file->method || !file->method->extend ||
        *file->summary.withheld || !file->method->extend(file->state, visit, &before))
        return begin(file);
    file->summary = (struct rf_summary){.method = file->summary.method};
    file->measured = file->indexed = false;
    return 0;
}

static int catch_up(struct rf_file *file, const struct rf_visit *visit)
{
    int error = follow_source(file, visit);
    if (!error && !file->measured)
        error = file->method->measure(file->state, visit);
    file->measured = !error;
    return error;
}

static void index_summary(struct rf_file *file)
{
    if (file->indexed || !file->measured || !rf_source_is_firm(&file->source) ||
        !(file->summary.listed || *file->summary.withheld))
        return;
    rf_summary_keep(file->workshop->redactor, &file->source.stamp, file->action, &file->summary);
    file->indexed = true;
    file->distrusted = false;
}

/* Whether another attempt may go better. */
static bool recovers(struct rf_file *file, int error)
{
    if (error == -EBADMSG) {
        forget(file);
        file->distrusted = true;
    }
    return error == -EBADMSG || error == -ESTALE;
}

static struct rf_visit enter(struct rf_file *file, int fd, struct rf_patience patience)
{
    pthread_mutex_lock(&file->lock);
    return (struct rf_visit){file->workshop, file->action,  fd,
                             patience,       &file->source, &file->summary};
}

static int leave(struct rf_file *file, int error)
{
    index_summary(file);
    pthread_mutex_unlock(&file->lock);
    return error && error != -EINTR ? -EIO : error;
}

/* Some writers open the file for each line. */
static bool is_live(const struct rf_file *file)
{
    return file->source.growing ||
           (file->appends > 1 &&
            file->source.stamp.ctime_ns > rf_clock_now_ns(CLOCK_REALTIME) - RF_SECOND_NS);
}

int rf_file_stat(struct rf_file *file, int fd, struct rf_patience patience,
                 struct rf_file_status *status)
{
    struct rf_visit visit = enter(file, fd, patience);
    int error, attempts = ATTEMPTS;
    do
        error = catch_up(file, &visit);
    while (recovers(file, error) && --attempts);
    *status = (struct rf_file_status){file->source.stamp, file->summary,
                                      rf_source_is_firm(&file->source), is_live(file)};
    return leave(file, error);
}

static int ask(struct rf_file *file, const struct rf_visit *visit, uint64_t offset, size_t size,
               struct rf_answer *answer)
{
    if (offset >= file->summary.size)
        return 0;
    if (*file->summary.withheld) {
        rf_summary_read_stub(&file->summary, offset, size, &answer->bytes);
        return 0;
    }
    size_t had = answer->bytes.size;
    int error = file->method->read(file->state, visit, offset,
                                   rf_min(size, file->summary.size - offset), answer);
    if (error)
        rf_answer_retract(answer, had);
    return error;
}

/* Adds as much as fits an answer's parts. */
static int read_some(struct rf_file *file, struct rf_file_read *read, uint64_t *view_size)
{
    uint64_t offset = read->offset + read->answer.bytes.size, end = read->offset + read->size;
    struct rf_visit visit = enter(file, read->fd, read->patience);
    uint64_t changes = file->changes;
    int error = 0, attempts = ATTEMPTS;
    do {
        bool behind = error || !file->measured || end > file->summary.size;
        error = behind ? catch_up(file, &visit) : 0;
        if (!error)
            error = ask(file, &visit, offset, end - offset, &read->answer);
    } while (recovers(file, error) && --attempts);
    read->outdated |= file->changes != changes;
    *view_size = file->summary.size;
    error = leave(file, error);
    return error ? error : rf_answer_await(&read->answer);
}

int rf_file_read(struct rf_file *file, struct rf_file_read *read)
{
    for (;; rf_answer_gather(&read->answer)) {
        uint64_t view_size = 0;
        int error = read->size ? read_some(file, read, &view_size) : 0;
        size_t size = rf_answer_size(&read->answer);
        if (error || size == read->size || read->offset + size >= view_size)
            return error;
    }
}
