/* Attention; part of kernels/x86/tier.h.
 *
 * A vector holds one key's scores for INTS queries, so the softmax needs no sum across lanes. The
 * queries lie in it backwards, which makes their offsets to a key consecutive. Queries and values
 * are centred on zero, as dot() needs of its signed operand. */
#ifndef RF_KERNELS_X86_ATTEND_H
#define RF_KERNELS_X86_ATTEND_H

enum {
    HEAD_QUADS = RF_LANES / QUAD,
    HEAD_VECTORS = RF_LANES / INTS,
    MIX_ROWS = 8 / HEAD_VECTORS, /* eight sums in flight hide the latency of dot() */
    KEYS_STEP = DOT_QUADS * QUAD,
    WINDOW_QUADS = RF_WINDOW_MAX / QUAD,
};

_Static_assert(RF_WINDOW_MAX % INTS == 0 && RF_WINDOW_MAX % KEYS_STEP == 0, "padding must fit");

struct head {
    const uint8_t *queries, *keys, *values;
    const int16_t *offsets;
    size_t rows, stride;
    size_t key_quads; /* a multiple of DOT_QUADS */
};

/* A softmax for each lane. A weight takes a byte, so an int holds those of four keys. */
struct softmax {
    ints weights[WINDOW_QUADS];
    ints scale, bias; /* turn a sum of centred values into the result, before the shift */
};

/* The last row stands in for those past the end. */
INLINE const uint8_t *row_of(const struct head *head, const uint8_t *first, size_t row)
{
    return first + least(row, head->rows - 1) * head->stride;
}

/* Gives each channel a quad with the values of four keys. */
INLINE void interleave_values(const struct head *head, size_t key, __m256i *out)
{
    __m256i rows[QUAD];
    UNROLLED
    for (size_t r = 0; r < QUAD; r++)
        rows[r] = _mm256_sub_epi8(load256(row_of(head, head->values, key + r)),
                                  _mm256_set1_epi8(RF_ACT_ZERO));
    __m256i pairs[2][2] = {
        {_mm256_unpacklo_epi8(rows[0], rows[1]), _mm256_unpacklo_epi8(rows[2], rows[3])},
        {_mm256_unpackhi_epi8(rows[0], rows[1]), _mm256_unpackhi_epi8(rows[2], rows[3])},
    };
    UNROLLED
    for (size_t half = 0; half < 2; half++) {
        __m256i low = _mm256_unpacklo_epi16(pairs[half][0], pairs[half][1]);
        __m256i high = _mm256_unpackhi_epi16(pairs[half][0], pairs[half][1]);
        out[half] = _mm256_permute2x128_si256(low, high, 0x20);
        out[half + 2] = _mm256_permute2x128_si256(low, high, 0x31);
    }
}

/* quads[n] gets quad n of each query from `first` on. */
INLINE void transpose_queries(const struct head *head, size_t first, vec quads[HEAD_QUADS])
{
    const uint8_t *lanes[INTS];
    UNROLLED
    for (size_t lane = 0; lane < INTS; lane++)
        lanes[lane] = row_of(head, head->queries, first + INTS - 1 - lane);
    UNROLLED
    for (size_t n = 0; n < HEAD_QUADS; n += 4) {
        vec rows[4];
        UNROLLED
        for (size_t r = 0; r < 4; r++)
            rows[r] = V(sub_epi8)(load_strided(lanes + r, n * QUAD), V(set1_epi8)(RF_ACT_ZERO));
        vec low[] = {V(unpacklo_epi32)(rows[0], rows[1]), V(unpacklo_epi32)(rows[2], rows[3])};
        vec high[] = {V(unpackhi_epi32)(rows[0], rows[1]), V(unpackhi_epi32)(rows[2], rows[3])};
        quads[n] = V(unpacklo_epi64)(low[0], low[1]);
        quads[n + 1] = V(unpackhi_epi64)(low[0], low[1]);
        quads[n + 2] = V(unpacklo_epi64)(high[0], high[1]);
        quads[n + 3] = V(unpackhi_epi64)(high[0], high[1]);
    }
}

/* Returns the best score of each query. */
INLINE ints score_keys(const struct head *head, size_t first, ints *scores)
{
    vec queries[HEAD_QUADS];
    transpose_queries(head, first, queries);
    const int16_t *offsets = head->offsets + RF_WINDOW_MAX - (first + INTS - 1);
    const ints no_key = (ints)V(set1_epi32)(NO_KEY_SCORE);
    UNROLLED
    for (size_t j = 1; j < KEYS_STEP; j++)
        scores[head->key_quads * QUAD - j] = no_key;

    ints best = no_key;
    for (size_t j = 0; j < head->rows; j++) {
        ints score = widen_words(offsets + j);
        vec key[HEAD_QUADS];
        UNROLLED
        for (size_t n = 0; n < HEAD_QUADS; n++)
            key[n] = broadcast_quad(head->keys + j * head->stride + n * QUAD);
        UNROLLED
        for (size_t n = 0; n < HEAD_QUADS; n += DOT_QUADS)
            score = dot(score, key + n, queries + n);
        scores[j] = score;
        best = (ints)V(max_epi32)((vec)best, (vec)score);
    }
    return best;
}

INLINE void find_softmax(const struct head *head, size_t first, struct softmax *softmax)
{
    ints scores[RF_WINDOW_MAX], total = {0};
    ints best = score_keys(head, first, scores);
    for (size_t n = 0; n < head->key_quads; n++) {
        ints quad = {0};
        UNROLLED
        for (int byte = 0; byte < QUAD; byte++) {
            /* Steps need no cap: from RF_STEP_MAX on, the shift leaves nothing. */
            ints steps = (best - scores[n * QUAD + byte]) >> RF_STEP_SHIFT;
            ints weight = (ints)V(srlv_epi32)((vec)decay(steps), (vec)(steps >> 3));
            total += weight;
            quad |= weight << (8 * byte);
        }
        softmax->weights[n] = quad;
    }
    /* A float's rounding error here is at most 1 / (2 * total), so truncation is exact. */
    floats share = (float)(1 << RF_SHARE_SHIFT) / __builtin_convertvector(total, floats);
    softmax->scale = __builtin_convertvector(share, ints);
    softmax->bias = total * softmax->scale * (int)RF_ACT_ZERO + (1 << (RF_SHARE_SHIFT - 1));
}

INLINE vec broadcast_lane(const ints *vector, size_t lane)
{
    return broadcast_quad((const int32_t *)vector + lane);
}

INLINE void store_mixed(const ints *sums, const struct softmax *softmax, size_t lane, uint8_t *out)
{
    ints scale = (ints)broadcast_lane(&softmax->scale, lane);
    ints bias = (ints)broadcast_lane(&softmax->bias, lane);
    UNROLLED
    for (size_t v = 0; v < HEAD_VECTORS; v += 2) {
        ints low = (sums[v] * scale + bias) >> RF_SHARE_SHIFT;
        ints high = (sums[v + 1] * scale + bias) >> RF_SHARE_SHIFT;
        store_acts(out + v * INTS, narrow(low, high));
    }
}

/* The results of MIX_ROWS queries from `row` on, as far as the window goes. */
INLINE void mix_values(const struct head *head, const __m256i *values,
                       const struct softmax *softmax, size_t row, size_t width, uint8_t *out)
{
    size_t lane = INTS - 1 - row % INTS, n = 0;
    ints sums[MIX_ROWS][HEAD_VECTORS];
    UNROLLED
    for (size_t i = 0; i < MIX_ROWS * HEAD_VECTORS; i++)
        sums[i / HEAD_VECTORS][i % HEAD_VECTORS] = (ints){0};
    do {
        vec weights[MIX_ROWS][DOT_QUADS], channels[DOT_QUADS];
        UNROLLED
        for (size_t i = 0; i < MIX_ROWS * DOT_QUADS; i++)
            weights[i / DOT_QUADS][i % DOT_QUADS] =
                broadcast_lane(&softmax->weights[n + i % DOT_QUADS], lane - i / DOT_QUADS);
        UNROLLED
        for (size_t v = 0; v < HEAD_VECTORS; v++) {
            UNROLLED
            for (size_t q = 0; q < DOT_QUADS; q++)
                channels[q] = load((const vec *)(values + (n + q) * QUAD) + v);
            UNROLLED
            for (size_t r = 0; r < MIX_ROWS; r++)
                sums[r][v] = dot(sums[r][v], weights[r], channels);
        }
    } while ((n += DOT_QUADS) < head->key_quads);

    UNROLLED
    for (size_t r = 0; r < MIX_ROWS; r++)
        if (row + r < head->rows)
            store_mixed(sums[r], softmax, lane - r, out + (row + r) * width);
}

INLINE void attend_head(const struct head *head, size_t width, uint8_t *out)
{
    _Alignas(vec) __m256i values[RF_WINDOW_MAX];
    for (size_t key = 0; key < head->key_quads * QUAD; key += QUAD)
        interleave_values(head, key, values + key);
    for (size_t first = 0; first < head->rows; first += INTS) {
        struct softmax softmax;
        find_softmax(head, first, &softmax);
        for (size_t row = first; row < least(first + INTS, head->rows); row += MIX_ROWS)
            mix_values(head, values, &softmax, row, width, out);
    }
}

static void attend(const int16_t *offsets, const uint8_t *qkv, size_t rows, size_t width,
                   uint8_t *out)
{
    for (size_t c = 0; c < width; c += RF_LANES, offsets += RF_OFFSETS) {
        struct head head = {
            .queries = qkv + c,
            .keys = qkv + width + c,
            .values = qkv + 2 * width + c,
            .offsets = offsets,
            .rows = rows,
            .stride = 3 * width,
            .key_quads = (rows + KEYS_STEP - 1) / KEYS_STEP * DOT_QUADS,
        };
        attend_head(&head, width, out + c);
    }
}

#endif
