/* The inside of a model, for engine/nn/ and the benchmarks. */
#ifndef RF_ENGINE_NN_WEIGHTS_H
#define RF_ENGINE_NN_WEIGHTS_H

#include "engine/class.h"
#include "engine/nn/model.h"

#include <stdbool.h>

enum {
    RF_CHARACTERS = 1 << 16,
    RF_BUCKET_ENTRIES = 8,
};

/* The outputs up to RF_CLASS_URL are the classes. */
enum {
    RF_OUTPUT_ENTITY = RF_CLASS_URL + 1, /* a name, but not a person's */
    RF_OUTPUT_JOIN,                      /* above zero: continues the span of the piece before */
};

struct rf_layer {
    const int16_t *taps;
    const int16_t *offsets; /* NULL in a layer without attention */
    struct rf_matrix qkv, out, up, down;
};

struct rf_model {
    const struct rf_tier *tier;
    struct rf_offload *offload; /* or NULL */
    const void *file;           /* as given to rf_model_create() */
    size_t file_bytes;
    const uint8_t *digest;
    const uint32_t *characters; /* kind << 16 | folded character */
    const uint64_t *lexicon;
    size_t buckets;
    const int8_t *table;
    size_t table_rows;
    uint32_t slot_start[RF_SLOTS], slot_mask[RF_SLOTS];
    size_t layer_count;
    struct rf_layer layers[RF_LAYERS_MAX];
    struct rf_matrix head;
    int8_t *packed; /* holds the weights of every matrix */
};

#endif
