#include "engine/engine.h"

#include "engine/internal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    enum rf_format format;
} formats[] = {
    {"text", RF_FORMAT_TEXT}, {"log", RF_FORMAT_LOG},    {"keyvalue", RF_FORMAT_TEXT},
    {"jsonl", RF_FORMAT_LOG}, {"json", RF_FORMAT_JSON},  {"csv", RF_FORMAT_TABLE},
    {"tsv", RF_FORMAT_TABLE}, {"xml", RF_FORMAT_MARKUP}, {"html", RF_FORMAT_MARKUP},
    {"mail", RF_FORMAT_MAIL}, {"sql", RF_FORMAT_SQL},
};

const char *rf_engine_format_name(size_t index)
{
    return index < sizeof formats / sizeof *formats ? formats[index].name : NULL;
}

static int find_format(const char *name, enum rf_format *format)
{
    for (size_t i = 0; rf_engine_format_name(i); i++) {
        if (strcmp(name, formats[i].name) == 0) {
            *format = formats[i].format;
            return 0;
        }
    }
    return -EINVAL;
}

int rf_engine_create(const struct rf_engine_config *config, struct rf_engine **engine)
{
    struct rf_engine made = {.model = config->model,
                             .policy = config->policy,
                             .style = config->style,
                             .pseudonym_key = config->pseudonym_key,
                             .memo = config->memo,
                             .second_look = config->second_look};
    int error = config->format ? find_format(config->format, &made.format) : 0;
    if (!error)
        error = rf_identity_init(&made.identity, config);
    if (error)
        return error;
    *engine = malloc(2 * sizeof made);
    if (!*engine)
        return -ENOMEM;
    (*engine)[0] = made;
    made.second_look = NULL;
    (*engine)[1] = made;
    return 0;
}

void rf_engine_destroy(struct rf_engine *engine)
{
    free(engine);
}

const struct rf_model *rf_engine_model(const struct rf_engine *engine)
{
    return engine->model;
}

enum rf_style rf_engine_style(const struct rf_engine *engine)
{
    return engine->style;
}

const struct rf_policy *rf_engine_policy(const struct rf_engine *engine)
{
    return engine->policy;
}

const struct rf_engine *rf_engine_without_second_look(const struct rf_engine *engine)
{
    return engine->second_look ? engine + 1 : engine;
}

const struct rf_hash *rf_engine_model_identity(const struct rf_engine *engine)
{
    return &engine->identity.model;
}

const struct rf_hash *rf_engine_view_identity(const struct rf_engine *engine)
{
    return &engine->identity.view;
}

int rf_worker_create(const struct rf_engine *engine, struct rf_worker **worker)
{
    struct rf_worker *made = calloc(1, sizeof *made);
    if (!made)
        return -ENOMEM;
    int error = rf_tagger_create(engine->model, engine->memo, &made->tagger);
    if (!error)
        error =
            rf_findings_init(&made->findings, engine->policy,
                             engine->style == RF_STYLE_PSEUDONYM ? &engine->pseudonym_key : NULL);
    if (error) {
        rf_worker_destroy(made);
        return error;
    }
    *worker = made;
    return 0;
}

void rf_worker_destroy(struct rf_worker *worker)
{
    if (!worker)
        return;
    rf_tagger_destroy(worker->tagger);
    rf_layers_fini(&worker->context.layers);
    rf_sheet_fini(&worker->sheet);
    rf_buffer_fini(&worker->utf8);
    rf_findings_fini(&worker->findings);
    rf_spans_fini(&worker->second_spans);
    free(worker);
}

void rf_worker_share(struct rf_worker *worker, struct rf_memo *common)
{
    rf_tagger_share(worker->tagger, common);
}

struct rf_tagger_stats rf_worker_stats(const struct rf_worker *worker)
{
    return rf_tagger_stats(worker->tagger);
}
