/* Tells whose a "name" is by the keys beside it. */
#ifndef RF_ENGINE_FORMATS_SIBLINGS_H
#define RF_ENGINE_FORMATS_SIBLINGS_H

#include "engine/formats/sheet.h"

/* Sets `of_person` in the passages, whose ranges point into `text`. */
void rf_siblings_mark_people(const char *text, struct rf_entry *entries, size_t count);

#endif
