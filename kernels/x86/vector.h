/* What vector256.h and vector512.h share. They first define `vec`, and V(), which names an
 * intrinsic of that width. */
#ifndef RF_KERNELS_X86_VECTOR_H
#define RF_KERNELS_X86_VECTOR_H

#include "kernels/vector_tier.h"

typedef int32_t ints __attribute__((vector_size(sizeof(vec))));
typedef float floats __attribute__((vector_size(sizeof(vec))));

enum {
    INTS = sizeof(vec) / sizeof(int32_t),
    WORDS = sizeof(vec) / sizeof(int16_t),
    QUAD = 4, /* the bytes whose products a dot product adds into one int */
};

INLINE __m128i load128(const void *from)
{
    return _mm_loadu_si128(from);
}

INLINE __m256i load256(const void *from)
{
    return _mm256_loadu_si256(from);
}

INLINE vec load(const void *from)
{
    vec value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINE void store(void *to, vec value)
{
    memcpy(to, &value, sizeof value);
}

INLINE vec broadcast_quad(const void *from)
{
    int32_t quad;
    memcpy(&quad, from, sizeof quad);
    return V(set1_epi32)(quad);
}

INLINE vec to_stream(vec words)
{
    vec capped = V(min_epi16)(words, V(set1_epi16)(RF_STREAM_MAX));
    return V(max_epi16)(capped, V(set1_epi16)(-RF_STREAM_MAX));
}

/* Four vectors clamped to activations: a quad of each in turn. */
INLINE vec interleave_acts(const ints *values)
{
    vec bytes = V(packs_epi16)(V(packs_epi32)((vec)values[0], (vec)values[1]),
                               V(packs_epi32)((vec)values[2], (vec)values[3]));
    return V(max_epi8)(bytes, (vec){0});
}

#endif
