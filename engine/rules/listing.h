/* Logins that only their place shows, in a well-known log message or a program's listing. */
#ifndef RF_ENGINE_RULES_LISTING_H
#define RF_ENGINE_RULES_LISTING_H

#include "engine/rules/scan.h"

/* Finds a login that a log's layout puts next to `word`: "ann : TTY=pts/0", "by ann(uid=0)". */
void rf_find_login_beside_word(struct rf_scan *scan, const struct rf_term *word);

/* Finds the login after `word` in "FAILED LOGIN (1) on 'tty1' FOR 'ann'", "LOGIN ON tty1 BY ann".
 */
void rf_find_console_login(struct rf_scan *scan, const struct rf_term *word);

/* Finds the login after the backslash at `sign` in "CORP\ann". */
void rf_find_domain_login(struct rf_scan *scan, const char *sign);

/* Finds the login in a line of /etc/passwd, /etc/group, sudoers, ps or ls -l. */
void rf_find_listed_login(struct rf_scan *scan);

/* Finds the login that a web server or a VPN logs beside a client's address. */
void rf_find_login_beside_address(struct rf_scan *scan, const char *address,
                                  const char *address_end);

/* A mail server's from=<ann> or to=<ann>, given the "<". */
void rf_find_local_recipient(struct rf_scan *scan, const char *sign);

#endif
