/* Turns flags into a tier, a model, a policy, a tagger, an engine and a device.
 * Functions report their own failure in one line, and return an exit status. */
#ifndef RF_TOOLS_SETUP_H
#define RF_TOOLS_SETUP_H

#include "fs/consultant.h"
#include "tools/options.h"

struct rf_setup {
    const struct rf_tier *tier;
    void *model_file; /* NULL for the built-in model */
    struct rf_model *model;
    struct rf_policy *policy; /* NULL without one */
    struct rf_consultant_config tagger;
    struct rf_consultant *consultant; /* NULL without a tagger */
    struct rf_engine *engine;
    struct rf_device *device; /* NULL under --device cpu */
};

/* Enough for the identities: a tagger has greeted, but has no model yet. Starts no thread and loads
 * no driver. Leaves nothing to release when it fails. */
int rf_setup_identify(struct rf_setup *setup, const struct rf_options *options);

/* Likewise, and the tagger is ready. It ends with this process, so a daemon forks first. */
int rf_setup_prepare(struct rf_setup *setup, const struct rf_options *options);

/* Loads and tests a device that the flags name. Do not fork afterwards. */
int rf_setup_start(struct rf_setup *setup, const struct rf_options *options);

/* The last two. Leaves nothing to release when it fails. */
int rf_setup_init(struct rf_setup *setup, const struct rf_options *options);

void rf_setup_fini(struct rf_setup *setup);

#endif
