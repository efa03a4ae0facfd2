/* What the engine's own files share behind engine.h, block.h and stream.h. */
#ifndef RF_ENGINE_INTERNAL_H
#define RF_ENGINE_INTERNAL_H

#include "engine/block.h"
#include "engine/findings.h"
#include "engine/formats/reader.h"
#include "engine/identity.h"

struct rf_engine {
    const struct rf_model *model;
    const struct rf_policy *policy;
    enum rf_style style;
    struct rf_hash pseudonym_key;
    enum rf_format format;
    bool memo;
    struct rf_identity identity;
    const struct rf_second_look *second_look; /* if not NULL, its twin without one follows it */
};

struct rf_worker {
    struct rf_tagger *tagger;
    struct rf_context context;
    struct rf_sheet sheet;
    struct rf_buffer utf8;
    struct rf_findings findings;
    struct rf_spans second_spans;
};

/* The part of a block that a stream has not given out yet. */
struct rf_part {
    uint64_t offset;
    bool begun;    /* so the part starts at `offset`, and `carried` is the state there */
    bool paused;   /* stop after the last finished line of the extent */
    bool complete; /* result: the part reaches the block's end */
};

int rf_block_create_part(const struct rf_engine *engine, const struct rf_extent *extent,
                         uint64_t index, const struct rf_state *carried, struct rf_part *part,
                         struct rf_block **block);

#endif
