/* Applies a policy's globs to the entries of a tree. A file that is hidden under one of its names
 * is hidden under all, which only a walk of the tree can tell. That walk is made for files with
 * several links alone, and only if the policy hides something. Safe from any thread. */
#ifndef RF_FS_GATE_H
#define RF_FS_GATE_H

#include "engine/policy/policy.h"

#include <sys/stat.h>

struct rf_gate;

/* Both outlive the gate; `policy` may be NULL. */
int rf_gate_create(const struct rf_policy *policy, const char *root, struct rf_gate **gate);
void rf_gate_destroy(struct rf_gate *gate);

/* `path` starts with the root as it was given. Only a regular file can be passed or untagged. */
int rf_gate_decide(struct rf_gate *gate, const char *path, const struct stat *status,
                   enum rf_action *action);

/* For what the user names, outside any tree; only a regular file is hidden, passed or untagged. */
enum rf_action rf_gate_decide_named(const struct rf_policy *policy, const char *path);

#endif
