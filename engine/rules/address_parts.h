/* The parts of a postal address, each read forwards from where it may start. */
#ifndef RF_ENGINE_RULES_ADDRESS_PARTS_H
#define RF_ENGINE_RULES_ADDRESS_PARTS_H

#include "engine/rules/scan.h"

enum {
    RF_MAX_PLACE_BYTES = 48, /* of one word */
    RF_MAX_STREET_WORDS = 6,
};

/* Folding leaves Cyrillic without capitals, so any foreign word counts. */
bool rf_is_capitalised(const char *at);

/* Past "12", "12b", "12-14" or "12/3", or NULL. */
const char *rf_skip_house_number(const char *at);

/* Past a postcode of any country, or NULL. */
const char *rf_skip_postcode(const char *at);

/* Past "Apt. 4B", "#12", "3º B" or "2nd floor", or NULL. */
const char *rf_skip_unit(const char *at);

/* Past the name of a town, region or country, or NULL. */
const char *rf_skip_place(const char *at);

/* Past the rest of an address whose street ends at `end`. */
const char *rf_skip_address_tail(const char *end);

/* Past the capitalised words and numbers of a street that a cue has announced, or `at`. */
const char *rf_skip_cued_street(const char *at);

/* Past "North Main Street", or NULL. */
const char *rf_skip_english_street(const char *at);

/* Past the name that follows a word such as "rue", or NULL. */
const char *rf_skip_street_name(const char *at, bool any_case);

#endif
