/* Which tagger the flags and the policy ask for. */
#ifndef RF_TOOLS_TAGGER_SETUP_H
#define RF_TOOLS_TAGGER_SETUP_H

#include "fs/consultant.h"
#include "tools/options.h"

#include <sys/stat.h>

/* Leaves config->command NULL if there is none. `policy_file` is of the file that was read.
 * Reports a failure, and returns an exit status. */
int rf_tagger_setup_choose(const struct rf_options *options, const struct rf_policy *policy,
                           const struct stat *policy_file, struct rf_consultant_config *config);

#endif
