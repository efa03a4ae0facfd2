/* A block's insides, shared by the code that cuts it and the code that tags it. */
#ifndef RF_ENGINE_BLOCK_LAYOUT_H
#define RF_ENGINE_BLOCK_LAYOUT_H

#include "engine/internal.h"

/* All that decides a block's result. The bytes follow at once, and are hashed with it. */
struct rf_block_content {
    struct rf_read_state entry; /* at the start of the lead */
    uint32_t lead, size, trail; /* the block's own bytes, and the context on each side */
    uint16_t ends_mid_line;     /* the last line read goes on */
    uint8_t next_line_awaited;  /* the line after the block has not been written yet */
    uint8_t gets_second_look;
};

struct rf_block {
    const struct rf_engine *engine;
    uint64_t offset;
    const char *withheld;
    struct rf_state exit;
    struct rf_block_content content;
    uint8_t bytes[];
};

_Static_assert(offsetof(struct rf_block, bytes) ==
                   offsetof(struct rf_block, content) + sizeof(struct rf_block_content),
               "the content and the bytes are hashed as one");

#endif
