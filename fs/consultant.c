#include "fs/consultant.h"

#include "engine/clock.h"
#include "fs/interview.h"
#include "fs/log.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wordexp.h>
#include <xxhash.h>

enum {
    /* The kernel repeats a read that fails, and blocks are queued ahead. Without a rest, each of
     * them would wait for two more starts, or two more time limits. */
    BATCH_REST_SECONDS = 1,
    FAILURES_BEFORE_REST = 3,
    FULL_REST_SECONDS = 5,
};

struct rf_consultant {
    struct rf_greeting greeting;
    struct rf_second_look look;
    const struct rf_provider *device;
    struct rf_admission admission;
    _Atomic uint64_t bytes_tagged, restarts, failures;

    pthread_mutex_t lock; /* over the rest; held for one batch */
    struct rf_interview interview;
    const struct rf_provider *loaded; /* by the process, if one runs */
    unsigned failures_in_a_row;
    uint64_t failed_batch;
    int64_t failed_ns;
};

static const struct rf_provider *processor(const struct rf_consultant *consultant)
{
    return rf_greeting_find(&consultant->greeting, RF_PROVIDER_CPU);
}

static const struct rf_provider *provider_in_use(const struct rf_consultant *consultant)
{
    return consultant->admission.in_use ? consultant->device : processor(consultant);
}

/* A provider was admitted with the device and the driver that it had then. */
static int check_greeting(struct rf_consultant *consultant, const struct rf_provider *provider)
{
    struct rf_dialogue *dialogue = &consultant->interview.dialogue;
    const struct rf_provider *offered = rf_greeting_find(&dialogue->greeting, provider->name);
    if (memcmp(&dialogue->greeting.identity, &consultant->greeting.identity, RF_HASH_BYTES) != 0)
        return rf_dialogue_fail(dialogue, "its identity is no longer the one that it started with");
    if (provider != processor(consultant) &&
        (!offered || strcmp(offered->details, provider->details) != 0))
        return rf_dialogue_fail(dialogue, "the device or its driver has changed");
    return 0;
}

static int prepare(struct rf_consultant *consultant, const struct rf_provider *provider)
{
    struct rf_interview *interview = &consultant->interview;
    int error = 0;
    if (!interview->running) {
        consultant->loaded = NULL;
        consultant->restarts++;
        error = rf_interview_begin(interview);
    }
    if (error || consultant->loaded == provider)
        return error;
    if ((error = check_greeting(consultant, provider)))
        rf_interview_end(interview);
    else if (!(error = rf_interview_use(interview, provider->name)))
        consultant->loaded = provider;
    return error;
}

static int attempt(struct rf_consultant *consultant, const struct rf_provider *provider,
                   struct rf_snippet *snippets, size_t count)
{
    int error = prepare(consultant, provider);
    return error || !count ? error : rf_interview_tag(&consultant->interview, snippets, count);
}

int rf_consultant_attempt(struct rf_consultant *consultant, const struct rf_provider *provider,
                          struct rf_snippet *snippets, size_t count, const char **problem)
{
    int error = attempt(consultant, provider ? provider : processor(consultant), snippets, count);
    if (error)
        *problem = consultant->interview.dialogue.problem;
    return error;
}

/* A device that fails is dropped for good, and the processor does its work. */
static int attempt_with_fallback(struct rf_consultant *consultant, struct rf_snippet *snippets,
                                 size_t count)
{
    const struct rf_provider *provider = provider_in_use(consultant);
    int error = attempt(consultant, provider, snippets, count);
    if (!error || error == -ECANCELED || provider == processor(consultant))
        return error;
    char name[RF_PROVIDER_NAME_BYTES + sizeof "tagger's "];
    snprintf(name, sizeof name, "tagger's %s", provider->name);
    rf_admission_drop(&consultant->admission, name, consultant->interview.dialogue.problem);
    return attempt(consultant, processor(consultant), snippets, count);
}

static bool is_resting(const struct rf_consultant *consultant, uint64_t batch)
{
    int64_t since_ns = rf_clock_now_ns(CLOCK_MONOTONIC) - consultant->failed_ns;
    if (consultant->failures_in_a_row >= FAILURES_BEFORE_REST)
        return since_ns < FULL_REST_SECONDS * RF_SECOND_NS;
    return consultant->failures && batch == consultant->failed_batch &&
           since_ns < BATCH_REST_SECONDS * RF_SECOND_NS;
}

static int tag_batch(struct rf_consultant *consultant, struct rf_snippet *snippets, size_t count)
{
    const char *problem = consultant->interview.dialogue.problem;
    uint64_t batch = 0;
    for (size_t i = 0; i < count; i++)
        batch = XXH3_64bits_withSeed(snippets[i].bytes, snippets[i].size, batch);
    if (consultant->interview.cancelled || is_resting(consultant, batch))
        return -EIO;
    int error = attempt_with_fallback(consultant, snippets, count);
    if (error && error != -ECANCELED) {
        rf_log(LOG_WARNING, "restarting the tagger: %s", problem);
        error = attempt(consultant, provider_in_use(consultant), snippets, count);
    }
    consultant->failures_in_a_row = error ? consultant->failures_in_a_row + 1 : 0;
    if (error && error != -ECANCELED) {
        rf_log(LOG_ERR, "the tagger failed again, so the read fails: %s", problem);
        if (consultant->failures_in_a_row == FAILURES_BEFORE_REST)
            rf_log(LOG_ERR, "while it keeps failing, the tagger is tried only every %d s",
                   FULL_REST_SECONDS);
        consultant->failures++;
        consultant->failed_batch = batch;
        consultant->failed_ns = rf_clock_now_ns(CLOCK_MONOTONIC);
    }
    return error ? -EIO : 0;
}

/* Batches are no larger than the largest snippet, so that one time limit suits them all. */
static int tag(void *context, struct rf_snippet *snippets, size_t count)
{
    struct rf_consultant *consultant = context;
    int error = 0;
    for (size_t first = 0, end; !error && first < count; first = end) {
        size_t size = snippets[first].size;
        for (end = first + 1; end < count && end - first < RF_DIALOGUE_TEXTS &&
                              size + snippets[end].size <= RF_SNIPPET_BYTES;)
            size += snippets[end++].size;
        pthread_mutex_lock(&consultant->lock);
        error = tag_batch(consultant, snippets + first, end - first);
        pthread_mutex_unlock(&consultant->lock);
        consultant->bytes_tagged += error ? 0 : size;
    }
    return error;
}

static int refuse(const char *cause)
{
    rf_log(LOG_ERR, "cannot use the tagger: %s", cause);
    return -EIO;
}

static int hire_keeper(const struct rf_consultant_config *config, struct rf_keeper *keeper)
{
    wordexp_t words = {0};
    int flaw = wordexp(config->command, &words, WRDE_NOCMD | WRDE_UNDEF);
    if (flaw == WRDE_BADVAL)
        return refuse("its command names a variable that is not set");
    if (flaw && flaw != WRDE_NOSPACE)
        return refuse("no shell runs its command: close each quote, and quote | & ; < > ( ) { } `");
    struct rf_program program = {words.we_wordv, config->directory, config->confine};
    int error = flaw ? -ENOMEM : !words.we_wordc ? -ENOENT : rf_keeper_init(keeper, &program);
    wordfree(&words);
    return error ? refuse(strerror(-error)) : 0;
}

int rf_consultant_create(const struct rf_consultant_config *config,
                         struct rf_consultant **consultant)
{
    struct rf_consultant *made = calloc(1, sizeof *made);
    if (!made)
        return refuse(strerror(ENOMEM));
    int error = hire_keeper(config, &made->interview.keeper);
    if (error) {
        free(made);
        return error;
    }
    pthread_mutex_init(&made->lock, NULL);
    made->interview.limit_seconds = config->limit_seconds;
    if (rf_interview_begin(&made->interview)) {
        error = refuse(made->interview.dialogue.problem);
        rf_consultant_destroy(made);
        return error;
    }
    made->greeting = made->interview.dialogue.greeting;
    made->look = (struct rf_second_look){made->greeting.identity, tag, made};
    *consultant = made;
    return 0;
}

void rf_consultant_destroy(struct rf_consultant *consultant)
{
    if (!consultant)
        return;
    rf_interview_end(&consultant->interview);
    rf_keeper_fini(&consultant->interview.keeper);
    pthread_mutex_destroy(&consultant->lock);
    free(consultant);
}

const struct rf_greeting *rf_consultant_greeting(const struct rf_consultant *consultant)
{
    return &consultant->greeting;
}

int rf_consultant_engage(struct rf_consultant *consultant, const struct rf_provider *provider,
                         const struct rf_admission *admission)
{
    consultant->device = provider;
    consultant->admission = *admission;
    int error = attempt_with_fallback(consultant, NULL, 0);
    consultant->restarts = 0;
    return error ? refuse(consultant->interview.dialogue.problem) : 0;
}

const struct rf_second_look *rf_consultant_look(const struct rf_consultant *consultant)
{
    return &consultant->look;
}

void rf_consultant_heed(struct rf_consultant *consultant, struct rf_patience patience)
{
    if (!consultant)
        return;
    pthread_mutex_lock(&consultant->lock);
    consultant->interview.patience = patience;
    pthread_mutex_unlock(&consultant->lock);
}

void rf_consultant_cancel(struct rf_consultant *consultant)
{
    if (consultant)
        consultant->interview.cancelled = true;
    rf_consultant_heed(consultant, (struct rf_patience){0});
}

struct rf_consultant_status rf_consultant_status(const struct rf_consultant *consultant)
{
    return (struct rf_consultant_status){provider_in_use(consultant), consultant->bytes_tagged,
                                         consultant->restarts, consultant->failures};
}
