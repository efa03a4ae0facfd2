#include "kernels/x86/vector256.h"

enum {
    TILE_ROWS = 4,
    DOT_QUADS = 2,
    LOOP_STEPS = 1,
};

/* Four products fit a word, so two vpmaddubsw share one widening. */
INLINE ints dot(ints sums, const vec *acts, const vec *weights)
{
    vec words = _mm256_add_epi16(_mm256_maddubs_epi16(acts[0], weights[0]),
                                 _mm256_maddubs_epi16(acts[1], weights[1]));
    return sums + (ints)_mm256_madd_epi16(words, _mm256_set1_epi16(1));
}

#include "kernels/x86/tier.h"

const struct rf_tier rf_tier_avx2 = TIER("avx2", RF_CPU_AVX2);
