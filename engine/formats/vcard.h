/* vCard, whose property names say what their values are. */
#ifndef RF_ENGINE_FORMATS_VCARD_H
#define RF_ENGINE_FORMATS_VCARD_H

#include "engine/formats/value.h"

struct rf_vcard {
    bool is_open;
    uint8_t hidden_kind; /* enum rf_class of the line above, which this one may continue */
};

/* Where the line's value starts if it is in quoted-printable, as in version 2.1; otherwise 0. */
size_t rf_vcard_encoded_value(const struct rf_vcard *card, struct rf_view line);

/* True if the line has been dealt with. */
bool rf_vcard_read(struct rf_context *context, struct rf_vcard *card, struct rf_view line);

#endif
