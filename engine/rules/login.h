/* People's logins. */
#ifndef RF_ENGINE_RULES_LOGIN_H
#define RF_ENGINE_RULES_LOGIN_H

#include "engine/rules/label.h"

/* Hides a login, unless it is a system account, a placeholder or a number. True if it was hidden.
 */
bool rf_take_login(struct rf_scan *scan, const char *start, const char *end);

/* The end of the login at `at`, less punctuation. */
const char *rf_skip_login(const char *at);

void rf_take_labelled_login(struct rf_scan *scan, const struct rf_label *label);

/* Finds the login after a word such as "home" in a path. */
void rf_find_home(struct rf_scan *scan, const struct rf_term *word);

/* Finds the login after the tilde at `sign`. */
void rf_find_tilde_home(struct rf_scan *scan, const char *sign);

/* Finds a login that a log's layout puts before `word`: "ann : TTY=pts/0", "by ann(uid=0)". */
void rf_find_login_before(struct rf_scan *scan, const struct rf_term *word);

/* Finds the login after `word` in "FAILED LOGIN (1) on 'tty1' FOR 'ann'", "LOGIN ON tty1 BY ann".
 */
void rf_find_console_login(struct rf_scan *scan, const struct rf_term *word);

/* Finds the login after the backslash at `sign` in "CORP\ann". */
void rf_find_domain_login(struct rf_scan *scan, const char *sign);

/* Finds the login in a line of /etc/passwd, ps or ls -l. */
void rf_find_listed_login(struct rf_scan *scan);

/* Finds the login in a line of a web server's access log, given the end of the client's address. */
void rf_find_access_log_login(struct rf_scan *scan, const char *at);

#endif
