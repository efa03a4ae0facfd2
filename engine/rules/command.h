/* Credentials on command lines. */
#ifndef RF_ENGINE_RULES_COMMAND_H
#define RF_ENGINE_RULES_COMMAND_H

#include "engine/rules/scan.h"

/* Reads the arguments after `word`, which names a program. */
void rf_read_command(struct rf_scan *scan, const struct rf_term *word);

/* Finds the password after the "<<<" at `sign`, if the command before it reads one. */
void rf_find_here_string(struct rf_scan *scan, const char *sign);

#endif
