/* 512-bit vectors for kernels/x86/tier.h. Needs AVX-512 F, DQ, BW and VL. */
#ifndef RF_KERNELS_X86_VECTOR512_H
#define RF_KERNELS_X86_VECTOR512_H

#include <immintrin.h>

typedef __m512i vec;
#define V(operation) _mm512_##operation

#include "kernels/x86/vector.h"

/* 16 bytes from every fourth of the rows. */
INLINE vec load_strided(const uint8_t *const *rows, size_t offset)
{
    vec all = _mm512_castsi128_si512(load128(rows[0] + offset));
    all = _mm512_inserti32x4(all, load128(rows[4] + offset), 1);
    all = _mm512_inserti32x4(all, load128(rows[8] + offset), 2);
    return _mm512_inserti32x4(all, load128(rows[12] + offset), 3);
}

INLINE vec widen_bytes(const int8_t *bytes)
{
    return _mm512_cvtepi8_epi16(load256(bytes));
}

INLINE ints widen_words(const int16_t *words)
{
    return (ints)_mm512_cvtepi16_epi32(load256(words));
}

/* Saturated words, in order. */
INLINE vec narrow(ints low, ints high)
{
    vec order = _mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7);
    return _mm512_permutexvar_epi64(order, _mm512_packs_epi32((vec)low, (vec)high));
}

/* Eight ints with the same total. */
INLINE __m256i fold(ints sums)
{
    __m256i high = _mm512_extracti64x4_epi64((vec)sums, 1);
    return _mm256_add_epi32(_mm512_castsi512_si256((vec)sums), high);
}

/* RF_DECAY[step & 7] */
INLINE ints decay(ints steps)
{
    const ints table = {RF_DECAY, RF_DECAY};
    return (ints)_mm512_permutexvar_epi32((vec)steps, (vec)table);
}

/* Clamps words to activations. */
INLINE void store_acts(uint8_t *to, vec words)
{
    __m256i bytes = _mm256_max_epi8(_mm512_cvtsepi16_epi8(words), _mm256_setzero_si256());
    _mm256_storeu_si256((void *)to, bytes);
}

/* Four vectors clamped to activations, in order. */
INLINE vec to_acts(const ints *values)
{
    const ints order = {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15};
    return _mm512_permutexvar_epi32((vec)order, interleave_acts(values));
}

/* The first `count` bytes of the low or high half: WORDS, or half of that. */
INLINE void store_half(uint8_t *to, vec bytes, bool high, size_t count)
{
    __m256i half = high ? _mm512_extracti64x4_epi64(bytes, 1) : _mm512_castsi512_si256(bytes);
    if (count == WORDS)
        _mm256_storeu_si256((void *)to, half);
    else
        _mm_storeu_si128((void *)to, _mm256_castsi256_si128(half));
}

INLINE void add_to_stream(int16_t *stream, vec words, size_t count)
{
    vec old = count == WORDS ? load(stream) : _mm512_castsi256_si512(load256(stream));
    words = to_stream(_mm512_adds_epi16(words, old));
    if (count == WORDS)
        store(stream, words);
    else
        _mm256_storeu_si256((void *)stream, _mm512_castsi512_si256(words));
}

#endif
