/* Puts a tagger's providers through the probe, against a second process of that tagger on the
 * processor: one process would have to load the model anew for each pass. Before threads. */
#ifndef RF_FS_AUDITION_H
#define RF_FS_AUDITION_H

#include "fs/consultant.h"

struct rf_audition_result {
    const struct rf_provider *provider;
    const struct rf_verdict *verdict;
    bool used;
    const char *why;
};

struct rf_audition {
    const struct rf_consultant_config *config;
    struct rf_consultant *consultant;
    const char *named; /* a provider of this name need not be fast; with "cpu", none is tried */
    /* If not NULL, all are tested afresh, and it is told of each. */
    void (*show)(void *context, const struct rf_audition_result *result);
    void *context;
};

/* Engages the consultant on the first provider that is admitted, or else on the processor. */
int rf_audition_run(const struct rf_audition *audition);

#endif
