/* A second model's reading of a block: see redactfs-tagger(7). The engine cuts the text for it and
 * places its spans; what runs it is the caller's. */
#ifndef RF_ENGINE_SECOND_LOOK_H
#define RF_ENGINE_SECOND_LOOK_H

#include "engine/engine.h"
#include "engine/span.h"

enum {
    RF_SNIPPET_BYTES = 8 << 10
};

/* Valid UTF-8 without NUL, of 1 to RF_SNIPPET_BYTES bytes. */
struct rf_snippet {
    const uint8_t *bytes;
    size_t size;
    struct rf_spans found; /* within it, in any order */
};

struct rf_second_look {
    struct rf_hash identity;
    /* Fills each snippet's `found`. Called from any thread. */
    int (*tag)(void *context, struct rf_snippet *snippets, size_t count);
    void *context;
};

struct rf_sheet;

/* Appends spans within the own text of the sheet's passages, in any order. */
int rf_second_look_take(const struct rf_second_look *look, const struct rf_sheet *sheet,
                        struct rf_spans *found);

#endif
