/* Dates of birth: any spelling of a date, once a cue has announced one. */
#ifndef RF_ENGINE_RULES_BIRTH_H
#define RF_ENGINE_RULES_BIRTH_H

#include "engine/rules/scan.h"

/* Claims the date at `at`, or returns false. */
bool rf_find_birth_date(struct rf_scan *scan, const char *at);

/* Spares the date after `event`, which has RF_SIGN_EVENT. */
void rf_spare_event_date(struct rf_scan *scan, const struct rf_term *event);

/* In a row without column names but with an e-mail address among the spans from `first` on, a
 * cell with a date of the last century is taken for one of birth. */
void rf_find_birth_cell(struct rf_scan *scan, size_t first);

#endif
