#include "engine/hmac.h"

#include <errno.h>
#include <openssl/core_names.h>

EVP_MAC_CTX *rf_hmac_create(const struct rf_hash *key)
{
    OSSL_PARAM digest[] = {OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, "SHA256", 0),
                           OSSL_PARAM_END};
    EVP_MAC *method = EVP_MAC_fetch(NULL, "HMAC", NULL);
    EVP_MAC_CTX *hmac = method ? EVP_MAC_CTX_new(method) : NULL;
    EVP_MAC_free(method);
    if (!hmac || EVP_MAC_init(hmac, key->bytes, sizeof key->bytes, digest))
        return hmac;
    EVP_MAC_CTX_free(hmac);
    return NULL;
}

int rf_hmac_run(EVP_MAC_CTX *hmac, const void *bytes, size_t size, struct rf_hash *hash)
{
    return EVP_MAC_init(hmac, NULL, 0, NULL) && EVP_MAC_update(hmac, bytes, size) &&
                   EVP_MAC_final(hmac, hash->bytes, NULL, sizeof hash->bytes)
               ? 0
               : -ENOMEM;
}
