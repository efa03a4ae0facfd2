/* What may stand in a value's place without being one: placeholders, code and sentences. */
#ifndef RF_ENGINE_RULES_LOOKALIKE_H
#define RF_ENGINE_RULES_LOOKALIKE_H

#include "engine/rules/label.h"

/* Whether the text stands for a value that is not there: ${NAME}, <password>, ****, null. */
bool rf_is_placeholder(const char *start, const char *end);

/* Whether a word has an English ending that makes it a statement about a value, not a value. */
bool rf_is_inflected(const char *start, const char *end);

/* Whether an unquoted value that ends at `end` is a variable or call in source code. */
bool rf_is_expression(const struct rf_scan *scan, const struct rf_label *label, const char *end);

/* Whether the word after "key: " is the first of a description or message. */
bool rf_begins_sentence(const struct rf_label *label, const char *end);

/* Whether several words make a prompt or a message, and not a passphrase. */
bool rf_is_message(const char *start, const char *end);

/* Whether the text is the path or link of a file, which may hold a secret but is none. */
bool rf_is_path(const char *start, const char *end);

/* Whether the text is how a program prints an object: Token{a64f992, [Credential(user=x),
 * android.os.Binder@2bd79ce */
bool rf_describes_object(const char *start, const char *end);

/* Past <your password>, ${NAME}, {{ name }} or a reference such as "!secret name"; or NULL. */
const char *rf_skip_template(const char *at, const char *limit);

/* The end of as much of a value as is read to judge it. */
const char *rf_judged_end(const char *start, const char *end);

#endif
