/* Where every format sends its lines and values. Peels off what they are wrapped in (colours,
 * escapes, base64, another format), and puts what is inside on the sheet. */
#ifndef RF_ENGINE_FORMATS_VALUE_H
#define RF_ENGINE_FORMATS_VALUE_H

#include "engine/formats/layer.h"
#include "engine/formats/sheet.h"

enum {
    RF_MAX_WRAPPINGS = 8 /* what lies deeper is tagged as the text that it is */
};

/* One thread's means of reading. Zeroed, it makes the quick pass, which only moves states on. */
struct rf_context {
    struct rf_sheet *sheet;
    struct rf_layers layers;
    size_t wrappings;
    uint8_t fence;    /* of the text that this is wrapped in */
    bool was_escaped; /* so it is printable as written, whatever it stands for */
    bool second_look; /* the model has seen this text in another shape */
};

void rf_value_read(struct rf_context *context, struct rf_view text, struct rf_role role);

/* The inside of a string, with the arguments of rf_escape_string. */
void rf_value_read_string(struct rf_context *context, struct rf_view text, bool backslashes,
                          uint8_t doubled, struct rf_role role);

/* Shows the rules a value that is also read as part of a line, if its key announces anything. */
void rf_value_revisit(struct rf_context *context, struct rf_view text, struct rf_view key);

/* Shows the rules a line again, as if it were the one after `above`. */
void rf_value_revisit_below(struct rf_context *context, struct rf_view line, struct rf_view above);

/* A value whose name may follow it, on its line or the next. An empty key says that none will. */
void rf_value_await_name(struct rf_context *context, struct rf_view text);
void rf_value_give_name(struct rf_context *context, struct rf_view key);

void rf_value_hide(struct rf_context *context, struct rf_view text, enum rf_class kind,
                   struct rf_role role);

/* Blanks a dump's binary value: hexadecimal longer than any hash, perhaps after 0x or \x. False if
 * it is none, or if its key makes it a secret. */
bool rf_value_hide_blob(struct rf_context *context, struct rf_view text, struct rf_view key);

#endif
