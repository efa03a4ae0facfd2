#include "kernels/x86/vector512.h"

enum {
    TILE_ROWS = 8, /* more would run out of registers for the rows' addresses */
    DOT_QUADS = 1,
    LOOP_STEPS = 4, /* the loop's own instructions show where a core is shared */
};

INLINE ints dot(ints sums, const vec *acts, const vec *weights)
{
    return (ints)_mm512_dpbusd_epi32((vec)sums, acts[0], weights[0]);
}

#include "kernels/x86/tier.h"

const struct rf_tier rf_tier_avx512vnni =
    TIER("avx512vnni", RF_CPU_AVX2 | RF_CPU_AVX512 | RF_CPU_AVX512VNNI);
