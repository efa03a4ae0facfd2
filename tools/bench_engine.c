/* Times the forward pass alone, and all that `redact` does. */
#include "engine/nn/forward.h"
#include "fs/filter.h"
#include "tools/bench.h"
#include "tools/report.h"
#include "tools/workload.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    PROSE_BYTES_A_THREAD = 1 << 20,
    LOG_BYTES_A_THREAD = 4 << 20
};

struct passes {
    struct rf_forward scratch;
    struct rf_batch batches[RF_BENCH_RUNS];
};

static int time_forward(struct rf_bench *bench, size_t window_pieces)
{
    const struct rf_model *model = bench->setup.model;
    struct passes *passes = aligned_alloc(_Alignof(struct passes), sizeof *passes);
    if (!passes)
        return rf_report_failure("out of memory");
    memset(&passes->scratch, 0, sizeof passes->scratch);
    size_t windows = RF_BATCH_PIECES / window_pieces;
    for (struct rf_batch *batch = passes->batches; batch < passes->batches + RF_BENCH_RUNS;
         batch++) {
        batch->pieces = RF_BATCH_PIECES;
        batch->windows = windows;
        memset(batch->window_pieces, (int)window_pieces, windows);
        rf_bench_draw_rows(model, batch->rows);
    }
    double ns = 0;
    RF_BENCH_TIME(ns, rf_forward_run(model, &passes->scratch, &passes->batches[run]));
    rf_bench_show(bench, ns / RF_BATCH_PIECES, "ns/piece", "forward %zux%zu", windows,
                  window_pieces);
    free(passes);
    return RF_EXIT_DONE;
}

static int discard(void *withheld, const struct rf_filter_part *part)
{
    *(const char **)withheld = part->withheld;
    return part->withheld ? -ECANCELED : part->error;
}

/* The workers are new, so no memo knows the input. */
static int time_input(struct rf_bench *bench, const char *name, int fd)
{
    const char *withheld = NULL;
    struct rf_redactor redactor = {.engine = bench->setup.engine};
    struct rf_filter_sink sink = {.take = discard, .context = (void *)&withheld};
    struct rf_pool *pool = NULL;
    struct rf_filter *filter = NULL;
    int error = rf_pool_create(redactor.engine, bench->options->threads, &pool);
    if (!error)
        error = rf_filter_create(&redactor, pool, &sink, &filter);
    int64_t start_ns = rf_clock_now_ns(CLOCK_MONOTONIC);
    if (!error)
        error = rf_filter_feed(filter, name, fd);
    if (!error)
        error = rf_filter_drain(filter);
    if (!error)
        rf_bench_show(bench, rf_bench_per_second(redactor.bytes_tagged, start_ns) / 1e6, "MB/s",
                      "%s", name);
    rf_filter_destroy(filter);
    rf_pool_destroy(pool);
    if (error)
        return rf_report_failure("cannot time %s: %s", name,
                                 withheld ? withheld : strerror(-error));
    return RF_EXIT_DONE;
}

static int time_file(struct rf_bench *bench, const char *path)
{
    int fd = open(path, O_RDONLY | O_NOCTTY | O_CLOEXEC);
    if (fd < 0)
        return rf_report_failure("cannot read %s: %s", path, strerror(errno));
    int status = time_input(bench, path, fd);
    close(fd);
    return status;
}

static int time_workload(struct rf_bench *bench, const char *name, enum rf_workload workload,
                         size_t bytes_a_thread)
{
    int fd = memfd_create(name, MFD_CLOEXEC);
    int error = fd < 0
                    ? -errno
                    : rf_workload_write(workload, 0, bytes_a_thread * bench->options->threads, fd);
    if (!error && lseek(fd, 0, SEEK_SET))
        error = -errno;
    int status = error ? rf_report_failure("cannot make the %s: %s", name, strerror(-error))
                       : time_input(bench, name, fd);
    if (fd >= 0)
        close(fd);
    return status;
}

int rf_bench_engine(struct rf_bench *bench, char *const *paths, size_t count)
{
    int status = RF_EXIT_DONE;
    for (size_t i = 0; !status && i < count; i++)
        status = time_file(bench, paths[i]);
    if (count)
        return status;
    for (size_t pieces = RF_WINDOW_MAX / 4; !status && pieces <= RF_WINDOW_MAX; pieces *= 4)
        status = time_forward(bench, pieces);
    if (!status)
        status = rf_bench_batches(bench);
    if (!status)
        status = time_workload(bench, "prose", RF_WORKLOAD_PROSE, PROSE_BYTES_A_THREAD);
    return status ? status : time_workload(bench, "logs", RF_WORKLOAD_LOGS, LOG_BYTES_A_THREAD);
}
