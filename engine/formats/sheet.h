/* The passages of one block, and the way back from their decoded text to the source. */
#ifndef RF_ENGINE_FORMATS_SHEET_H
#define RF_ENGINE_FORMATS_SHEET_H

#include "engine/buffer.h"
#include "engine/formats/view.h"
#include "engine/passage.h"
#include "engine/span.h"

/* Who reads a passage. The narrower ones are for a second look at text that the model has seen. */
enum rf_audience {
    RF_AUDIENCE_ALL,
    RF_AUDIENCE_RULES,
    RF_AUDIENCE_SECRET_RULES,
    RF_AUDIENCE_NOBODY, /* until rf_sheet_name_value gives it a key */
};

/* What a format knows about a piece of text. Zeroed, it is a log record. */
struct rf_role {
    struct rf_view key;
    struct rf_view above; /* a line to read it below, which is not the one before it */
    enum rf_audience audience;
    enum rf_form form; /* other than plain: a number, which goes whole or not at all */
    uint32_t serial;   /* as in struct rf_span */
    uint8_t fence;     /* if not 0, this byte and double quotes are structure and stay */
    bool is_prose;     /* a whole line, which sees its neighbours */
};

/* A passage, with its role and its place in the source. */
struct rf_entry {
    struct rf_passage passage;
    struct rf_range source;
    uint32_t first_origin, serial, line;
    uint8_t audience, form, fence;
    uint8_t known_kind; /* if not 0, the format knows that all of it is of this class */
    bool is_decoded;
};

/* The latest entry of some kind on the line above and on this one, counted from 1. */
struct rf_neighbours {
    size_t above, here;
};

/* Zeroed, it is empty. */
struct rf_sheet {
    struct rf_view source;
    struct rf_buffer text, origins, entries;
    struct rf_buffer passages; /* the model's share */
    struct rf_neighbours prose, unnamed;
    uint32_t line;          /* goes up by one at the next line, and by more at a break */
    struct rf_spans binary; /* as offsets into the source */
    uint32_t kept;          /* a bit for each class that the policy keeps */
};

void rf_sheet_begin(struct rf_sheet *sheet, struct rf_view source, uint32_t kept);
void rf_sheet_add(struct rf_sheet *sheet, struct rf_view text, const struct rf_role *role);

/* For {"value": "…", "name": "password"}: shows the rules the passage that nobody reads on this
 * line or the one above, under `key`. An empty key only says that no name will come. */
void rf_sheet_name_value(struct rf_sheet *sheet, struct rf_view key);

/* Hides text without asking the rules or the model; if its class is kept, they read it. */
void rf_sheet_hide(struct rf_sheet *sheet, struct rf_view text, enum rf_class kind,
                   const struct rf_role *role);

/* Call before each line. Prose is the neighbour of prose on the line above. */
void rf_sheet_next_line(struct rf_sheet *sheet);

/* Parts all so far from all that follows. */
void rf_sheet_break(struct rf_sheet *sheet);

/* Drops the passages outside `own`, which were read only as context. */
void rf_sheet_end(struct rf_sheet *sheet, struct rf_range own, bool next_line_awaited);

/* What the model reads; the ranges point into sheet->text. */
const struct rf_passage *rf_sheet_passages(const struct rf_sheet *sheet);
size_t rf_sheet_passage_count(const struct rf_sheet *sheet);

/* Every passage, in the order of sheet->text. */
const struct rf_entry *rf_sheet_entries(const struct rf_sheet *sheet);
size_t rf_sheet_entry_count(const struct rf_sheet *sheet);

/* Appends the source ranges of a span in an entry's text. */
void rf_sheet_locate(const struct rf_sheet *sheet, const struct rf_entry *entry,
                     struct rf_span span, struct rf_spans *out);

bool rf_sheet_failed(const struct rf_sheet *sheet);
void rf_sheet_fini(struct rf_sheet *sheet);

#endif
