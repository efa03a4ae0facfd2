#include "fs/audition.h"

#include "engine/merge.h"
#include "fs/log.h"
#include "fs/span_list.h"

#include <errno.h>
#include <string.h>

enum {
    LAST_LINE_BYTES = 1 << 10 /* by which a text of the probe may pass the size that was asked */
};

struct stage {
    const struct rf_audition *audition;
    struct rf_consultant *reference; /* started when it is first needed */
    const struct rf_provider *provider;
    const char *problem; /* why the last probe gave no verdict */
    struct rf_snippet snippet;
};

static int attempt(struct stage *stage, bool on_device, size_t count)
{
    struct rf_consultant *consultant = on_device ? stage->audition->consultant : stage->reference;
    return rf_consultant_attempt(consultant, on_device ? stage->provider : NULL, &stage->snippet,
                                 count, &stage->problem);
}

static int load(void *stage)
{
    return attempt(stage, true, 0);
}

static int prepare(void *context, const struct rf_buffer *text, uint64_t *size)
{
    struct stage *stage = context;
    stage->snippet.bytes = text->bytes;
    *size = stage->snippet.size = text->size;
    if (!stage->reference && rf_consultant_create(stage->audition->config, &stage->reference)) {
        stage->problem = "a second process, to compare it with, does not start";
        return -EIO;
    }
    return attempt(stage, false, 0);
}

static int label(void *context, bool on_device, struct rf_buffer *labels)
{
    struct stage *stage = context;
    int error = attempt(stage, on_device, 1);
    if (error)
        return error;
    rf_merge_overlaps(&stage->snippet.found);
    rf_span_list_write(&stage->snippet.found, labels);
    return 0;
}

static int probe(struct stage *stage, const struct rf_provider *provider, enum rf_probe_mode mode,
                 struct rf_admission *admission)
{
    const struct rf_greeting *greeting = rf_consultant_greeting(stage->audition->consultant);
    struct rf_candidate candidate = {
        .subject = {.model_identity = &greeting->identity,
                    .backend = provider->name,
                    .device = provider->details,
                    .driver = "", /* among the details */
                    .build = rf_greeting_find(greeting, RF_PROVIDER_CPU)->details},
        .batch_bytes = RF_SNIPPET_BYTES - LAST_LINE_BYTES,
        .context = stage,
        .load = load,
        .prepare = prepare,
        .label = label,
    };
    stage->provider = provider;
    stage->problem = NULL;
    int error = rf_probe_run(&candidate, mode, admission);
    if (error && !stage->problem)
        stage->problem = strerror(-error);
    return error;
}

static enum rf_probe_mode mode_for(const struct rf_audition *audition, const char *name)
{
    return strcmp(name, audition->named) == 0 ? RF_PROBE_NAMED
           : audition->show                   ? RF_PROBE_AFRESH
                                              : RF_PROBE_AUTO;
}

/* Returns whether it is the one to use. */
static bool hear(struct stage *stage, const struct rf_provider *provider, bool is_needed,
                 struct rf_admission *admission)
{
    const struct rf_audition *audition = stage->audition;
    int error = probe(stage, provider, mode_for(audition, provider->name), admission);
    enum rf_outcome outcome = admission->verdict.outcome;
    struct rf_audition_result result = {.provider = provider,
                                        .verdict = &admission->verdict,
                                        .used = admission->in_use && is_needed,
                                        .why = error ? stage->problem
                                               : admission->in_use && !is_needed
                                                   ? "an earlier provider is preferred"
                                                   : rf_outcome_meaning(outcome)};
    if (audition->show)
        audition->show(audition->context, &result);
    else if (error || outcome == RF_OUTCOME_WRONG)
        rf_log(LOG_WARNING, "the tagger's provider %s is not used: %s", provider->name, result.why);
    return result.used;
}

int rf_audition_run(const struct rf_audition *audition)
{
    const struct rf_greeting *greeting = rf_consultant_greeting(audition->consultant);
    size_t count = strcmp(audition->named, RF_PROVIDER_CPU) == 0 ? 0 : greeting->provider_count;
    struct stage stage = {.audition = audition};
    struct rf_admission admission = {0};
    const struct rf_provider *chosen = NULL;
    for (size_t i = 0; i < count && (!chosen || audition->show); i++) {
        const struct rf_provider *provider = &greeting->providers[i];
        struct rf_admission earned = {0};
        if (strcmp(provider->name, RF_PROVIDER_CPU) != 0 &&
            hear(&stage, provider, !chosen, &earned)) {
            chosen = provider;
            admission = earned;
        }
    }
    rf_consultant_destroy(stage.reference);
    rf_spans_fini(&stage.snippet.found);
    return rf_consultant_engage(audition->consultant, chosen, &admission);
}
