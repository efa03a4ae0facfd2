/* What the user wants kept, hidden or passed through; see redactfs-policy(5).
 * Immutable once made, so threads may share it. Where a function reads one, NULL is the policy
 * that says nothing. */
#ifndef RF_ENGINE_POLICY_POLICY_H
#define RF_ENGINE_POLICY_POLICY_H

#include "engine/engine.h"
#include "engine/policy/problem.h"

enum {
    RF_POLICY_MAX_BYTES = 16 << 20,
    RF_POLICY_MAX_PATTERNS = 256,
    RF_POLICY_MAX_GLOBS = 1024,
    RF_POLICY_MAX_TAGGER_SECONDS = 86400,
};

/* What becomes of a path. */
enum rf_action {
    RF_ACTION_REDACT,
    RF_ACTION_PASS, /* a regular file's bytes are shown as they are */
    RF_ACTION_HIDE,
    RF_ACTION_UNTAGGED, /* a regular file is redacted, but the tagger is for other paths */
};

static inline bool rf_action_redacts(enum rf_action action)
{
    return action == RF_ACTION_REDACT || action == RF_ACTION_UNTAGGED;
}

/* The engine that cuts the blocks of such a file. */
static inline const struct rf_engine *rf_engine_for(const struct rf_engine *engine,
                                                    enum rf_action action)
{
    return action == RF_ACTION_UNTAGGED ? rf_engine_without_second_look(engine) : engine;
}

/* `text` is the policy file. -EINVAL: `problem` says what is wrong with it. */
int rf_policy_create(const uint8_t *text, size_t size, struct rf_policy **policy,
                     struct rf_problem *problem);
void rf_policy_destroy(struct rf_policy *policy);

/* `usual` if it names none. */
enum rf_style rf_policy_style(const struct rf_policy *policy, enum rf_style usual);

/* A bit for each class that the rules and the model must leave alone. */
uint32_t rf_policy_kept(const struct rf_policy *policy);

/* Of the words, patterns and globs, in a canonical form. Zero if there are none. */
struct rf_hash rf_policy_digest(const struct rf_policy *policy);

/* `path` lies below the root of a tree, as in "a/b.log". */
enum rf_action rf_policy_decide(const struct rf_policy *policy, const char *path,
                                bool is_directory);

/* For a file whose tree is not known: any directory in `path` may be the root for a glob that
 * hides, redacts or tags, and only the first for one that passes. */
enum rf_action rf_policy_decide_loose(const struct rf_policy *policy, const char *path);

bool rf_policy_hides_paths(const struct rf_policy *policy);

/* Zero where it is silent. */
struct rf_policy_tagger {
    bool is_wanted;
    char *command; /* the policy's */
    unsigned limit_seconds;
};

struct rf_policy_tagger rf_policy_tagger(const struct rf_policy *policy);

/* Reads a whole number from 1 to RF_POLICY_MAX_TAGGER_SECONDS. */
bool rf_policy_read_seconds(const char *text, unsigned *seconds);

#endif
