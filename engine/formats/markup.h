/* XML and HTML. Text and attributes are values; tags and names are never touched. */
#ifndef RF_ENGINE_FORMATS_MARKUP_H
#define RF_ENGINE_FORMATS_MARKUP_H

#include "engine/formats/element.h"
#include "engine/formats/line.h"

/* The quoted part of <!ENTITY name "…">, and what to go back to after it. */
struct rf_entity_value {
    uint32_t outer_depth;
    uint8_t quote; /* 0 outside it */
    bool in_subset;
};

struct rf_markup {
    uint8_t place, quote;
    bool in_subset;              /* between the brackets of <!DOCTYPE name [ ]> */
    bool declares_entity;        /* and a quote would open its value */
    bool entities_hold_elements; /* or may, so a reference to one is structure */
    struct rf_entity_value entity;
    struct rf_elements elements;
};

/* Can the line only be the start of markup? */
bool rf_markup_starts_line(struct rf_view line);

/* A zeroed state is at the start. False once the document has ended. */
bool rf_markup_read(struct rf_context *context, struct rf_markup *markup,
                    struct rf_columns *columns, const struct rf_line *line);

/* Shows the rules each <key>value</key> in a line of other text. */
void rf_markup_revisit(struct rf_context *context, struct rf_view text);

#endif
