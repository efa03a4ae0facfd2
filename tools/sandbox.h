/* Gives up, for good, what a daemon does not need: see SANDBOX in redactfs-system(7).
 * Only the calling thread and those it starts later are bound, so call before there is another. */
#ifndef RF_TOOLS_SANDBOX_H
#define RF_TOOLS_SANDBOX_H

#include <stdbool.h>

struct rf_sandbox {
    const char *source;
    const char *cache; /* NULL without one */
    bool gpu;          /* a driver may be loaded later */
};

/* The process's memory holds the source's text. */
void rf_sandbox_forbid_core_dumps(void);

/* Goes without a layer that the kernel lacks, and logs that. */
int rf_sandbox_enter(const struct rf_sandbox *sandbox);

/* For a process that will run a user's program: no network, and root may only read more. */
int rf_sandbox_confine_guest(void);

#endif
