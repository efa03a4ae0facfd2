/* Which field the words of a key name. */
#ifndef RF_ENGINE_RULES_LABEL_KEY_H
#define RF_ENGINE_RULES_LABEL_KEY_H

#include "engine/rules/label.h"

enum {
    RF_MAX_NAME_BYTES = 128 /* of a longer key, the end counts */
};

/* The label that a whole key or column name makes, with no value yet. `key` is folded. */
struct rf_label rf_label_of_key(const char *key, const char *end);

/* The same for a key as it is written. `folded` must outlive the label. */
struct rf_label rf_label_of_name(const char *key, size_t size, char folded[RF_MAX_NAME_BYTES + 1]);

/* Gives a field to a word that ends in the name of one (PGPASSWORD). */
void rf_label_split_compound(struct rf_term *word);

/* What `head` names after the word `previous`, which is NULL if it is the first of its key. */
enum rf_field rf_field_after(const struct rf_term *head, const struct rf_term *previous);

/* Past the words that may follow a key's head without changing what it names. */
const char *rf_skip_key_tail(const char *at, struct rf_label *label);

/* Past a remark in brackets, such as "(mobile)" or "[0]". */
const char *rf_skip_aside(const char *at);

#endif
