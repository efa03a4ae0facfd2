/* The tagger that --tagger names: one process that all threads share, and that is restarted when
 * it fails. redactfs-tagger(7) says how. Safe from any thread; failures are logged. */
#ifndef RF_FS_CONSULTANT_H
#define RF_FS_CONSULTANT_H

#include "fs/dialogue.h"
#include "fs/patience.h"
#include "fs/probe.h"

#include <limits.h>

enum {
    RF_CONSULTANT_USUAL_SECONDS = 120
};

struct rf_consultant_config {
    const char *command;
    char directory[PATH_MAX]; /* where it runs; empty for here */
    int (*confine)(void);     /* as in struct rf_program */
    unsigned limit_seconds;
};

struct rf_consultant;

/* Before any thread is started. It has greeted, and has loaded no model yet. */
int rf_consultant_create(const struct rf_consultant_config *config,
                         struct rf_consultant **consultant);
void rf_consultant_destroy(struct rf_consultant *consultant);

/* The first process's. */
const struct rf_greeting *rf_consultant_greeting(const struct rf_consultant *consultant);

/* For these two, which come before threads, `provider` is of that greeting; NULL is the processor.
 */

/* One try at one batch, with no fallback and no log. An empty batch only loads the model. */
int rf_consultant_attempt(struct rf_consultant *consultant, const struct rf_provider *provider,
                          struct rf_snippet *snippets, size_t count, const char **problem);

/* Loads the model for good. The provider serves for as long as its admission holds. */
int rf_consultant_engage(struct rf_consultant *consultant, const struct rf_provider *provider,
                         const struct rf_admission *admission);

/* For the engine, once engaged. It fails with -EIO. */
const struct rf_second_look *rf_consultant_look(const struct rf_consultant *consultant);

/* Both take NULL. Once the patience is over, or after the second call, the work under way and all
 * to come fails, so that nobody waits for it. The patience is not asked after that call. */
void rf_consultant_heed(struct rf_consultant *consultant, struct rf_patience patience);
void rf_consultant_cancel(struct rf_consultant *consultant);

struct rf_consultant_status {
    const struct rf_provider *provider;
    uint64_t bytes_tagged, restarts, failures; /* the last counts batches that were given up */
};

/* Does not wait for the tagger. */
struct rf_consultant_status rf_consultant_status(const struct rf_consultant *consultant);

#endif
