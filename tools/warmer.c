#include "tools/warmer.h"

#include "engine/bounds.h"
#include "tools/progress.h"
#include "tools/report.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    READ_BYTES = 1 << 20,
    DRAW_NS = 200000000,

    /* A reader keeps up to LARGE_BYTES on the shelf, and together they must not overflow it. */
    LARGE_BYTES = 8 << 20,
    MAX_OPEN_BYTES = 3 * LARGE_BYTES,
};

struct warmer {
    struct rf_tree *tree;
    const struct rf_shard_file *files;
    size_t count;
    bool draws;

    pthread_mutex_t lock;
    pthread_cond_t file_done, all_done;
    size_t next;
    uint64_t open_bytes;
    struct rf_warmth warmth;
};

/* One file's turn. */
struct turn {
    const struct rf_shard_file *file;
    struct rf_summary summary;
    uint64_t counted_bytes;
};

static uint64_t load_of(const struct rf_shard_file *file)
{
    return rf_min(file->size, LARGE_BYTES);
}

static const struct rf_shard_file *take_file(struct warmer *warmer)
{
    pthread_mutex_lock(&warmer->lock);
    while (warmer->next < warmer->count &&
           warmer->open_bytes + load_of(&warmer->files[warmer->next]) > MAX_OPEN_BYTES)
        pthread_cond_wait(&warmer->file_done, &warmer->lock);
    const struct rf_shard_file *file =
        warmer->next < warmer->count ? &warmer->files[warmer->next++] : NULL;
    warmer->open_bytes += file ? load_of(file) : 0;
    pthread_mutex_unlock(&warmer->lock);
    return file;
}

static void count_bytes(struct warmer *warmer, struct turn *turn, uint64_t reached)
{
    reached = rf_min(reached, turn->file->size);
    pthread_mutex_lock(&warmer->lock);
    warmer->warmth.bytes += reached - turn->counted_bytes;
    pthread_mutex_unlock(&warmer->lock);
    turn->counted_bytes = reached;
}

static int read_view(struct warmer *warmer, struct turn *turn, int fd, struct rf_buffer *scratch)
{
    struct rf_file *view = NULL;
    struct rf_file_status status = {0};
    int error = rf_file_create(&warmer->tree->workshop, &view);
    if (!error)
        error = rf_file_stat(view, fd, (struct rf_patience){0}, &status);
    for (uint64_t offset = 0; !error && offset < status.summary.size; offset += READ_BYTES) {
        bool outdated;
        count_bytes(warmer, turn, offset);
        rf_buffer_clear(scratch);
        error = rf_file_read(view, fd, (struct rf_patience){0}, offset,
                             rf_min(READ_BYTES, status.summary.size - offset), scratch, &outdated);
    }
    turn->summary = status.summary;
    rf_file_destroy(view);
    return error;
}

/* A file that has gone since the walk, or is a file no more, needs nothing. */
static int warm_file(struct warmer *warmer, struct turn *turn, struct rf_buffer *scratch)
{
    int fd = openat(warmer->tree->root_fd, turn->file->path,
                    O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (fd < 0)
        return errno == ENOENT ? 0 : -errno;
    struct stat status;
    int error = fstat(fd, &status) || fcntl(fd, F_SETFL, 0) ? -errno : 0;
    if (!error && S_ISREG(status.st_mode))
        error = read_view(warmer, turn, fd, scratch);
    close(fd);
    return error;
}

static void end_turn(struct warmer *warmer, struct turn *turn, int error)
{
    count_bytes(warmer, turn, turn->file->size);
    pthread_mutex_lock(&warmer->lock);
    if (error && warmer->draws)
        rf_progress_erase();
    if (error)
        rf_report_failure("cannot read %s/%s: %s", warmer->tree->config.root, turn->file->path,
                          strerror(-error));
    warmer->warmth.failed += error != 0;
    warmer->warmth.withheld += *turn->summary.withheld != '\0';
    warmer->warmth.view_bytes += turn->summary.size;
    warmer->open_bytes -= load_of(turn->file);
    pthread_cond_broadcast(&warmer->file_done);
    if (++warmer->warmth.files == warmer->count)
        pthread_cond_signal(&warmer->all_done);
    pthread_mutex_unlock(&warmer->lock);
}

static void *read_files(void *context)
{
    struct warmer *warmer = context;
    struct rf_buffer scratch = {0};
    for (const struct rf_shard_file *file; (file = take_file(warmer));) {
        struct turn turn = {.file = file};
        end_turn(warmer, &turn, warm_file(warmer, &turn, &scratch));
    }
    rf_buffer_fini(&scratch);
    return NULL;
}

static void draw_until_done(struct warmer *warmer)
{
    struct rf_progress progress = {.total_files = warmer->count};
    for (size_t i = 0; i < warmer->count; i++)
        progress.total_bytes += warmer->files[i].size;
    int64_t start_ns = rf_clock_now_ns(CLOCK_MONOTONIC);
    pthread_mutex_lock(&warmer->lock);
    for (;;) {
        progress.files = warmer->warmth.files;
        progress.bytes = warmer->warmth.bytes;
        progress.bytes_tagged = warmer->tree->workshop.redactor->bytes_tagged;
        progress.elapsed_ns = rf_clock_now_ns(CLOCK_MONOTONIC) - start_ns;
        rf_progress_draw(&progress);
        if (progress.files == warmer->count)
            break;
        int64_t next_ns = rf_clock_now_ns(CLOCK_REALTIME) + DRAW_NS;
        struct timespec next = {next_ns / RF_SECOND_NS, next_ns % RF_SECOND_NS};
        pthread_cond_timedwait(&warmer->all_done, &warmer->lock, &next);
    }
    pthread_mutex_unlock(&warmer->lock);
    rf_progress_erase();
}

int rf_warmer_run(struct rf_tree *tree, const struct rf_shard_file *files, size_t count,
                  struct rf_warmth *warmth)
{
    struct warmer warmer = {
        .tree = tree,
        .files = files,
        .count = count,
        .draws = isatty(STDERR_FILENO),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .file_done = PTHREAD_COND_INITIALIZER,
        .all_done = PTHREAD_COND_INITIALIZER,
    };
    /* Two for each worker, so that one opens and hashes a small file while the other's is tagged.
     */
    size_t wanted = 2 * tree->config.threads, started = 0;
    pthread_t *readers = calloc(wanted, sizeof *readers);
    int error = readers ? 0 : -ENOMEM;
    while (!error && started < wanted)
        if (!(error = -pthread_create(&readers[started], NULL, read_files, &warmer)))
            started++;
    if (started && warmer.draws)
        draw_until_done(&warmer);
    for (size_t i = 0; i < started; i++)
        pthread_join(readers[i], NULL);
    free(readers);
    *warmth = warmer.warmth;
    return started ? 0 : error;
}
