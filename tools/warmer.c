#include "tools/warmer.h"

#include "engine/bounds.h"
#include "fs/span_list.h"
#include "fs/terminal.h"
#include "tools/cutter.h"
#include "tools/listing.h"
#include "tools/progress.h"
#include "tools/report.h"

#include <errno.h>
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
    struct rf_marks_writer *writer;
    bool draws;

    pthread_mutex_t lock;
    pthread_cond_t file_done, all_done;
    size_t next, done;
    uint64_t open_bytes;
    struct rf_warmth warmth;
};

/* One file's turn. */
struct turn {
    struct warmer *warmer;
    const struct rf_shard_file *file;
    bool withheld;
    uint64_t counted_bytes, view_bytes;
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

static void count_bytes(void *context, uint64_t offset)
{
    struct turn *turn = context;
    uint64_t reached = rf_min(offset - rf_min(offset, turn->file->offset), turn->file->size);
    pthread_mutex_lock(&turn->warmer->lock);
    turn->warmer->warmth.bytes += reached - turn->counted_bytes;
    pthread_mutex_unlock(&turn->warmer->lock);
    turn->counted_bytes = reached;
}

static int read_view(struct turn *turn, int fd)
{
    struct rf_file *view = NULL;
    struct rf_file_status status = {0};
    int error = rf_file_create(&turn->warmer->tree->workshop, turn->file->action, &view);
    if (!error)
        error = rf_file_stat(view, fd, (struct rf_patience){0}, &status);
    for (uint64_t offset = 0; !error && offset < status.summary.size; offset += READ_BYTES) {
        struct rf_file_read read = {
            .fd = fd, .offset = offset, .size = rf_min(READ_BYTES, status.summary.size - offset)};
        count_bytes(turn, offset);
        error = rf_file_read(view, &read);
        rf_answer_fini(&read.answer);
    }
    turn->withheld = *status.summary.withheld;
    turn->view_bytes = status.summary.size;
    rf_file_destroy(view);
    return error;
}

static int redact_block(void *context, struct rf_worker *worker, const struct rf_block *block)
{
    const struct turn *turn = context;
    struct rf_buffer view = {0};
    int error =
        rf_redactor_redact(turn->warmer->tree->workshop.redactor, worker, block, NULL, &view);
    rf_buffer_fini(&view);
    return error;
}

static int export_block(void *context, struct rf_worker *worker, const struct rf_block *block)
{
    const struct turn *turn = context;
    struct rf_redactor *redactor = turn->warmer->tree->workshop.redactor;
    struct rf_marks_block record = {.identity = *rf_engine_model_identity(redactor->engine)};
    struct rf_spans spans = {0};
    struct rf_buffer list = {0};
    int error = rf_redactor_hash(redactor, block, NULL, &record.hash);
    if (!error)
        error = rf_redactor_model_spans(redactor, worker, block, &record.hash, &spans);
    rf_span_list_write(&spans, &list);
    record.list = list.bytes;
    record.list_bytes = list.size;
    if (!error)
        error = list.failed ? -ENOMEM : rf_marks_write(turn->warmer->writer, &record);
    rf_spans_fini(&spans);
    rf_buffer_fini(&list);
    return error;
}

static int cut_blocks(struct turn *turn, int fd)
{
    const struct rf_shard_file *file = turn->file;
    struct rf_cut cut = {
        .start = file->offset,
        .end = file->goes_on ? file->offset + file->size : UINT64_MAX,
        .action = file->action,
        .task = turn->warmer->writer ? export_block : redact_block,
        .progress = count_bytes,
        .context = turn,
    };
    int error = rf_cutter_run(&turn->warmer->tree->workshop, fd, &cut);
    turn->withheld = cut.withheld;
    turn->view_bytes = turn->warmer->writer ? 0 : file->size;
    return error;
}

/* Once nobody takes the export, no file is worth the work or at fault. */
static bool is_in_vain(const struct warmer *warmer)
{
    return warmer->writer && warmer->writer->error;
}

static int warm_file(struct turn *turn)
{
    int fd = -1;
    int error =
        is_in_vain(turn->warmer) ? 0 : rf_listing_open(turn->warmer->tree, turn->file->path, &fd);
    if (fd < 0)
        return error;
    bool needs_view = !turn->warmer->writer && !turn->file->offset && !turn->file->goes_on;
    error = needs_view ? read_view(turn, fd) : cut_blocks(turn, fd);
    close(fd);
    return is_in_vain(turn->warmer) ? 0 : error;
}

static void end_turn(struct turn *turn, int error)
{
    struct warmer *warmer = turn->warmer;
    count_bytes(turn, UINT64_MAX);
    pthread_mutex_lock(&warmer->lock);
    if (error && warmer->draws)
        rf_progress_erase();
    if (error)
        rf_report_failure("cannot read %s/%s: %s", warmer->tree->config.root, turn->file->path,
                          strerror(-error));
    warmer->warmth.files += !turn->file->offset;
    warmer->warmth.failed += error != 0;
    warmer->warmth.withheld += turn->withheld;
    warmer->warmth.view_bytes += turn->view_bytes;
    warmer->open_bytes -= load_of(turn->file);
    pthread_cond_broadcast(&warmer->file_done);
    if (++warmer->done == warmer->count)
        pthread_cond_signal(&warmer->all_done);
    pthread_mutex_unlock(&warmer->lock);
}

static void *read_files(void *context)
{
    struct warmer *warmer = context;
    for (const struct rf_shard_file *file; (file = take_file(warmer));) {
        struct turn turn = {.warmer = warmer, .file = file};
        end_turn(&turn, warm_file(&turn));
    }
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
        progress.files = warmer->done;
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
                  struct rf_marks_writer *writer, struct rf_warmth *warmth)
{
    struct warmer warmer = {
        .tree = tree,
        .files = files,
        .count = count,
        .writer = writer,
        .draws = rf_terminal_is_capable(stderr),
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
