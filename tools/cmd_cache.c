#include "fs/upkeep.h"
#include "tools/command.h"
#include "tools/fields.h"
#include "tools/setup.h"
#include "tools/store.h"
#include "tools/transfer.h"

#include <string.h>

static const struct {
    const char *entries, *bytes;
} kind_fields[RF_CACHE_KIND_COUNT] = {
    [RF_CACHE_CONTENT] = {"blocks", "block_bytes"},
    [RF_CACHE_SPANS] = {"span_lists", "span_list_bytes"},
    [RF_CACHE_FILE] = {"files", "file_bytes"},
    [RF_CACHE_STAT] = {"stamps", "stamp_bytes"},
};

/* Asking makes no cache. `limit_bytes` is as for rf_cache_open. */
static int read_usage(const char *directory, uint64_t limit_bytes, struct rf_cache_usage *usage)
{
    *usage = (struct rf_cache_usage){.limit_bytes = RF_CACHE_DEFAULT_BYTES};
    if (!rf_cache_exists(directory))
        return 0;
    struct rf_cache *cache = NULL;
    int error = rf_cache_open(directory, limit_bytes, &cache);
    if (!error)
        error = rf_cache_usage(cache, usage);
    rf_cache_close(cache);
    return error;
}

static int refuse(const char *verb, const char *directory, int error)
{
    return rf_report_failure("cannot %s the cache %s: %s", verb, directory,
                             rf_store_cache_problem(error));
}

static int show_stats(const char *directory, const struct rf_options *options)
{
    struct rf_cache_usage usage;
    int error = read_usage(directory, 0, &usage);
    if (error)
        return refuse("read", directory, error);
    struct rf_fields fields = {.out = stdout, .json = options->given & RF_FLAG_JSON};
    rf_fields_text(&fields, "directory", directory);
    rf_fields_number(&fields, "version", RF_CACHE_VERSION);
    rf_fields_number(&fields, "limit_bytes", usage.limit_bytes);
    rf_fields_number(&fields, "disk_bytes", usage.disk_bytes);
    for (size_t kind = 0; kind < RF_CACHE_KIND_COUNT; kind++) {
        rf_fields_number(&fields, kind_fields[kind].entries, usage.kinds[kind].entries);
        rf_fields_number(&fields, kind_fields[kind].bytes, usage.kinds[kind].bytes);
    }
    rf_fields_end(&fields);
    return RF_EXIT_DONE;
}

static int verify(const char *directory, const struct rf_options *options)
{
    struct rf_upkeep found = {0};
    int error = rf_cache_exists(directory) ? rf_upkeep_verify(directory, &found) : 0;
    if (error)
        return refuse("read", directory, error);
    struct rf_fields fields = {.out = stdout, .json = options->given & RF_FLAG_JSON};
    rf_fields_text(&fields, "directory", directory);
    rf_fields_flag(&fields, "database_damaged", found.database_damaged);
    rf_fields_number(&fields, "entries", found.entries);
    rf_fields_number(&fields, "damaged_entries", found.damaged);
    rf_fields_end(&fields);
    if (found.database_damaged || found.damaged)
        return rf_report_failure("the cache %s is damaged; 'redactfs cache gc' repairs it",
                                 directory);
    return RF_EXIT_DONE;
}

static int collect_for(const char *directory, const struct rf_options *options,
                       const struct rf_engine *engine)
{
    struct rf_upkeep found = {0};
    struct rf_cache_usage usage;
    int error = read_usage(directory, options->cache_bytes, &usage);
    if (!error && rf_cache_exists(directory))
        error = rf_upkeep_collect(directory, engine, &found);
    if (!error)
        error = read_usage(directory, found.database_damaged ? usage.limit_bytes : 0, &usage);
    if (error)
        return refuse("tidy", directory, error);
    struct rf_fields fields = {.out = stdout, .json = options->given & RF_FLAG_JSON};
    rf_fields_text(&fields, "directory", directory);
    rf_fields_number(&fields, "removed_damaged", found.damaged);
    rf_fields_number(&fields, "removed_of_other_views", found.foreign);
    rf_fields_number(&fields, "entries", found.entries - found.damaged - found.foreign);
    rf_fields_number(&fields, "limit_bytes", usage.limit_bytes);
    rf_fields_number(&fields, "disk_bytes", usage.disk_bytes);
    rf_fields_end(&fields);
    return RF_EXIT_DONE;
}

static int collect(const char *directory, const struct rf_options *options)
{
    struct rf_setup setup = {0};
    int status =
        options->given & RF_FLAG_OTHER_VIEWS ? rf_setup_identify(&setup, options) : RF_EXIT_DONE;
    if (!status)
        status = collect_for(directory, options, setup.engine);
    rf_setup_fini(&setup);
    return status;
}

static const struct action {
    const char *name;
    int (*run)(const char *directory, const struct rf_options *options);
} actions[] = {
    {"stats", show_stats},
    {"verify", verify},
    {"gc", collect},
    {"export", rf_transfer_export},
    {"import", rf_transfer_import},
    {NULL, NULL},
};

static int check_usage(const struct action *action, const struct rf_options *options)
{
    bool has_source = options->operand_count > 1;
    if (!action->name)
        return rf_report_usage("cache has no action '%s'; use stats, verify, gc, export or import",
                               options->operands[0]);
    if (has_source && action->run != rf_transfer_export)
        return rf_report_usage("cache %s does not take '%s'%s", action->name, options->operands[1],
                               action->run == rf_transfer_import ? "; it reads standard input"
                                                                 : "");
    if (options->given & RF_FLAG_OTHER_VIEWS && action->run != collect)
        return rf_report_usage("only 'cache gc' takes --other-views");
    if (options->given & RF_FLAG_CACHE_SIZE && (action->run == show_stats || action->run == verify))
        return rf_report_usage("cache %s does not take --cache-size; 'cache gc' sets it",
                               action->name);
    if (options->given & (RF_FLAG_SHARD | RF_FLAG_NO_CACHE) && !has_source)
        return rf_report_usage("only 'cache export SRC' takes --shard and --no-cache");
    return RF_EXIT_DONE;
}

static int run(const struct rf_options *options)
{
    const struct action *action = actions;
    while (action->name && strcmp(action->name, options->operands[0]) != 0)
        action++;
    int status = check_usage(action, options);
    if (status)
        return status;
    struct rf_store store;
    rf_store_locate(&store, options);
    if (!*store.cache_path && !(options->given & RF_FLAG_NO_CACHE))
        return rf_report_failure(
            "there is no home directory to hold a cache; name one with --cache");
    return action->run(store.cache_path, options);
}

const struct rf_command rf_command_cache = {
    .name = "cache",
    .operands = "stats|verify|gc|export|import [SRC]",
    .summary = "Show, check or tidy the cache, or move the model's work between machines",
    .min_operands = 1,
    .max_operands = 2,
    .flags =
        RF_FLAGS_ENGINE | RF_FLAG_JSON | RF_FLAG_OTHER_VIEWS | RF_FLAG_SHARD | RF_FLAG_NO_URING,
    .style = RF_STYLE_MASK,
    .run = run,
};
