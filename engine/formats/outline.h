/* What key-value files (YAML, INI, TOML, .env) say about a value on other lines than its own: a
 * parent, a section, a sibling, or a key whose value runs on. The line itself is read as text. */
#ifndef RF_ENGINE_FORMATS_OUTLINE_H
#define RF_ENGINE_FORMATS_OUTLINE_H

#include "engine/formats/key.h"
#include "engine/formats/value.h"

enum {
    RF_OUTLINE_LEVELS = 6 /* the innermost are kept */
};

struct rf_outline_level {
    struct rf_key key;
    uint8_t indent;
    bool is_literal; /* all that is indented under it is its value */
    bool has_items;
};

/* What is known of a Kubernetes manifest. Its kind may come after its data. */
enum rf_manifest {
    RF_MANIFEST_NONE,
    RF_MANIFEST_UNTOLD,
    RF_MANIFEST_SECRET,
};

struct rf_outline {
    uint8_t manifest; /* enum rf_manifest */
    uint8_t depth, sibling_indent;
    uint8_t quote, quote_size, quoted_lines; /* of a string that is still open */
    struct rf_key section, sibling;
    struct rf_outline_level levels[RF_OUTLINE_LEVELS];
};

void rf_outline_read(struct rf_context *context, struct rf_outline *outline, struct rf_view line);

#endif
