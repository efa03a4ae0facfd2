/* Secrets with a form of their own: providers' tokens, password hashes and private keys. */
#ifndef RF_ENGINE_RULES_TOKEN_H
#define RF_ENGINE_RULES_TOKEN_H

#include "engine/rules/scan.h"

/* Each claims what starts at `at`, or returns false. */
bool rf_find_token(struct rf_scan *scan, const char *at);
bool rf_find_shaped_token(struct rf_scan *scan, const char *at);
bool rf_find_password_hash(struct rf_scan *scan, const char *at);
bool rf_find_private_key(struct rf_scan *scan, const char *at);

/* Claims the body of a private key from `at` to its closing line or the end of the text. */
void rf_take_armoured(struct rf_scan *scan, const char *at);

/* Whether a folded key and its whole value are a private member of a JSON Web Key. */
bool rf_is_private_member(const char *key, const char *start, const char *end);

#endif
