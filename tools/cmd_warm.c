#include "tools/command.h"
#include "tools/warm.h"

#include <inttypes.h>

/* A mount would shrug these off, but here the cache is the whole point. */
static int judge_cache(const struct rf_warm *warm)
{
    struct rf_cache *cache = warm->store.redactor.cache;
    int error = rf_cache_last_loss(cache);
    if (error)
        return rf_report_failure("the cache %s did not keep all results: %s",
                                 warm->store.cache_path, strerror(-error));
    struct rf_cache_usage usage;
    if (!rf_cache_usage(cache, &usage) && warm->warmth.view_bytes > usage.limit_bytes)
        rf_report_failure("the view's %" PRIu64 " bytes exceed the cache's cap of %" PRIu64
                          ", so a mount may redo some of the work; see --cache-size",
                          warm->warmth.view_bytes, usage.limit_bytes);
    return RF_EXIT_DONE;
}

static int warm_tree(struct rf_warm *warm)
{
    if (!warm->store.redactor.cache)
        return rf_report_failure("there is no cache to warm");
    int status = rf_warm_run(warm, NULL);
    if (status)
        return status;
    struct rf_fields fields = {.out = stdout, .json = warm->options->given & RF_FLAG_JSON};
    rf_warm_describe(warm, &fields);
    rf_fields_end(&fields);
    return judge_cache(warm) || warm->warmth.failed ? RF_EXIT_FAILED : RF_EXIT_DONE;
}

static int run(const struct rf_options *options)
{
    if (options->given & RF_FLAG_NO_CACHE)
        return rf_report_usage("warm fills a cache, so it does not take --no-cache");
    struct rf_warm warm;
    int status = rf_warm_init(&warm, options, options->operands[0]);
    if (status)
        return status;
    status = warm_tree(&warm);
    rf_warm_fini(&warm);
    return status;
}

const struct rf_command rf_command_warm = {
    .name = "warm",
    .operands = "SRC",
    .summary = "Fill the cache, so that a mount of the directory has nothing to tag",
    .min_operands = 1,
    .max_operands = 1,
    .flags = RF_FLAGS_ENGINE | RF_FLAG_JSON | RF_FLAG_SHARD | RF_FLAG_NO_URING,
    .style = RF_STYLE_MASK,
    .run = run,
};
