/* Judges each line by what came before it, and hands it to its format. Text is the ground: a
 * format takes over at a line that can only be its own, and gives back what it cannot read. */
#ifndef RF_ENGINE_FORMATS_CONTENT_H
#define RF_ENGINE_FORMATS_CONTENT_H

#include "engine/formats/aligned.h"
#include "engine/formats/caption.h"
#include "engine/formats/json.h"
#include "engine/formats/markup.h"
#include "engine/formats/outline.h"
#include "engine/formats/pem.h"
#include "engine/formats/sql.h"
#include "engine/formats/table.h"
#include "engine/formats/vcard.h"

enum rf_format {
    RF_FORMAT_ANY,
    RF_FORMAT_TEXT,
    RF_FORMAT_LOG,
    RF_FORMAT_JSON,
    RF_FORMAT_TABLE,
    RF_FORMAT_MARKUP,
    RF_FORMAT_MAIL,
    RF_FORMAT_SQL,
};

/* Zeroed, it is at the start of a file. */
struct rf_content {
    uint8_t told;    /* enum rf_format: what the user said that the file is */
    uint8_t current; /* enum rf_format: who reads the next line; ANY for text */
    uint8_t owner;   /* enum rf_format: whose state is in `of` */
    uint8_t lines;   /* that were not empty, up to 255 */
    bool mid_line;
    bool is_log;
    bool has_structure;    /* something was read that a look-back would not find again */
    int8_t stamps;         /* how far stamped lines have outnumbered others of late */
    uint32_t first_serial; /* for the keys of an object that was entered in the middle */
    struct rf_pem pem;
    struct rf_vcard card;
    struct rf_outline outline;
    struct rf_caption caption;
    struct rf_aligned aligned;
    struct rf_table table;
    struct rf_columns columns;
    union {
        struct rf_json json;
        struct rf_markup markup;
        struct rf_sql sql;
    } of;
};

void rf_content_read(struct rf_context *context, struct rf_content *content, struct rf_view text,
                     bool ends_mid_line);

/* Sets line.resumed itself. */
void rf_content_read_line(struct rf_context *context, struct rf_content *content,
                          struct rf_line line);

/* What follows is a new document, as after a boundary in mail. */
void rf_content_end_format(struct rf_content *content);

#endif
