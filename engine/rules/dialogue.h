/* Credentials in the commands of text protocols, as logs, traces and consoles show them. */
#ifndef RF_ENGINE_RULES_DIALOGUE_H
#define RF_ENGINE_RULES_DIALOGUE_H

#include "engine/rules/scan.h"

/* Reads the command if `word` is AUTH, PASS or LOGIN, or begins a user's entry in a Redis ACL. */
void rf_read_dialogue(struct rf_scan *scan, const struct rf_term *word);

#endif
