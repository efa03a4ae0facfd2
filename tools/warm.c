#include "tools/warm.h"

#include "tools/listing.h"
#include "tools/report.h"

int rf_warm_init(struct rf_warm *warm, const struct rf_options *options, const char *source)
{
    *warm = (struct rf_warm){.options = options};
    int status = rf_mountpoint_find_source(source, &warm->paths);
    if (status || (status = rf_setup_init(&warm->setup, options)))
        return status;
    if ((status = rf_store_init(&warm->store, options, warm->setup.engine, true)))
        rf_setup_fini(&warm->setup);
    return status;
}

void rf_warm_fini(struct rf_warm *warm)
{
    rf_store_fini(&warm->store);
    rf_setup_fini(&warm->setup);
}

int rf_warm_run(struct rf_warm *warm, struct rf_marks_writer *writer)
{
    const struct rf_options *options = warm->options;
    int64_t start_ns = rf_clock_now_ns(CLOCK_MONOTONIC);
    struct rf_tree *tree = NULL;
    struct rf_listing listing = {0};
    int error =
        rf_source_tree_create(options, &warm->store, &warm->paths, (struct rf_epoch){0}, &tree);
    if (!error)
        error = rf_listing_init(&listing, tree, options->shard - 1, options->shards);
    if (!error)
        error = rf_warmer_run(tree, listing.files, listing.count, writer, &warm->warmth);
    warm->warmth.failed += listing.unlisted;
    rf_listing_fini(&listing);
    rf_tree_destroy(tree);
    warm->elapsed_ns = rf_clock_now_ns(CLOCK_MONOTONIC) - start_ns;
    if (error)
        return rf_report_failure("cannot %s %s: %s", writer ? "export" : "warm", warm->paths.source,
                                 strerror(-error));
    return RF_EXIT_DONE;
}

void rf_warm_describe(const struct rf_warm *warm, struct rf_fields *fields)
{
    const struct rf_redactor *redactor = &warm->store.redactor;
    rf_fields_number(fields, "shard", warm->options->shard);
    rf_fields_number(fields, "shards", warm->options->shards);
    rf_fields_number(fields, "files", warm->warmth.files);
    rf_fields_number(fields, "bytes", warm->warmth.bytes);
    rf_fields_number(fields, "withheld", warm->warmth.withheld);
    rf_fields_number(fields, "failed", warm->warmth.failed);
    rf_fields_number(fields, "block_hits", redactor->content_hits);
    rf_fields_number(fields, "span_hits", redactor->span_hits);
    rf_fields_number(fields, "blocks_tagged", redactor->blocks_tagged);
    rf_fields_number(fields, "bytes_tagged", redactor->bytes_tagged);
    rf_fields_number(fields, "milliseconds", (uint64_t)(warm->elapsed_ns / (RF_SECOND_NS / 1000)));
}
