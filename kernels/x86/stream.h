/* Embedding, convolution and normalisation; part of kernels/x86/tier.h. */
#ifndef RF_KERNELS_X86_STREAM_H
#define RF_KERNELS_X86_STREAM_H

enum {
    EMBED_VECTORS = RF_LANES / WORDS,
    NORM_ROWS = 4, /* as many as a vector has doubles */
};

static void embed(const int8_t *table, const uint32_t *ids, size_t slots, size_t vectors,
                  int16_t *stream)
{
    for (size_t left = vectors; left > 0; left--, ids += slots, stream += RF_LANES) {
        const uint32_t *ahead = ids + least(EMBED_AHEAD_IDS, (left - 1) * slots);
        vec sums[EMBED_VECTORS] = {0};
        for (size_t slot = 0; slot < slots; slot++) {
            __builtin_prefetch(table + (size_t)ahead[slot] * RF_LANES);
            const int8_t *row = table + (size_t)ids[slot] * RF_LANES;
            UNROLLED
            for (size_t v = 0; v < EMBED_VECTORS; v++)
                sums[v] = V(add_epi16)(sums[v], widen_bytes(row + v * WORDS));
        }
        UNROLLED
        for (size_t v = 0; v < EMBED_VECTORS; v++)
            store(stream + v * WORDS, to_stream(V(slli_epi16)(sums[v], RF_EMBED_SHIFT)));
    }
}

/* Each input is read once and added to the outputs that it reaches. Eight terms fit a word. */
INLINE void convolve_channels(const int16_t *taps, const int16_t *in, size_t rows, size_t width,
                              int16_t *out)
{
    vec weights[RF_TAPS], pending[RF_TAPS]; /* pending[k] is for row r - REACH + k */
    UNROLLED
    for (size_t k = 0; k < RF_TAPS; k++) {
        weights[k] = load(taps + (RF_TAPS - 1 - k) * width);
        pending[k] = (vec){0};
    }
    for (size_t r = 0; r < rows; r++) {
        vec value = load(in + r * width);
        UNROLLED
        for (size_t k = 0; k < RF_TAPS; k++) {
            vec term = V(mulhrs_epi16)(value, weights[k]);
            pending[k] = k + 1 < RF_TAPS ? V(add_epi16)(pending[k + 1], term) : term;
        }
        pending[REACH] = V(add_epi16)(pending[REACH], value);
        if (r >= REACH)
            store(out + (r - REACH) * width, to_stream(pending[0]));
    }
    UNROLLED
    for (size_t k = 0; k < REACH; k++)
        if (rows + k >= REACH)
            store(out + (rows + k - REACH) * width, to_stream(pending[k + 1]));
}

static void convolve(const int16_t *taps, const int16_t *in, size_t rows, size_t width,
                     int16_t *out)
{
    for (size_t c = 0; c < width; c += WORDS)
        convolve_channels(taps + c, in + c, rows, width, out + c);
}

/* In doubles no rounding comes near enough to a whole number to change what is rounded down. */
INLINE __m128i find_gains(const int16_t *const rows[NORM_ROWS], size_t width)
{
    ints squares[NORM_ROWS] = {0};
    for (size_t c = 0; c < width; c += WORDS) {
        UNROLLED
        for (size_t r = 0; r < NORM_ROWS; r++)
            squares[r] += (ints)V(madd_epi16)(load(rows[r] + c), load(rows[r] + c));
    }
    __m256i halves = _mm256_hadd_epi32(_mm256_hadd_epi32(fold(squares[0]), fold(squares[1])),
                                       _mm256_hadd_epi32(fold(squares[2]), fold(squares[3])));
    __m128i sums =
        _mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1));
    __m256d means = _mm256_div_pd(_mm256_cvtepi32_pd(sums), _mm256_set1_pd((double)width));
    __m256d rms = _mm256_max_pd(_mm256_floor_pd(_mm256_sqrt_pd(means)), _mm256_set1_pd(RF_RMS_MIN));
    return _mm256_cvttpd_epi32(_mm256_div_pd(_mm256_set1_pd(RF_RMS_UNIT), rms));
}

/* All gains of a run of rows come first, so that their slow divisions overlap. */
INLINE void normalise_run(const int16_t *stream, size_t rows, size_t width, uint8_t *out)
{
    int32_t gains[RF_WINDOW_MAX];
    for (size_t row = 0; row < rows; row += NORM_ROWS) {
        const int16_t *group[NORM_ROWS];
        UNROLLED
        for (size_t r = 0; r < NORM_ROWS; r++)
            group[r] = stream + least(row + r, rows - 1) * width;
        _mm_storeu_si128((void *)(gains + row), find_gains(group, width));
    }
    for (size_t row = 0; row < rows; row++) {
        vec gain = V(set1_epi16)((int16_t)gains[row]);
        for (size_t at = row * width; at < (row + 1) * width; at += WORDS) {
            vec scaled = V(mulhrs_epi16)(load(stream + at), gain);
            store_acts(out + at, V(add_epi16)(scaled, V(set1_epi16)(RF_ACT_ZERO)));
        }
    }
}

static void normalise(const int16_t *stream, size_t rows, size_t width, uint8_t *out)
{
    for (size_t row = 0; row < rows; row += RF_WINDOW_MAX)
        normalise_run(stream + row * width, least(rows - row, RF_WINDOW_MAX), width,
                      out + row * width);
}

#endif
