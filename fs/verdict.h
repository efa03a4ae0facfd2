/* What the probe found of a device, and where that is kept. redactfs-gpu(7) has the format. */
#ifndef RF_FS_VERDICT_H
#define RF_FS_VERDICT_H

#include "engine/engine.h"

enum rf_outcome {
    RF_OUTCOME_NONE,
    RF_OUTCOME_WRONG, /* its labels are not the CPU's */
    RF_OUTCOME_RIGHT, /* and not timed */
    RF_OUTCOME_SLOW,
    RF_OUTCOME_FAST, /* at one size or more */
};

enum {
    RF_VERDICT_TIMINGS = 4 /* the three fixed texts, then a full batch */
};

struct rf_timing {
    uint64_t size, cpu_ns, device_ns;
};

struct rf_verdict {
    enum rf_outcome outcome;
    struct rf_timing timings[RF_VERDICT_TIMINGS];
};

/* A change in any of these asks for a new verdict. */
struct rf_verdict_subject {
    const struct rf_hash *model_identity;
    const char *backend, *device, *driver;
    const char *build; /* all else that decides it: the device's code, the CPU's tier */
};

/* A word, and a phrase that says what follows from it. */
const char *rf_outcome_name(enum rf_outcome outcome);
const char *rf_outcome_meaning(enum rf_outcome outcome);

/* Whether the device was at least 1.5 times as fast. */
bool rf_timing_is_win(const struct rf_timing *timing);

/* Goes by the largest timing that `size` reaches. */
bool rf_verdict_won_at(const struct rf_verdict *verdict, uint64_t size);

int rf_verdict_name(const struct rf_verdict_subject *subject, struct rf_hash *name);

/* A verdict that is damaged or cannot be kept only costs another probe. */
bool rf_verdict_recall(const struct rf_hash *name, struct rf_verdict *verdict);
void rf_verdict_keep(const struct rf_hash *name, const struct rf_verdict *verdict);

#endif
