#include "tools/status.h"

#include "tools/fields.h"
#include "tools/report.h"

#include <unistd.h>

static void write_hash(struct rf_fields *fields, const char *name, const struct rf_hash *hash)
{
    char hex[2 * RF_HASH_BYTES + 1];
    for (size_t i = 0; i < RF_HASH_BYTES; i++)
        snprintf(hex + 2 * i, 3, "%02x", hash->bytes[i]);
    rf_fields_text(fields, name, hex);
}

static void write_setup(struct rf_fields *fields, const struct rf_status *status,
                        struct rf_tree *tree)
{
    const struct rf_engine *engine = status->setup->engine;
    rf_fields_number(fields, "pid", (uint64_t)getpid());
    rf_fields_number(
        fields, "uptime_seconds",
        (uint64_t)((rf_clock_now_ns(CLOCK_MONOTONIC) - status->start_ns) / RF_SECOND_NS));
    write_hash(fields, "model_identity", rf_engine_model_identity(engine));
    write_hash(fields, "view_identity", rf_engine_view_identity(engine));
    rf_fields_number(fields, "epoch", tree->config.epoch.number);
    rf_fields_text(fields, "style", rf_style_name(rf_engine_style(engine)));
    rf_fields_text(fields, "tier", status->setup->tier->name);
    rf_fields_text(fields, "device", rf_device_name(status->setup->device));
    rf_fields_number(fields, "device_pieces", rf_device_pieces(status->setup->device));
    rf_fields_number(fields, "threads", tree->config.threads);
    rf_fields_text(fields, "io", rf_ring_backend_name(tree->workshop.rings.backend));
    rf_fields_flag(fields, "cache", tree->config.redactor->cache);
}

static void write_tagger(struct rf_fields *fields, const struct rf_consultant *consultant)
{
    if (!consultant)
        return;
    const struct rf_greeting *greeting = rf_consultant_greeting(consultant);
    struct rf_consultant_status status = rf_consultant_status(consultant);
    rf_fields_text(fields, "tagger", greeting->name);
    write_hash(fields, "tagger_identity", &greeting->identity);
    rf_fields_text(fields, "tagger_provider", status.provider->name);
    rf_fields_text(fields, "tagger_device", status.provider->details);
    rf_fields_number(fields, "tagger_bytes", status.bytes_tagged);
    rf_fields_number(fields, "tagger_restarts", status.restarts);
    rf_fields_number(fields, "tagger_failures", status.failures);
}

static void write_work(struct rf_fields *fields, struct rf_tree *tree)
{
    const struct rf_redactor *redactor = tree->config.redactor;
    uint64_t bytes = redactor->bytes_tagged, ns = redactor->tagging_ns;
    rf_fields_number(fields, "file_hits", tree->workshop.file_hits);
    rf_fields_number(fields, "block_hits", redactor->content_hits);
    rf_fields_number(fields, "span_hits", redactor->span_hits);
    rf_fields_number(fields, "blocks_tagged", redactor->blocks_tagged);
    rf_fields_number(fields, "bytes_tagged", bytes);
    rf_fields_number(fields, "bytes_tagged_per_second",
                     ns ? (uint64_t)((double)bytes * RF_SECOND_NS / (double)ns) : 0);
    rf_fields_number(fields, "bytes_read", tree->workshop.rings.bytes_read);
    rf_fields_number(fields, "bytes_served", tree->bytes_served);
}

static void write_withheld_file(void *context, const char *path, const char *reason)
{
    struct rf_fields *list = context;
    if (list->json) {
        fputs(list->begun ? ", {\"path\": " : "{\"path\": ", list->out);
        rf_report_json_string(path, list->out);
        fputs(", \"reason\": ", list->out);
        rf_report_json_string(reason, list->out);
        putc('}', list->out);
        list->begun = true;
    } else {
        rf_fields_text(list, "withheld", path);
        fprintf(list->out, ": %s", reason);
    }
}

void rf_status_write(void *context, struct rf_tree *tree, bool json, FILE *out)
{
    struct rf_fields fields = {.out = out, .json = json}, list = {out, json, !json};
    const struct rf_status *status = context;
    write_setup(&fields, status, tree);
    write_tagger(&fields, status->setup->consultant);
    write_work(&fields, tree);
    rf_fields_flag(&fields, "withheld_list_is_cut", tree->withheld.incomplete);
    if (json) {
        rf_fields_name(&fields, "withheld");
        putc('[', out);
    }
    rf_withheld_walk(&tree->withheld, (struct rf_withheld_visitor){write_withheld_file, &list});
    if (json)
        putc(']', out);
    rf_fields_end(&fields);
}
