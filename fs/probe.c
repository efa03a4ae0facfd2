#include "fs/probe.h"

#include "engine/clock.h"
#include "fs/log.h"
#include "fs/probe_text.h"

#include <errno.h>
#include <string.h>

enum {
    TIMED_PASSES = 2
};

struct trial {
    const struct rf_candidate *candidate;
    struct rf_buffer text, expected, labels;
    bool wrong;
};

static int64_t now_ns(const struct rf_candidate *candidate)
{
    return candidate->now_ns ? candidate->now_ns() : rf_clock_now_ns(CLOCK_MONOTONIC);
}

static int run_pass(const struct rf_candidate *candidate, bool on_device, struct rf_buffer *labels,
                    uint64_t *elapsed_ns)
{
    rf_buffer_clear(labels);
    int64_t start_ns = now_ns(candidate);
    int error = candidate->label(candidate->context, on_device, labels);
    *elapsed_ns += (uint64_t)(now_ns(candidate) - start_ns);
    return error || !labels->failed ? error : -ENOMEM;
}

static bool are_equal(const struct rf_buffer *a, const struct rf_buffer *b)
{
    return a->size == b->size && (!a->size || memcmp(a->bytes, b->bytes, a->size) == 0);
}

/* The labels are compared in every pass, since a race need not show in the first. */
static int run_both(struct trial *trial, struct rf_timing *timing)
{
    int error = run_pass(trial->candidate, false, &trial->expected, &timing->cpu_ns);
    if (!error)
        error = run_pass(trial->candidate, true, &trial->labels, &timing->device_ns);
    trial->wrong |= !error && !are_equal(&trial->expected, &trial->labels);
    return error;
}

static int try_text(struct trial *trial, size_t bytes, int passes, struct rf_timing *timing)
{
    const struct rf_candidate *candidate = trial->candidate;
    struct rf_timing warm_up = {0};
    rf_buffer_clear(&trial->text);
    rf_probe_text_append(&trial->text, bytes);
    int error = trial->text.failed
                    ? -ENOMEM
                    : candidate->prepare(candidate->context, &trial->text, &timing->size);
    if (!error)
        error = run_both(trial, &warm_up);
    for (int pass = 0; pass < passes && !error && !trial->wrong; pass++)
        error = run_both(trial, timing);
    timing->cpu_ns /= TIMED_PASSES;
    timing->device_ns /= TIMED_PASSES;
    return error;
}

static int judge(const struct rf_candidate *candidate, bool timed, struct rf_verdict *verdict)
{
    const size_t bytes[RF_VERDICT_TIMINGS] = {RF_PROBE_TEXT_SHORT_BYTES, RF_PROBE_TEXT_MIDDLE_BYTES,
                                              RF_PROBE_TEXT_LONG_BYTES, candidate->batch_bytes};
    struct trial trial = {.candidate = candidate};
    bool won = false;
    int error = 0;
    *verdict = (struct rf_verdict){0};
    for (size_t i = 0; i < RF_VERDICT_TIMINGS && !error && !trial.wrong; i++) {
        error = try_text(&trial, bytes[i], timed ? TIMED_PASSES : 0, &verdict->timings[i]);
        won |= rf_timing_is_win(&verdict->timings[i]);
    }
    if (!error)
        verdict->outcome = trial.wrong ? RF_OUTCOME_WRONG
                           : !timed    ? RF_OUTCOME_RIGHT
                           : won       ? RF_OUTCOME_FAST
                                       : RF_OUTCOME_SLOW;
    rf_buffer_fini(&trial.text);
    rf_buffer_fini(&trial.expected);
    rf_buffer_fini(&trial.labels);
    return error;
}

static bool admits(const struct rf_verdict *verdict)
{
    return verdict->outcome == RF_OUTCOME_RIGHT || verdict->outcome == RF_OUTCOME_FAST;
}

int rf_probe_run(const struct rf_candidate *candidate, enum rf_probe_mode mode,
                 struct rf_admission *admission)
{
    struct rf_verdict *verdict = &admission->verdict;
    *verdict = (struct rf_verdict){0};
    int error = rf_verdict_name(&candidate->subject, &admission->name);
    bool recalled = !error && mode == RF_PROBE_AUTO && rf_verdict_recall(&admission->name, verdict);
    if (!error && (!recalled || admits(verdict)))
        error = candidate->load(candidate->context);
    if (!error && !recalled)
        error = judge(candidate, mode != RF_PROBE_NAMED, verdict);
    if (error)
        return error;
    /* Without timings, a verdict would tell the next `auto` nothing. */
    if (!recalled && verdict->outcome != RF_OUTCOME_RIGHT)
        rf_verdict_keep(&admission->name, verdict);
    admission->in_use = admits(verdict);
    return 0;
}

bool rf_admission_accepts(const struct rf_admission *admission, uint64_t size)
{
    return admission->in_use && (admission->verdict.outcome == RF_OUTCOME_RIGHT ||
                                 rf_verdict_won_at(&admission->verdict, size));
}

void rf_admission_drop(struct rf_admission *admission, const char *backend, const char *cause)
{
    if (atomic_exchange(&admission->in_use, false))
        rf_log(LOG_WARNING, "the %s device is dropped, and the CPU does its work: %s", backend,
               cause);
}

void rf_admission_condemn(struct rf_admission *admission, const char *backend)
{
    rf_verdict_keep(&admission->name, &(struct rf_verdict){.outcome = RF_OUTCOME_WRONG});
    rf_admission_drop(admission, backend, rf_outcome_meaning(RF_OUTCOME_WRONG));
}
