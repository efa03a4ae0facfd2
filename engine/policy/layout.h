/* A policy's insides, shared by the code that builds it and the code that applies it. */
#ifndef RF_ENGINE_POLICY_LAYOUT_H
#define RF_ENGINE_POLICY_LAYOUT_H

#include "engine/policy/glob.h"
#include "engine/policy/patterns.h"
#include "engine/policy/phrases.h"
#include "engine/policy/policy.h"

enum {
    RF_GLOB_LISTS = RF_ACTION_UNTAGGED + 1 /* the last lists the paths that are tagged */
};

struct rf_policy {
    bool has_style;
    enum rf_style style;
    uint32_t kept;
    struct rf_phrases allowed, denied;
    struct rf_patterns patterns;
    struct rf_globs globs[RF_GLOB_LISTS];
    struct rf_policy_tagger tagger;
    struct rf_hash digest;
};

#endif
