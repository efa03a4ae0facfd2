/* Passwords, keys, tokens and cookies that a label announces. */
#ifndef RF_ENGINE_RULES_SECRET_H
#define RF_ENGINE_RULES_SECRET_H

#include "engine/rules/label.h"

/* For the fields from RF_FIELD_PASSWORD to RF_FIELD_COOKIE. */
void rf_take_labelled_secret(struct rf_scan *scan, const struct rf_label *label);

#endif
