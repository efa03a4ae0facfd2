#include "fs/home.h"
#include "kernels/dispatch.h"
#include "tools/command.h"
#include "tools/fields.h"
#include "tools/setup.h"
#include "tools/trial.h"
#include "tools/tuning.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

enum {
    ROUNDS = 3,
    EVERY_COUNT_UP_TO = 8,
    CANDIDATES_MAX = 128, /* 8 tiers by 16 thread counts */
};

/* What beats the default by less may be noise. */
static const double CLEAR_LEAD = 1.05;

struct candidate {
    struct rf_tuning tuning;
    double bytes_per_second;
};

struct field {
    struct candidate candidates[CANDIDATES_MAX];
    size_t count;
};

/* Beyond a few: powers of two, half of all (often one thread a core), and all. */
static bool is_worth_trying(unsigned threads, unsigned processors)
{
    return threads <= EVERY_COUNT_UP_TO || powerof2(threads) || threads == processors / 2 ||
           threads == processors;
}

static void list_candidates(struct field *field, unsigned processors)
{
    const struct rf_tier *tier;
    for (size_t i = 0; (tier = rf_dispatch_tier(i)); i++) {
        if (!rf_dispatch_usable(tier))
            continue;
        for (unsigned threads = 1; threads <= processors; threads++)
            if (is_worth_trying(threads, processors) && field->count < CANDIDATES_MAX)
                field->candidates[field->count++].tuning = (struct rf_tuning){tier, threads};
    }
}

static int time_candidate(struct candidate *candidate)
{
    const struct rf_options options = {
        .given = RF_FLAG_NO_MEMO,
        .kernel = candidate->tuning.tier->name,
        .style = RF_STYLE_LABEL,
        .device = RF_DEVICE_CPU,
    };
    struct rf_setup setup;
    int status = rf_setup_init(&setup, &options);
    if (status)
        return status;
    double rate;
    int error = rf_trial_run(setup.engine, candidate->tuning.threads, &rate);
    rf_setup_fini(&setup);
    if (error)
        return rf_report_failure("cannot run a trial: %s", strerror(-error));
    candidate->bytes_per_second = fmax(candidate->bytes_per_second, rate);
    return RF_EXIT_DONE;
}

static const struct rf_tuning *find_winner(const struct field *field, unsigned processors)
{
    const struct rf_tier *usual = NULL;
    rf_dispatch_select(NULL, &usual);
    const struct rf_tuning *winner = NULL;
    double best = -1;
    for (size_t i = 0; i < field->count; i++) {
        const struct rf_tuning *tuning = &field->candidates[i].tuning;
        bool is_default = tuning->tier == usual && tuning->threads == processors;
        double merit = field->candidates[i].bytes_per_second * (is_default ? CLEAR_LEAD : 1);
        if (merit > best) {
            best = merit;
            winner = tuning;
        }
    }
    return winner;
}

static void show(const struct field *field, const struct rf_tuning *winner, const char *path,
                 bool json)
{
    struct rf_fields fields = {.out = stdout, .json = json};
    rf_fields_text(&fields, "kernel", winner->tier->name);
    rf_fields_number(&fields, "threads", winner->threads);
    rf_fields_text(&fields, "file", path);
    rf_fields_name(&fields, "trials");
    fputs(json ? "[" : "threads     MB/s", stdout);
    for (size_t i = 0; i < field->count; i++) {
        const struct rf_tuning *tuning = &field->candidates[i].tuning;
        double rate = field->candidates[i].bytes_per_second;
        if (json)
            printf("%s{\"kernel\": \"%s\", \"threads\": %u, \"bytes_per_second\": %.0f}",
                   i ? ", " : "", tuning->tier->name, tuning->threads, rate);
        else
            printf("\n  %-22s%7u %8.2f", tuning->tier->name, tuning->threads, rate / 1e6);
    }
    fputs(json ? "]" : "", stdout);
    rf_fields_end(&fields);
}

static int run(const struct rf_options *options)
{
    char path[PATH_MAX];
    if (rf_home_path(RF_HOME_TUNING, path) != 0)
        return rf_report_failure("no place to keep the result: set HOME or XDG_STATE_HOME");
    struct field field = {0};
    list_candidates(&field, options->processors);
    /* Whole rounds, so that a busy moment does not fall on one candidate alone. */
    for (size_t round = 0; round < ROUNDS; round++)
        for (size_t i = 0; i < field.count; i++)
            if (time_candidate(&field.candidates[i]))
                return RF_EXIT_FAILED;
    const struct rf_tuning *winner = find_winner(&field, options->processors);
    int error = rf_tuning_save(path, options->processors, winner);
    if (error)
        return rf_report_failure("cannot write %s: %s", path, strerror(-error));
    show(&field, winner, path, options->given & RF_FLAG_JSON);
    return RF_EXIT_DONE;
}

const struct rf_command rf_command_tune = {
    .name = "tune",
    .operands = "",
    .summary = "Time each kernel tier and thread count, and use the fastest from now on",
    .flags = RF_FLAG_JSON,
    .run = run,
};
