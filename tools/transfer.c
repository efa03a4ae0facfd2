#include "tools/transfer.h"

#include "fs/import.h"
#include "tools/report.h"
#include "tools/warm.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <unistd.h>

enum {
    SPAN_SHARE = 4 /* spans that fill more than this fraction of the cap give way to a view */
};

static const struct {
    const char *field, *notice;
} fates[RF_IMPORT_FATE_COUNT] = {
    [RF_IMPORT_STORED] = {"stored", NULL},
    [RF_IMPORT_KNOWN] = {"known", NULL},
    [RF_IMPORT_WIDENED] = {"widened", "a record hides more than this cache did; mount again, so "
                                      "that a running view does too"},
    [RF_IMPORT_FOREIGN] = {"foreign", "a record is of another model identity: another release, "
                                      "model, tagger, format or kept class"},
    [RF_IMPORT_UNMARKED] = {"unmarked", "a record has no valid mark: it was made with another "
                                        "key, or forged"},
    [RF_IMPORT_UNKNOWN] = {"other_version", "a record is in another release's format"},
    [RF_IMPORT_DAMAGED] = {"damaged", "the input is damaged, cut short, or no export"},
};

/* A key that is made now could match nothing. */
static int check_key_exists(const struct rf_options *options)
{
    struct rf_store store;
    rf_store_locate(&store, options);
    if (access(store.key_path, F_OK) && errno == ENOENT)
        return rf_report_failure("there is no key %s; both machines need the same key file, "
                                 "which --key names",
                                 store.key_path);
    return RF_EXIT_DONE;
}

/* Leaves nothing to release when it fails. */
static int open_store(struct rf_store *store, const struct rf_options *options)
{
    int status = rf_store_init(store, options, NULL, true);
    if (!status && !store->redactor.cache)
        status = rf_report_failure("cannot %s without a cache", options->operands[0]);
    return status;
}

/* The report goes on in `fields`, since the stream has standard output. */
static int end_export(struct rf_marks_writer *writer, bool whole, struct rf_fields *fields)
{
    int error = rf_marks_end(writer, whole);
    rf_fields_number(fields, "records", writer->blocks);
    rf_fields_number(fields, "bytes_written", writer->bytes);
    rf_fields_end(fields);
    if (error)
        return rf_report_failure("cannot write the export: %s", strerror(-error));
    return whole ? RF_EXIT_DONE : RF_EXIT_FAILED;
}

static int export_source(const struct rf_options *options, struct rf_fields *fields)
{
    struct rf_warm warm;
    int status = rf_warm_init(&warm, options, options->operands[1]);
    if (status)
        return status;
    if (warm.store.key_is_kept) {
        struct rf_marks_writer writer;
        rf_marks_begin(&writer, stdout, &warm.store.key.marks);
        bool whole = !rf_warm_run(&warm, &writer) && !warm.warmth.failed;
        rf_warm_describe(&warm, fields);
        status = end_export(&writer, whole, fields);
    } else {
        status = rf_report_failure("cannot export without a key; name one with --key");
    }
    rf_warm_fini(&warm);
    return status;
}

static int export_cache(const char *directory, const struct rf_options *options,
                        struct rf_fields *fields)
{
    if (!rf_cache_exists(directory))
        return rf_report_failure("there is no cache in %s; warm one, or name a source to export",
                                 directory);
    struct rf_store store;
    int status = check_key_exists(options);
    if (status || (status = open_store(&store, options)))
        return status;
    struct rf_marks_writer writer;
    struct rf_cache_cursor at = {0};
    int error = 0;
    rf_marks_begin(&writer, stdout, &store.key.marks);
    while (!writer.error && !(error = rf_cache_next_spans(store.redactor.cache, &at)))
        rf_marks_write(
            &writer, &(struct rf_marks_block){at.identity, at.hash, at.value.bytes, at.value.size});
    rf_buffer_fini(&at.value);
    rf_store_fini(&store);
    if (error && error != -ENOENT)
        rf_report_failure("cannot read the cache %s: %s", directory, strerror(-error));
    return end_export(&writer, error == -ENOENT, fields);
}

int rf_transfer_export(const char *directory, const struct rf_options *options)
{
    if (isatty(STDOUT_FILENO))
        return rf_report_usage("an export is binary; send it to a file or a pipe");
    signal(SIGPIPE, SIG_IGN);
    struct rf_fields fields = {.out = stderr, .json = options->given & RF_FLAG_JSON};
    return options->operand_count > 1 ? export_source(options, &fields)
                                      : export_cache(directory, options, &fields);
}

static void notice(enum rf_import_fate fate, uint64_t offset)
{
    if (fates[fate].notice)
        rf_report_failure("at byte %" PRIu64 ", %s", offset, fates[fate].notice);
}

static void show_import(const struct rf_import *import, const struct rf_options *options)
{
    struct rf_fields fields = {.out = stdout, .json = options->given & RF_FLAG_JSON};
    rf_fields_number(&fields, "whole_exports", import->whole_exports);
    rf_fields_number(&fields, "incomplete_exports", import->incomplete_exports);
    for (size_t fate = 0; fate < RF_IMPORT_FATE_COUNT; fate++)
        rf_fields_number(&fields, fates[fate].field, import->records[fate]);
    rf_fields_end(&fields);
    fflush(stdout);
}

static int judge_room(const struct rf_import *import)
{
    struct rf_cache_usage usage;
    if (rf_cache_usage(import->cache, &usage))
        return RF_EXIT_DONE;
    uint64_t held_bytes = usage.kinds[RF_CACHE_SPANS].bytes;
    if (usage.kinds[RF_CACHE_SPANS].entries < import->records[RF_IMPORT_STORED])
        return rf_report_failure("the import does not fit the cache's cap of %" PRIu64
                                 " bytes; run it again with a larger --cache-size",
                                 usage.limit_bytes);
    if (held_bytes > usage.limit_bytes / SPAN_SHARE)
        rf_report_failure("reading the view may evict some of the import; a --cache-size of "
                          "%" PRIu64 "M would keep it",
                          (SPAN_SHARE * held_bytes >> 20) + 1);
    return RF_EXIT_DONE;
}

/* Foreign records beside ours are no failure: a cache may hold those of an earlier release. */
static int judge_import(const struct rf_import *import)
{
    const uint64_t *records = import->records;
    int status = judge_room(import);
    if (import->incomplete_exports)
        status = rf_report_failure("an export is incomplete; what it lacks is redacted here, on "
                                   "first read");
    else if (import->foreign_exports)
        status = rf_report_failure("an export has nothing for this model identity; give both "
                                   "sides the same release and flags");
    else if (records[RF_IMPORT_UNMARKED] || records[RF_IMPORT_UNKNOWN] ||
             records[RF_IMPORT_DAMAGED])
        status = rf_report_failure("some input was refused; its blocks are redacted here, on "
                                   "first read");
    return status;
}

static int import_for(const struct rf_hash *identity, const struct rf_options *options)
{
    struct rf_store store;
    int status = open_store(&store, options);
    if (status)
        return status;
    struct rf_import import = {store.redactor.cache, *identity, .notice = notice};
    int error = rf_import_run(&import, stdin, &store.key.marks);
    show_import(&import, options);
    if (!error)
        status = judge_import(&import);
    else if (ferror(stdin))
        status = rf_report_failure("cannot read the input: %s", strerror(-error));
    else
        status = rf_report_failure("cannot import into the cache %s: %s", store.cache_path,
                                   strerror(-error));
    rf_store_fini(&store);
    return status;
}

int rf_transfer_import(const char *directory, const struct rf_options *options)
{
    (void)directory;
    if (isatty(STDIN_FILENO))
        return rf_report_usage("cache import reads an export from a file or a pipe");
    /* Wait for the sender: on the same machine, it may have the key to make first. */
    if (ungetc(getc(stdin), stdin) == EOF)
        return rf_report_failure("there is nothing to import: %s",
                                 ferror(stdin) ? strerror(errno) : "the input is empty");
    struct rf_setup setup;
    int status = check_key_exists(options);
    if (status || (status = rf_setup_identify(&setup, options)))
        return status;
    struct rf_hash identity = *rf_engine_model_identity(setup.engine);
    rf_setup_fini(&setup);
    return import_for(&identity, options);
}
