/* The escapes that hide a value from a reader. Each function appends to `out`, and none
 * makes text longer. */
#ifndef RF_ENGINE_FORMATS_ESCAPE_H
#define RF_ENGINE_FORMATS_ESCAPE_H

#include "engine/formats/layer.h"

/* The inside of a string, in which a backslash escapes if `backslashes`, and `doubled`, unless it
 * is 0, stands for itself when written twice. */
void rf_escape_string(struct rf_view text, bool backslashes, uint8_t doubled, struct rf_layer *out);

/* Is every backslash an escape that JSON or C knows? One in a Windows path mostly is not. */
bool rf_escape_owns_backslashes(struct rf_view text);

/* Quoted-printable, less its soft line breaks. */
void rf_escape_quoted_printable(struct rf_view text, struct rf_layer *out);

/* One round of all that can be recognised in any text: percent-encoding, entities, backslashes and
 * mail's encoded words. False, with `out` incomplete, if there was none. */
bool rf_escape_any(struct rf_view text, struct rf_layer *out);

#endif
