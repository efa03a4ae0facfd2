#include "kernels/x86/vector256.h"

enum {
    TILE_ROWS = 6, /* twelve sums in flight hide the latency of vpdpbusd */
    DOT_QUADS = 1,
    LOOP_STEPS = 1,
};

INLINE ints dot(ints sums, const vec *acts, const vec *weights)
{
    return (ints)_mm256_dpbusd_avx_epi32((vec)sums, acts[0], weights[0]);
}

#include "kernels/x86/tier.h"

const struct rf_tier rf_tier_avxvnni = TIER("avxvnni", RF_CPU_AVX2 | RF_CPU_AVXVNNI);
