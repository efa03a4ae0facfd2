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

#endif
