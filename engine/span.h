/* Growable lists of half-open byte ranges. A zeroed list is empty. */
#ifndef RF_ENGINE_SPAN_H
#define RF_ENGINE_SPAN_H

#include "engine/class.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* How a replacement must be spelt for the file to stay valid. */
enum rf_form {
    RF_FORM_PLAIN,
    RF_FORM_BASE64,
    RF_FORM_JSON_NUMBER,
    RF_FORM_SQL_NUMBER,
    RF_FORM_INNER_NUMBER, /* within another format's string, where a quote would need escaping */
    RF_FORM_HEX,
};

struct rf_span {
    uint32_t start, end;
    uint16_t kind;   /* enum rf_class */
    uint8_t form;    /* enum rf_form */
    bool is_guess;   /* only the model found it */
    uint32_t serial; /* in a key, its place among its siblings, from 1: hidden keys stay distinct */
    uint64_t token;  /* in the pseudonym style, what stands for the value */
};

struct rf_spans {
    struct rf_span *items;
    size_t count, capacity;
    bool failed; /* an addition was lost for want of memory; the owner checks once, at the end */
};

void rf_spans_push(struct rf_spans *spans, struct rf_span span);

/* Adds a plain span, unless it is empty. */
void rf_spans_add(struct rf_spans *spans, size_t start, size_t end, enum rf_class kind);

/* Empties the list and keeps its memory. */
void rf_spans_clear(struct rf_spans *spans);

void rf_spans_fini(struct rf_spans *spans);

#endif
