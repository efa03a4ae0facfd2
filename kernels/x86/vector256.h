/* 256-bit vectors for kernels/x86/tier.h. Needs AVX2. */
#ifndef RF_KERNELS_X86_VECTOR256_H
#define RF_KERNELS_X86_VECTOR256_H

#include <immintrin.h>

typedef __m256i vec;
#define V(operation) _mm256_##operation

#include "kernels/x86/vector.h"

/* 16 bytes from every fourth of the rows. */
INLINE vec load_strided(const uint8_t *const *rows, size_t offset)
{
    return _mm256_set_m128i(load128(rows[4] + offset), load128(rows[0] + offset));
}

INLINE vec widen_bytes(const int8_t *bytes)
{
    return _mm256_cvtepi8_epi16(load128(bytes));
}

INLINE ints widen_words(const int16_t *words)
{
    return (ints)_mm256_cvtepi16_epi32(load128(words));
}

/* Saturated words, in order. */
INLINE vec narrow(ints low, ints high)
{
    return _mm256_permute4x64_epi64(_mm256_packs_epi32((vec)low, (vec)high), 0xd8);
}

/* Eight ints with the same total. */
INLINE __m256i fold(ints sums)
{
    return (__m256i)sums;
}

/* RF_DECAY[step & 7] */
INLINE ints decay(ints steps)
{
    const ints table = {RF_DECAY};
    return (ints)_mm256_permutevar8x32_epi32((vec)table, (vec)steps);
}

/* Clamps words to activations. */
INLINE void store_acts(uint8_t *to, vec words)
{
    __m128i high = _mm256_extracti128_si256(words, 1);
    __m128i bytes = _mm_packs_epi16(_mm256_castsi256_si128(words), high);
    bytes = _mm_max_epi8(bytes, _mm_setzero_si128());
    memcpy(to, &bytes, sizeof bytes);
}

/* Four vectors clamped to activations, in order. */
INLINE vec to_acts(const ints *values)
{
    const ints order = {0, 4, 1, 5, 2, 6, 3, 7};
    return _mm256_permutevar8x32_epi32(interleave_acts(values), (vec)order);
}

/* The low or high half. `count` is always WORDS at this width. */
INLINE void store_half(uint8_t *to, vec bytes, bool high, size_t count)
{
    __m128i half = high ? _mm256_extracti128_si256(bytes, 1) : _mm256_castsi256_si128(bytes);
    memcpy(to, &half, count);
}

INLINE void add_to_stream(int16_t *stream, vec words, size_t count)
{
    words = to_stream(_mm256_adds_epi16(words, load(stream)));
    memcpy(stream, &words, count * sizeof *stream);
}

#endif
