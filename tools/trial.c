#include "tools/trial.h"

#include "engine/clock.h"
#include "fs/pool.h"
#include "fs/redactor.h"
#include "tools/options.h"
#include "tools/workload.h"

#include <errno.h>

/* Enough to fill several batches, and little enough for the scalar tier. */
enum {
    PROSE_BYTES = 3000,
    LOG_BYTES = 1500
};

static const int64_t TRIAL_NS = RF_SECOND_NS / 16;

struct trial {
    struct rf_redactor redactor;
    struct rf_block *block;
    int64_t deadline_ns;
    _Atomic int error;
};

struct runner {
    struct rf_job job;
    struct trial *trial;
};

static void redact_until_deadline(struct rf_job *job, struct rf_worker *worker)
{
    struct trial *trial = ((struct runner *)job)->trial;
    struct rf_buffer out = {0};
    do {
        rf_buffer_clear(&out);
        int error = rf_redactor_redact(&trial->redactor, worker, trial->block, NULL, &out);
        if (error)
            trial->error = error;
    } while (rf_clock_now_ns(CLOCK_MONOTONIC) < trial->deadline_ns);
    rf_buffer_fini(&out);
}

/* Each thread takes what it can in the time, so a slow core counts for what it adds. */
static double race(struct trial *trial, struct rf_pool *pool, int64_t duration_ns)
{
    struct runner runners[RF_THREADS_MAX];
    size_t count = rf_pool_threads(pool);
    int64_t start_ns = rf_clock_now_ns(CLOCK_MONOTONIC);
    trial->deadline_ns = start_ns + duration_ns;
    trial->redactor.bytes_tagged = 0;
    for (size_t i = 0; i < count; i++) {
        runners[i] = (struct runner){{.run = redact_until_deadline}, trial};
        rf_pool_submit(pool, &runners[i].job, RF_PRIORITY_NOW);
    }
    for (size_t i = 0; i < count; i++)
        rf_pool_wait(pool, &runners[i].job);
    int64_t elapsed_ns = rf_clock_now_ns(CLOCK_MONOTONIC) - start_ns;
    return (double)trial->redactor.bytes_tagged * RF_SECOND_NS / (double)elapsed_ns;
}

static int time_text(const struct rf_engine *engine, unsigned threads, const struct rf_buffer *text,
                     double *bytes_per_second)
{
    const struct rf_extent extent = {text->bytes, text->size, .at_end = true};
    struct trial trial = {.redactor.engine = engine};
    int error = rf_block_create(engine, &extent, 0, NULL, &trial.block);
    if (error)
        return error;
    struct rf_pool *pool;
    error = rf_pool_create(engine, threads, &pool);
    if (!error) {
        race(&trial, pool, 0); /* brings memory in */
        *bytes_per_second = race(&trial, pool, TRIAL_NS);
        rf_pool_destroy(pool);
        error = trial.error;
    }
    rf_block_destroy(trial.block);
    return error;
}

int rf_trial_run(const struct rf_engine *engine, unsigned threads, double *bytes_per_second)
{
    struct rf_buffer text = {0};
    rf_workload_append(RF_WORKLOAD_PROSE, 0, PROSE_BYTES, &text);
    rf_workload_append(RF_WORKLOAD_LOGS, 0, LOG_BYTES, &text);
    int error = text.failed ? -ENOMEM : time_text(engine, threads, &text, bytes_per_second);
    rf_buffer_fini(&text);
    return error;
}
