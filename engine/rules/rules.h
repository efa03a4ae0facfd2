/* Finds what has a form, in time linear in the input. Stateless, and safe from any thread. */
#ifndef RF_ENGINE_RULES_RULES_H
#define RF_ENGINE_RULES_RULES_H

#include "engine/passage.h"
#include "engine/span.h"

/* Appends spans within passage->own, as offsets into `text`, in any order; they may overlap.
 * `harmless` gets the forms that the model must not hide (a UUID, a timestamp, a system account).
 * They never override `found`. */
void rf_rules_scan(const uint8_t *text, const struct rf_passage *passage, struct rf_spans *found,
                   struct rf_spans *harmless);

/* The same for the passages of one text, taken in order. Two lines share the seam between them, so
 * *bare_seam, zero at first, keeps the start of the line whose upper seam is known to hold nothing.
 */
void rf_rules_scan_next(const uint8_t *text, const struct rf_passage *passage, uint32_t *bare_seam,
                        struct rf_spans *found, struct rf_spans *harmless);

/* The class of value that a key or column name announces, or RF_CLASS_NONE. */
enum rf_class rf_rules_key_class(const uint8_t *key, size_t size);

/* Whether a guess at a name or a login is only a missing value, a mask, a greeting or a common
 * word. */
bool rf_rules_name_nobody(const uint8_t *text, struct rf_span guess);

/* What the last part of a key, which ends with NUL, says about the record that holds it. */
enum rf_member {
    RF_MEMBER_OTHER,
    RF_MEMBER_NAME,
    RF_MEMBER_PERSONAL, /* such as an e-mail address or a date of birth */
};

enum rf_member rf_rules_member(const char *member);

#endif
