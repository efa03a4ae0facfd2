#include "fs/verdict.h"

#include "fs/home.h"
#include "fs/key.h"

#include <inttypes.h>
#include <openssl/crypto.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HEADING "redactfs-verdict 1\n"

enum {
    FILE_BYTES = 512
};

static const char *const outcomes[] = {
    [RF_OUTCOME_NONE] = "none", [RF_OUTCOME_WRONG] = "wrong", [RF_OUTCOME_RIGHT] = "right",
    [RF_OUTCOME_SLOW] = "slow", [RF_OUTCOME_FAST] = "fast",
};

const char *rf_outcome_name(enum rf_outcome outcome)
{
    return outcomes[outcome];
}

const char *rf_outcome_meaning(enum rf_outcome outcome)
{
    static const char *const meanings[] = {
        [RF_OUTCOME_NONE] = "it was not tested",
        [RF_OUTCOME_WRONG] = "its labels differ from the CPU's",
        [RF_OUTCOME_RIGHT] = "it was named, and its labels equal the CPU's",
        [RF_OUTCOME_SLOW] =
            "its labels are right, but at no size is it 1.5 times as fast as the CPU",
        [RF_OUTCOME_FAST] = "its labels equal the CPU's, and it is at least 1.5 times as fast",
    };
    return meanings[outcome];
}

bool rf_timing_is_win(const struct rf_timing *timing)
{
    return timing->cpu_ns && 2 * timing->cpu_ns >= 3 * timing->device_ns;
}

bool rf_verdict_won_at(const struct rf_verdict *verdict, uint64_t size)
{
    const struct rf_timing *reached = NULL;
    for (size_t i = 0; i < RF_VERDICT_TIMINGS; i++) {
        const struct rf_timing *timing = &verdict->timings[i];
        /* A batch ends with a whole line, so even a full one falls a little short. */
        if (size >= timing->size - timing->size / 8 && (!reached || timing->size > reached->size))
            reached = timing;
    }
    return reached && rf_timing_is_win(reached);
}

int rf_verdict_name(const struct rf_verdict_subject *subject, struct rf_hash *name)
{
    const char *parts[] = {subject->backend, subject->device, subject->driver, subject->build};
    int error = 0;
    *name = *subject->model_identity;
    for (size_t i = 0; i < sizeof parts / sizeof *parts && !error; i++) {
        struct rf_hash so_far = *name;
        error = rf_key_hash(&so_far, parts[i], strlen(parts[i]), name);
    }
    return error;
}

static bool locate(const struct rf_hash *name, char path[PATH_MAX])
{
    char folder[PATH_MAX], hex[2 * RF_HASH_BYTES + 1];
    return !rf_home_path(RF_HOME_VERDICTS, folder) &&
           OPENSSL_buf2hexstr_ex(hex, sizeof hex, NULL, name->bytes, RF_HASH_BYTES, '\0') &&
           snprintf(path, PATH_MAX, "%s/%s", folder, hex) < PATH_MAX;
}

static void spell(const struct rf_verdict *verdict, char text[FILE_BYTES])
{
    text += sprintf(text, HEADING "%s\n", outcomes[verdict->outcome]);
    for (size_t i = 0; i < RF_VERDICT_TIMINGS; i++) {
        const struct rf_timing *timing = &verdict->timings[i];
        text += sprintf(text, "%" PRIu64 " %" PRIu64 " %" PRIu64 "\n", timing->size, timing->cpu_ns,
                        timing->device_ns);
    }
}

static struct rf_verdict parse(char *text)
{
    static const enum rf_outcome kept[] = {RF_OUTCOME_WRONG, RF_OUTCOME_SLOW, RF_OUTCOME_FAST};
    struct rf_verdict verdict = {0};
    char *next = text + strlen(HEADING);
    for (size_t i = 0; i < sizeof kept / sizeof *kept; i++)
        if (strncmp(next, outcomes[kept[i]], strlen(outcomes[kept[i]])) == 0)
            verdict.outcome = kept[i];
    next += strcspn(next, "\n");
    for (size_t i = 0; i < RF_VERDICT_TIMINGS; i++) {
        verdict.timings[i].size = strtoull(next, &next, 10);
        verdict.timings[i].cpu_ns = strtoull(next, &next, 10);
        verdict.timings[i].device_ns = strtoull(next, &next, 10);
    }
    return verdict;
}

bool rf_verdict_recall(const struct rf_hash *name, struct rf_verdict *verdict)
{
    char path[PATH_MAX], text[FILE_BYTES] = "", again[FILE_BYTES];
    if (!locate(name, path) || rf_home_read(path, text, sizeof text - 1) < 0)
        return false;
    /* What does not come out the same when written again is damaged, or of another version. */
    struct rf_verdict found = parse(text);
    spell(&found, again);
    if (!found.outcome || strcmp(text, again) != 0)
        return false;
    *verdict = found;
    return true;
}

void rf_verdict_keep(const struct rf_hash *name, const struct rf_verdict *verdict)
{
    char path[PATH_MAX], text[FILE_BYTES];
    spell(verdict, text);
    if (locate(name, path))
        rf_home_replace(path, text);
}
