/* Turns flags into a tier, a model, a policy, an engine and a device.
 * Functions report their own failure in one line, and return an exit status. */
#ifndef RF_TOOLS_SETUP_H
#define RF_TOOLS_SETUP_H

#include "tools/options.h"

struct rf_setup {
    const struct rf_tier *tier;
    void *model_file; /* NULL for the built-in model */
    struct rf_model *model;
    struct rf_policy *policy; /* NULL without one */
    struct rf_engine *engine;
    struct rf_device *device; /* NULL under --device cpu */
};

/* Starts no thread and loads no driver. Leaves nothing to release when it fails. */
int rf_setup_prepare(struct rf_setup *setup, const struct rf_options *options);

/* Loads and tests a device that the flags name. Do not fork afterwards. */
int rf_setup_start(struct rf_setup *setup, const struct rf_options *options);

/* Both. Leaves nothing to release when it fails. */
int rf_setup_init(struct rf_setup *setup, const struct rf_options *options);

void rf_setup_fini(struct rf_setup *setup);

#endif
