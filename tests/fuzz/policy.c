/* A policy file, a NUL, and a document. The policy loads or has a problem with a line and a cause;
 * one that loads keeps the engine's promises, and decides the document as a path. */
#include "engine/policy/policy.h"
#include "tests/support/fuzz.h"
#include "tests/support/promises.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check_paths(const struct rf_policy *policy, const struct rf_buffer *document)
{
    char path[PATH_MAX] = "";
    memcpy(path, document->bytes, document->size < PATH_MAX ? document->size : PATH_MAX - 1);
    enum rf_action rooted = rf_policy_decide(policy, path, false);
    enum rf_action loose = rf_policy_decide_loose(policy, path);
    if ((rooted == RF_ACTION_HIDE && loose != rooted) ||
        (loose == RF_ACTION_PASS && loose != rooted))
        abort();
}

static void check_text(const struct rf_policy *policy, const struct rf_buffer *document)
{
    static struct rf_rig rig;
    if (!rig.model)
        rf_rig_init(&rig, RF_RIG_NOISY, RF_STYLE_MASK, NULL);
    enum rf_style style = rf_policy_style(policy, RF_STYLE_PSEUDONYM);
    rf_rig_configure(&rig, (struct rf_engine_config){.policy = policy, .style = style});
    const char *broken = rf_promises_check_rig(&rig, document, rf_skeleton_json);
    if (broken) {
        fprintf(stderr, "broken promise: %s\n", broken);
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *end = memchr(data, '\0', size);
    size_t policy_size = end ? (size_t)(end - data) : size;
    struct rf_policy *policy;
    struct rf_problem problem = {0};
    int error = rf_policy_create(data, policy_size, &policy, &problem);
    if (error && (error != -EINVAL || !problem.line || !*problem.cause))
        abort();
    if (error)
        return 0;
    struct rf_buffer document = {0};
    rf_buffer_append(&document, end ? end + 1 : data, end ? size - policy_size - 1 : size);
    check_paths(policy, &document);
    check_text(policy, &document);
    rf_buffer_fini(&document);
    rf_policy_destroy(policy);
    return 0;
}
