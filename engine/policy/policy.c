#include "engine/policy/layout.h"

#include <stdlib.h>

void rf_policy_destroy(struct rf_policy *policy)
{
    if (!policy)
        return;
    rf_phrases_fini(&policy->allowed);
    rf_phrases_fini(&policy->denied);
    rf_patterns_fini(&policy->patterns);
    for (size_t action = 0; action < RF_GLOB_LISTS; action++)
        rf_globs_fini(&policy->globs[action]);
    free(policy->tagger.command);
    free(policy);
}

enum rf_style rf_policy_style(const struct rf_policy *policy, enum rf_style usual)
{
    return policy && policy->has_style ? policy->style : usual;
}

uint32_t rf_policy_kept(const struct rf_policy *policy)
{
    return policy ? policy->kept : 0;
}

struct rf_hash rf_policy_digest(const struct rf_policy *policy)
{
    return policy ? policy->digest : (struct rf_hash){0};
}

/* The most hidden wins, so order does not matter; and only what shows more must match exactly. */
static enum rf_action decide(const struct rf_policy *policy, const char *path, unsigned flags)
{
    if (!policy)
        return RF_ACTION_REDACT;
    if (rf_globs_match(&policy->globs[RF_ACTION_HIDE], path, flags | RF_GLOB_ANY_CASE))
        return RF_ACTION_HIDE;
    bool passes = rf_globs_match(&policy->globs[RF_ACTION_PASS], path, flags & RF_GLOB_DIRECTORY) &&
                  !rf_globs_match(&policy->globs[RF_ACTION_REDACT], path, flags | RF_GLOB_ANY_CASE);
    if (passes)
        return RF_ACTION_PASS;
    const struct rf_globs *tagged = &policy->globs[RF_ACTION_UNTAGGED];
    return tagged->count && !rf_globs_match(tagged, path, flags | RF_GLOB_ANY_CASE)
               ? RF_ACTION_UNTAGGED
               : RF_ACTION_REDACT;
}

enum rf_action rf_policy_decide(const struct rf_policy *policy, const char *path, bool is_directory)
{
    return decide(policy, path, is_directory ? RF_GLOB_DIRECTORY : 0);
}

enum rf_action rf_policy_decide_loose(const struct rf_policy *policy, const char *path)
{
    return decide(policy, path, RF_GLOB_ANY_ROOT);
}

struct rf_policy_tagger rf_policy_tagger(const struct rf_policy *policy)
{
    return policy ? policy->tagger : (struct rf_policy_tagger){0};
}

bool rf_policy_read_seconds(const char *text, unsigned *seconds)
{
    char *end;
    long number = strtol(text, &end, 10);
    *seconds = (unsigned)number;
    return !*end && number >= 1 && number <= RF_POLICY_MAX_TAGGER_SECONDS;
}

bool rf_policy_hides_paths(const struct rf_policy *policy)
{
    return policy && policy->globs[RF_ACTION_HIDE].count;
}
