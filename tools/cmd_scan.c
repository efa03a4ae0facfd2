#include "fs/terminal.h"
#include "tools/batch.h"
#include "tools/command.h"
#include "tools/page_file.h"
#include "tools/scan_page.h"
#include "tools/scan_summary.h"
#include "tools/scan_walk.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROW_FLAGS = RF_FLAG_JSON | RF_FLAG_LINES | RF_FLAG_OFFSETS
};

struct scan {
    const struct rf_options *options;
    struct rf_scan_walk walk;
    struct rf_scan_text text;
    struct rf_tally tally;
};

static void start_row(const char *path, bool json)
{
    if (json) {
        fputs("{\"path\":", stdout);
        rf_report_json_string(path, stdout);
    } else {
        rf_terminal_put_text(path, stdout);
    }
}

static void show_offsets(const struct rf_filter_part *part, bool json)
{
    for (size_t i = 0; i < part->spans.count; i++) {
        const struct rf_span *span = &part->spans.items[i];
        start_row(part->name, json);
        printf(json ? ",\"start\":%" PRIu64 ",\"end\":%" PRIu64 ",\"class\":\"%s\""
                    : ":%" PRIu64 "-%" PRIu64 ": %s",
               part->offset + span->start, part->offset + span->end, rf_class_name(span->kind));
        if (part->codec)
            printf(json ? ",\"compressed\":\"%s\"" : " (offsets in the content of the %s data)",
                   part->codec->name);
        puts(json ? "}" : "");
    }
}

/* Reads a copy of `text`, so that the tally finds it unread. */
static void show_lines(const char *path, struct rf_scan_text text)
{
    for (struct rf_scan_value value; rf_scan_text_next(&text, &value);) {
        start_row(path, false);
        printf(":%" PRIu64 ": %s\n", value.line, rf_class_name(value.kind));
    }
}

static void show_rows(const struct scan *scan, const struct rf_filter_part *part)
{
    bool json = scan->options->given & RF_FLAG_JSON;
    if (part->withheld) {
        start_row(part->name, json);
        printf(json ? ",\"withheld\":\"%s\"}\n" : ": withheld: %s\n", part->withheld);
    } else if (scan->options->given & RF_FLAG_LINES) {
        show_lines(part->name, scan->text);
    } else {
        show_offsets(part, json);
    }
}

static int feed(void *context, struct rf_filter *filter, const struct rf_policy *policy,
                const char *path)
{
    return rf_scan_walk_feed(&((struct scan *)context)->walk, filter, policy, path);
}

static void count_passed(void *context)
{
    ((struct scan *)context)->walk.passed++;
}

static int take(void *context, const struct rf_filter_part *part)
{
    struct scan *scan = context;
    int error = part->error ? 0 : rf_scan_text_load(&scan->text, part);
    if (!error && !part->error && scan->options->given & ROW_FLAGS)
        show_rows(scan, part);
    return error ? error : rf_tally_add(&scan->tally, part, &scan->text);
}

static int save_page(const struct scan *scan, const struct rf_store *store)
{
    char *page = NULL;
    size_t size = 0;
    struct rf_names *names = NULL;
    FILE *out = open_memstream(&page, &size);
    const struct rf_engine *engine = rf_engine_without_second_look(store->redactor.engine);
    int error = out ? rf_names_create(engine, &store->key.marks, &names) : -ENOMEM;
    if (!error)
        error = rf_scan_page_write(&scan->tally, scan->options, names, out);
    if (out && (ferror(out) | fclose(out) || !page))
        error = -ENOMEM;
    rf_names_destroy(names);
    int status = error ? rf_report_failure("cannot make the page: %s", strerror(-error))
                       : rf_page_file_save(scan->options->html, page, size);
    free(page);
    return status;
}

static bool has_page_on_output(const struct rf_options *options)
{
    return options->html && strcmp(options->html, "-") == 0;
}

static int finish(void *context, const struct rf_store *store)
{
    struct scan *scan = context;
    const struct rf_options *options = scan->options;
    rf_tally_close(&scan->tally);
    scan->tally.passed = scan->walk.passed;
    bool checks = options->given & RF_FLAG_CHECK;
    bool found = scan->tally.values || scan->tally.withheld.files;
    int status = options->html ? save_page(scan, store) : RF_EXIT_DONE;
    if (!(options->given & ROW_FLAGS) && !has_page_on_output(options) && (found || !checks))
        rf_scan_summary_write(&scan->tally, stdout);
    return checks && found ? RF_EXIT_FAILED : status;
}

/* A page has no line of an earlier page, nor of the key and the policy, which a view leaves out. */
static void prepare_page(struct scan *scan)
{
    const struct rf_options *options = scan->options;
    struct rf_store places;
    rf_store_locate(&places, options);
    const char *paths[RF_PRIVATE_MAX] = {options->html, places.key_path, options->policy};
    rf_private_init(&scan->walk.skipped, paths);
    scan->tally.excerpt_quota = RF_TALLY_EXCERPTS;
}

static int run(const struct rf_options *options)
{
    if (__builtin_popcountll(options->given & ROW_FLAGS) + has_page_on_output(options) > 1)
        return rf_report_usage("give only one of --json, --lines, --offsets and --html -");
    int status = options->html ? rf_page_file_check(options) : RF_EXIT_DONE;
    if (status)
        return status;

    struct scan scan = {.options = options};
    if (options->html)
        prepare_page(&scan);
    struct rf_batch batch = {
        .wants_spans = true,
        .wants_key = options->html != NULL,
        .shows_stats = options->given & RF_FLAG_STATS,
        .context = &scan,
        .feed = feed,
        .skip_passed = count_passed,
        .take = take,
        .finish = finish,
    };
    struct rf_options masked = *options; /* whose offsets are the source's */
    masked.given |= RF_FLAG_STYLE;
    masked.style = RF_STYLE_MASK;
    status = rf_batch_run(&batch, &masked);
    rf_tally_fini(&scan.tally);
    rf_scan_text_fini(&scan.text);
    rf_private_fini(&scan.walk.skipped);
    return status;
}

const struct rf_command rf_command_scan = {
    .name = "scan",
    .operands = "PATH...",
    .summary = "Sum up what would be hidden, but never show the values",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .flags = RF_FLAGS_ENGINE | RF_FLAG_JSON | RF_FLAG_LINES | RF_FLAG_OFFSETS | RF_FLAG_HTML |
             RF_FLAG_CHECK | RF_FLAG_STATS,
    .run = run,
};
