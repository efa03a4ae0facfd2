/* The sizes of a block and of what is read around it. */
#ifndef RF_ENGINE_GEOMETRY_H
#define RF_ENGINE_GEOMETRY_H

#include <stdint.h>

/* `make fuzz` shrinks them all, so that a small input reaches an edge. */
#ifndef RF_GEOMETRY_KIB
#define RF_GEOMETRY_KIB 1024
#endif

enum {
    RF_BLOCK_BYTES = 128 * RF_GEOMETRY_KIB,
    RF_BLOCK_SLACK_BYTES = 32 * RF_GEOMETRY_KIB,  /* how late a forced cut may come */
    RF_BLOCK_BEHIND_BYTES = 64 * RF_GEOMETRY_KIB, /* read before k * RF_BLOCK_BYTES */
    RF_BLOCK_AHEAD_BYTES = 48 * RF_GEOMETRY_KIB,  /* read after (k + 1) * RF_BLOCK_BYTES */
    RF_CUT_MARGIN_UNITS = 6 * RF_GEOMETRY_KIB, /* read on each side of one; holds a private key */
    RF_CUT_SEARCH_UNITS = RF_GEOMETRY_KIB,     /* for the least harmful place */
    RF_SHORT_LINE_BYTES = 4 * RF_GEOMETRY_KIB, /* with its end; a longer line is no context */
};

_Static_assert(RF_BLOCK_SLACK_BYTES + 2 * RF_CUT_MARGIN_UNITS < RF_BLOCK_AHEAD_BYTES,
               "an extent must hold the margin after the latest cut, in UTF-16 too");

/* The range of a file that is read in order to cut a block, as far as the file goes. */
static inline uint64_t rf_extent_start(uint64_t index)
{
    return index ? index * RF_BLOCK_BYTES - RF_BLOCK_BEHIND_BYTES : 0;
}

static inline uint64_t rf_extent_limit(uint64_t index)
{
    return (index + 1) * RF_BLOCK_BYTES + RF_BLOCK_AHEAD_BYTES;
}

#endif
