#include "engine/identity.h"

#include "engine/buffer.h"
#include "engine/policy/policy.h"
#include "engine/second_look.h"

#include <errno.h>
#include <openssl/sha.h>
#include <string.h>

static void add_text(struct rf_buffer *parts, const char *text)
{
    rf_buffer_append(parts, text, strlen(text) + 1);
}

static bool digest(const struct rf_buffer *parts, struct rf_hash *hash)
{
    return !parts->failed && SHA256(parts->bytes, parts->size, hash->bytes);
}

int rf_identity_init(struct rf_identity *identity, const struct rf_engine_config *config)
{
    struct rf_buffer parts = {0};
    rf_buffer_append(&parts, rf_model_digest(config->model), RF_MODEL_DIGEST_BYTES);
    add_text(&parts, RF_DECODER_DIGEST);
    add_text(&parts, config->format ? config->format : "");
    for (enum rf_class kind = 0; kind < RF_CLASS_COUNT; kind++)
        add_text(&parts, rf_policy_kept(config->policy) & 1U << kind ? rf_class_name(kind) : "");
    if (config->second_look)
        rf_buffer_append(&parts, &config->second_look->identity, sizeof(struct rf_hash));
    bool made = digest(&parts, &identity->model);

    uint8_t style = config->style;
    add_text(&parts, RF_RULES_DIGEST);
    add_text(&parts, config->packing ? config->packing : "");
    rf_buffer_append(&parts, &style, sizeof style);
    struct rf_hash policy = rf_policy_digest(config->policy);
    rf_buffer_append(&parts, &policy, sizeof policy);
    if (style == RF_STYLE_PSEUDONYM)
        rf_buffer_append(&parts, &config->pseudonym_key, sizeof config->pseudonym_key);
    made = made && digest(&parts, &identity->view);

    rf_buffer_fini(&parts);
    return made ? 0 : -ENOMEM;
}
