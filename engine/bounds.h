/* The lesser and the greater of two sizes or offsets. */
#ifndef RF_ENGINE_BOUNDS_H
#define RF_ENGINE_BOUNDS_H

#include <stdint.h>

static inline uint64_t rf_min(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline uint64_t rf_max(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

#endif
