/* Character references of XML and HTML. */
#ifndef RF_ENGINE_FORMATS_ENTITY_H
#define RF_ENGINE_FORMATS_ENTITY_H

#include "engine/formats/layer.h"

/* Appends the character that the reference at `at` stands for, and returns the reference's size;
 * 0 if it is none that is known. */
size_t rf_entity_put(struct rf_view text, size_t at, struct rf_layer *out);

/* Which to decode. */
enum rf_references {
    RF_REFERENCES_ALL,
    RF_REFERENCES_NUMERIC,    /* to be parsed again as one line: line breaks become spaces */
    RF_REFERENCES_PREDEFINED, /* and numeric; others are left out, and so are never hidden */
};

/* Appends `text` decoded. A reference that stays as it is can only be hidden whole. */
void rf_entity_decode(struct rf_view text, enum rf_references wanted, struct rf_layer *out);

#endif
