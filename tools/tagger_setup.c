#include "tools/tagger_setup.h"

#include "engine/policy/policy.h"
#include "tools/report.h"
#include "tools/sandbox.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Whoever can write the file could run a program as us. */
static const char *why_unsafe(const struct stat *file)
{
    if (file->st_uid != geteuid() && file->st_uid != 0)
        return "it is another user's";
    return file->st_mode & (S_IWGRP | S_IWOTH) ? "others can write to it" : NULL;
}

/* So a relative command never depends on where redactfs is run. A pipe has no directory. */
static void enter_directory_of(const char *policy, const struct stat *file,
                               struct rf_consultant_config *config)
{
    if (S_ISREG(file->st_mode) && realpath(policy, config->directory))
        strrchr(config->directory, '/')[1] = '\0';
    else
        *config->directory = '\0';
}

int rf_tagger_setup_choose(const struct rf_options *options, const struct rf_policy *policy,
                           const struct stat *policy_file, struct rf_consultant_config *config)
{
    struct rf_policy_tagger named = rf_policy_tagger(policy);
    *config = (struct rf_consultant_config){
        .command = options->tagger ? options->tagger : named.command,
        .confine = rf_sandbox_confine_guest,
        .limit_seconds = options->tagger_seconds ? options->tagger_seconds
                         : named.limit_seconds   ? named.limit_seconds
                                                 : RF_CONSULTANT_USUAL_SECONDS};
    if (!config->command && named.is_wanted)
        return rf_report_failure("the policy %s asks for a tagger: give it a command, or --tagger",
                                 options->policy);
    if (!config->command && options->tagger_seconds)
        return rf_report_usage("--tagger-timeout needs a tagger");
    if (!config->command || options->tagger)
        return RF_EXIT_DONE;
    if (why_unsafe(policy_file))
        return rf_report_failure("will not run the tagger that the policy %s names: %s",
                                 options->policy, why_unsafe(policy_file));
    enter_directory_of(options->policy, policy_file, config);
    return RF_EXIT_DONE;
}
