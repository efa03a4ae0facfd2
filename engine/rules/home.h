/* Logins in paths: home directories, and the pages of a site's users. */
#ifndef RF_ENGINE_RULES_HOME_H
#define RF_ENGINE_RULES_HOME_H

#include "engine/rules/scan.h"

/* Finds the login after a word such as "home" in a path. */
void rf_find_home(struct rf_scan *scan, const struct rf_term *word);

/* Finds the login after the tilde at `sign`. */
void rf_find_tilde_home(struct rf_scan *scan, const char *sign);

#endif
