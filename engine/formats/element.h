/* The open elements of XML or HTML, and the key that each text and attribute goes by. markup.c
 * finds the tags, and reports them here. */
#ifndef RF_ENGINE_FORMATS_ELEMENT_H
#define RF_ENGINE_FORMATS_ELEMENT_H

#include "engine/formats/columns.h"
#include "engine/formats/value.h"

enum {
    RF_ELEMENT_LEVELS = 24 /* the innermost are kept */
};

struct rf_element {
    struct rf_key name;
    bool is_renamed; /* `name` is what an attribute or a neighbour called it */
    uint16_t hash;   /* of its real name */
};

struct rf_elements {
    uint32_t depth, inline_depth;
    bool is_html, in_script;
    bool is_declared; /* as XML, and its root has not ended */
    uint8_t tag_kind;
    struct rf_element tag; /* the one being read; nameless in a declaration */
    struct rf_key attribute;
    struct rf_key label; /* text that may name the next element's value */
    struct rf_row row;
    struct rf_element open[RF_ELEMENT_LEVELS];
};

/* Lasts for a line. */
struct rf_element_reader {
    struct rf_context *context;
    struct rf_elements *elements;
    struct rf_columns *columns;
    struct rf_layer *run; /* the text since the last tag that was not inline */
};

/* Without its namespace. */
struct rf_view rf_element_local_name(struct rf_view name);

void rf_element_take_text(const struct rf_element_reader *reader, struct rf_view text);

/* Takes the run as text, and empties it. */
void rf_element_flush(const struct rf_element_reader *reader);

void rf_element_begin_tag(const struct rf_element_reader *reader, struct rf_view name);

/* <?xml, or with an empty name a declaration. What the standard fixes in them is never hidden. */
void rf_element_begin_prologue(const struct rf_element_reader *reader, struct rf_view name);

/* The value of elements->attribute. */
void rf_element_take_attribute(const struct rf_element_reader *reader, struct rf_view value);

void rf_element_finish_tag(const struct rf_element_reader *reader, bool is_empty);
void rf_element_close(const struct rf_element_reader *reader, struct rf_view name,
                      bool tag_follows);

/* Opens a level without a tag, whose text goes by `name`. */
void rf_element_open_named(struct rf_elements *elements, const struct rf_key *name);

#endif
