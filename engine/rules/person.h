/* Names that a key or label announces. Those in free text are the model's. */
#ifndef RF_ENGINE_RULES_PERSON_H
#define RF_ENGINE_RULES_PERSON_H

#include "engine/rules/label.h"

/* Hides the label's value if it is a name of at least `fewest_words` in capitals, and no company's.
 */
bool rf_take_name(struct rf_scan *scan, const struct rf_label *label, size_t fewest_words);

void rf_take_labelled_name(struct rf_scan *scan, const struct rf_label *label);

/* Whether a key that begins with `word` shows its record to be a person's. */
bool rf_is_personal_key(const struct rf_term *word);

/* Finds the name in "Ann Lee <ann@example.org>", given the start of the address. */
void rf_find_name_before(struct rf_scan *scan, const char *address);

/* Finds the owner in a host name such as Anns-MacBook, given its dash. */
void rf_find_device_owner(struct rf_scan *scan, const char *dash);

/* Finds the name in kanji before a Japanese honorific. */
void rf_find_honoured_name(struct rf_scan *scan, const char *honorific);

#endif
