/* People's logins. */
#ifndef RF_ENGINE_RULES_LOGIN_H
#define RF_ENGINE_RULES_LOGIN_H

#include "engine/rules/label.h"

enum {
    RF_MAX_LOGIN_BYTES = 64
};

/* Hides a login, unless it is a system account, a placeholder or a number. True if it was hidden.
 */
bool rf_take_login(struct rf_scan *scan, const char *start, const char *end);

/* The end of the login at `at`, less punctuation. */
const char *rf_skip_login(const char *at);

void rf_take_labelled_login(struct rf_scan *scan, const struct rf_label *label);

/* Whether the text could be a login where nothing else says so: it is in small letters, and is made
 * of no word that the rules know. */
bool rf_is_unknown_login(const char *start, const char *end);

/* Hides the line's other mentions of the logins that the found spans from `first` on hold. */
void rf_find_repeated_logins(struct rf_scan *scan, size_t first);

#endif
