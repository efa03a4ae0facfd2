#include "tools/batch.h"

#include "engine/clock.h"
#include "fs/gate.h"
#include "tools/report.h"
#include "tools/setup.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

struct run {
    const struct rf_batch *batch;
    const struct rf_options *options;
    struct rf_setup setup;
    struct rf_store store;
    struct rf_pool *pool;
    int64_t start_ns;
    bool failed;
};

static int take(void *context, const struct rf_filter_part *part)
{
    struct run *run = context;
    if (part->error) {
        rf_report_failure("cannot read %s: %s", part->name, strerror(-part->error));
        run->failed = true;
    }
    int error = run->batch->take(run->batch->context, part);
    return fflush(stdout) != 0 || ferror(stdout) ? -errno : error;
}

int rf_batch_feed_path(struct rf_filter *filter, const char *path)
{
    int fd = open(path, O_RDONLY | O_NOCTTY | O_CLOEXEC);
    if (fd < 0)
        return rf_filter_fail(filter, path, -errno);
    int error = rf_filter_feed(filter, path, fd);
    close(fd);
    return error;
}

static int copy_passed(struct run *run, const char *path)
{
    uint8_t chunk[RF_BLOCK_BYTES];
    struct rf_filter_part part = {.name = path, .bytes.bytes = chunk};
    int fd = open(path, O_RDONLY | O_NOCTTY | O_CLOEXEC), error;
    do {
        ssize_t size = fd < 0 ? -1 : read(fd, chunk, sizeof chunk);
        part.error = size < 0 ? -errno : 0;
        part.bytes.size = size < 0 ? 0 : size;
        error = take(run, &part);
    } while (!error && part.bytes.size);
    if (fd >= 0)
        close(fd);
    return error;
}

static int feed(struct run *run, struct rf_filter *filter, const char *operand)
{
    rf_filter_select(filter, RF_ACTION_REDACT);
    if (strcmp(operand, "-") == 0)
        return rf_filter_feed(filter, operand, STDIN_FILENO);
    const struct rf_policy *policy = run->setup.policy;
    enum rf_action action = rf_gate_decide_named(policy, operand);
    rf_filter_select(filter, action);
    if (rf_action_redacts(action))
        return run->batch->feed(run->batch->context, filter, policy, operand);
    if (action == RF_ACTION_PASS && run->batch->skip_passed) {
        run->batch->skip_passed(run->batch->context);
        return 0;
    }
    int error = rf_filter_drain(filter);
    if (!error && action == RF_ACTION_HIDE)
        return take(run,
                    &(struct rf_filter_part){.name = operand, .withheld = "hidden by the policy"});
    return error ? error : copy_passed(run, operand);
}

static int filter_operands(struct run *run)
{
    struct rf_filter_sink sink = {run->batch->wants_spans, take, run};
    struct rf_filter *filter;
    int error = rf_filter_create(&run->store.redactor, run->pool, &sink, &filter);
    if (error)
        return error;
    if (!run->options->operand_count)
        error = feed(run, filter, "-");
    for (size_t i = 0; !error && i < run->options->operand_count; i++)
        error = feed(run, filter, run->options->operands[i]);
    if (!error)
        error = rf_filter_drain(filter);
    rf_filter_destroy(filter);
    return error;
}

static double percent(uint64_t part, uint64_t whole)
{
    return whole ? 100.0 * (double)part / (double)whole : 0;
}

static void show_stats(const struct run *run)
{
    const struct rf_redactor *redactor = &run->store.redactor;
    struct rf_tagger_stats model = rf_pool_stats(run->pool);
    double ms = (double)(rf_clock_now_ns(CLOCK_MONOTONIC) - run->start_ns) * 1e3 / RF_SECOND_NS;
    fprintf(stderr,
            "redactfs: %" PRIu64 " span%s in %.1f ms on %s, %.0f%% of tagging in GEMM; %" PRIu64
            " bytes tagged, %.0f%% of windows remembered, %" PRIu64 " blocks from the cache\n",
            redactor->spans_hidden, rf_report_plural(redactor->spans_hidden), ms,
            rf_device_pieces(run->setup.device) ? rf_device_name(run->setup.device)
                                                : run->setup.tier->name,
            percent(model.gemm_ns, redactor->tagging_ns), redactor->bytes_tagged,
            percent(model.remembered_windows, model.windows),
            redactor->content_hits + redactor->span_hits);
}

static int run_on_pool(struct run *run)
{
    int error = rf_pool_create(run->setup.engine, run->options->threads, &run->pool);
    if (error)
        return rf_report_failure("cannot start the workers: %s", strerror(-error));
    error = filter_operands(run);
    if (!error && run->batch->shows_stats)
        show_stats(run);
    rf_pool_destroy(run->pool);
    if (error && error != -EPIPE) /* a reader that has had enough needs no message */
        rf_report_failure("cannot %s: %s", ferror(stdout) ? "write the output" : "go on",
                          strerror(-error));
    int status = error ? RF_EXIT_FAILED : run->batch->finish(run->batch->context, &run->store);
    return run->failed ? RF_EXIT_FAILED : status;
}

int rf_batch_run(const struct rf_batch *batch, const struct rf_options *options)
{
    struct run run = {batch, options, .start_ns = rf_clock_now_ns(CLOCK_MONOTONIC)};
    int status = rf_setup_init(&run.setup, options);
    if (status)
        return status;
    struct rf_options stored = *options;
    stored.given |= options->cache ? 0 : RF_FLAG_NO_CACHE;
    status = rf_store_init(&run.store, &stored, run.setup.engine, batch->wants_key);
    if (!status) {
        status = run_on_pool(&run);
        rf_store_fini(&run.store);
    }
    rf_setup_fini(&run.setup);
    return status;
}
