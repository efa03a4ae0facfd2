/* Times the forward pass on all threads at once, in the batches that a GPU gets. */
#include "engine/nn/forward.h"
#include "engine/nn/offload.h"
#include "engine/nn/sample.h"
#include "tools/bench.h"
#include "tools/report.h"
#include "tools/workload.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    TEXT_BYTES = 8 * RF_BATCH_PIECES_MAX,
    ROUND_NS = 250000000,
    ROUNDS = 2, /* the first makes the device's lanes */
};

struct runner {
    struct rf_forward scratch;
    struct rf_batch batch;
    const struct rf_model *model;
    pthread_t thread;
    int64_t end_ns;
    uint64_t pieces;
};

/* As in a tagger, one batch is submitted before the last is collected. */
static void *run_batches(void *argument)
{
    struct runner *runner = argument;
    struct rf_offload *offload = runner->model->offload;
    struct rf_gpu_lane *last = NULL;
    for (bool more = true; more || last;) {
        more = more && rf_clock_now_ns(CLOCK_MONOTONIC) < runner->end_ns;
        struct rf_gpu_lane *lane =
            more && offload ? offload->submit(offload, &runner->batch) : NULL;
        if (last && offload->collect(offload, last, &runner->batch))
            runner->pieces += runner->batch.pieces;
        if (more && !lane) {
            rf_forward_run(runner->model, &runner->scratch, &runner->batch);
            runner->pieces += runner->batch.pieces;
        }
        last = lane;
    }
    return NULL;
}

static int run_round(struct runner *runners, size_t count, double *pieces_per_second)
{
    int64_t start_ns = rf_clock_now_ns(CLOCK_MONOTONIC);
    uint64_t pieces = 0;
    size_t started = 0;
    int error = 0;
    for (; started < count && !error; started += !error) {
        runners[started].end_ns = start_ns + ROUND_NS;
        runners[started].pieces = 0;
        error = -pthread_create(&runners[started].thread, NULL, run_batches, &runners[started]);
    }
    while (started--) {
        pthread_join(runners[started].thread, NULL);
        pieces += runners[started].pieces;
    }
    *pieces_per_second = rf_bench_per_second(pieces, start_ns);
    return error;
}

static int prepare(struct runner *runner, const struct rf_model *model, uint32_t seed)
{
    struct rf_buffer text = {0};
    memset(runner, 0, sizeof *runner);
    runner->model = model;
    rf_workload_append(RF_WORKLOAD_PROSE, seed, TEXT_BYTES, &text);
    int error = text.failed ? -ENOMEM : rf_sample_batch(model, &text, &runner->batch);
    rf_buffer_fini(&text);
    return error;
}

int rf_bench_batches(struct rf_bench *bench)
{
    size_t count = bench->options->threads;
    struct runner *runners = aligned_alloc(_Alignof(struct runner), count * sizeof *runners);
    double pieces_per_second = 0;
    int error = runners ? 0 : -ENOMEM;
    for (size_t i = 0; i < count && !error; i++)
        error = prepare(&runners[i], bench->setup.model, i);
    for (int round = 0; round < ROUNDS && !error; round++)
        error = run_round(runners, count, &pieces_per_second);
    free(runners);
    if (error)
        return rf_report_failure("cannot time the batches: %s", strerror(-error));
    rf_bench_show(bench, pieces_per_second / 1e6, "Mpieces/s", "forward on %s",
                  rf_device_name(bench->setup.device));
    return RF_EXIT_DONE;
}
