/* HMAC-SHA-256 of many short texts under one key: setting up costs more than hashing them. For one
 * thread at a time. */
#ifndef RF_ENGINE_HMAC_H
#define RF_ENGINE_HMAC_H

#include "engine/engine.h"

#include <openssl/evp.h>

/* NULL for want of memory. EVP_MAC_CTX_free ends it. */
EVP_MAC_CTX *rf_hmac_create(const struct rf_hash *key);

int rf_hmac_run(EVP_MAC_CTX *hmac, const void *bytes, size_t size, struct rf_hash *hash);

#endif
