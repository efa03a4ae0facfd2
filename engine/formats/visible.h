/* Text as a terminal or an editor shows it: without colours and invisible characters, and with
 * stray bytes read as Latin-1. */
#ifndef RF_ENGINE_FORMATS_VISIBLE_H
#define RF_ENGINE_FORMATS_VISIBLE_H

#include "engine/formats/layer.h"

bool rf_visible_as_written(struct rf_view text);

/* Appends at most twice the size of `text`. */
void rf_visible_decode(struct rf_view text, struct rf_layer *out);

/* Appends `text` less its colours alone, so that binary data still looks it. */
void rf_visible_drop_colours(struct rf_view text, struct rf_layer *out);

#endif
