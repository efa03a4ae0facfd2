/* Matrix products; part of kernels/x86/tier.h.
 * Packed weights are panels of WORDS outputs, [inputs / QUAD][outputs of the panel][QUAD]. */
#ifndef RF_KERNELS_X86_GEMM_H
#define RF_KERNELS_X86_GEMM_H

static void pack(const struct rf_matrix *matrix, int8_t *packed)
{
    pack_panels(matrix, WORDS, QUAD, packed);
}

struct tile {
    const uint8_t *in[TILE_ROWS]; /* the last row stands in for those past the end */
    size_t rows;
    ints sums[TILE_ROWS][2];
};

/* Adds the products of DOT_QUADS quads from input `i` on. */
INLINE void multiply_step(struct tile *tile, const int8_t *panel, size_t i, size_t vectors)
{
    vec weights[2][DOT_QUADS];
    UNROLLED
    for (size_t n = 0; n < DOT_QUADS * vectors; n++)
        weights[n % vectors][n / vectors] = load(panel + n * sizeof(vec));
    UNROLLED
    for (size_t r = 0; r < TILE_ROWS; r++) {
        vec acts[DOT_QUADS];
        UNROLLED
        for (size_t q = 0; q < DOT_QUADS; q++)
            acts[q] = broadcast_quad(tile->in[r] + i + q * QUAD);
        UNROLLED
        for (size_t v = 0; v < vectors; v++)
            tile->sums[r][v] = dot(tile->sums[r][v], acts, weights[v]);
    }
}

INLINE void multiply_panel(struct tile *tile, const int8_t *panel, size_t inputs, size_t vectors)
{
    _Static_assert(RF_LANES % (LOOP_STEPS * DOT_QUADS * QUAD) == 0, "a loop has no tail");
    UNROLLED
    for (size_t r = 0; r < TILE_ROWS; r++)
        tile->sums[r][0] = tile->sums[r][1] = (ints){0};
    size_t i = 0;
    do {
        UNROLLED
        for (size_t step = 0; step < LOOP_STEPS; step++, i += DOT_QUADS * QUAD) {
            multiply_step(tile, panel, i, vectors);
            panel += DOT_QUADS * vectors * sizeof(vec);
        }
    } while (i < inputs);
}

/* `at` indexes the tile's first value in `out`, which is the stream if `adds`. */
INLINE void run_panel(const struct rf_matrix *matrix, struct tile *tile, size_t first,
                      size_t vectors, void *out, size_t at, bool adds)
{
    multiply_panel(tile, matrix->weights + first * matrix->inputs, matrix->inputs, vectors);
    vec shift = V(set1_epi32)((int32_t)matrix->shift);
    ints scale[2], bias[2];
    UNROLLED
    for (size_t v = 0; v < vectors; v++) {
        scale[v] = (ints)load(matrix->scale + first + v * INTS);
        bias[v] = (ints)load(matrix->bias + first + v * INTS);
    }
    UNROLLED
    for (size_t r = 0; r < TILE_ROWS; r += 2, at += 2 * matrix->outputs) {
        if (r >= tile->rows)
            break;
        ints products[4];
        UNROLLED
        for (size_t n = 0; n < 4; n++) {
            size_t v = n % vectors;
            ints scaled = tile->sums[r + n / 2][v] * scale[v] + bias[v];
            products[n] = (ints)V(srav_epi32)((vec)scaled, shift);
        }
        /* Two rows share these shuffles, which take the multipliers' ports. */
        vec acts = to_acts(products);
        UNROLLED
        for (size_t n = 0; n < 2; n++) {
            size_t row_at = at + n * matrix->outputs;
            if (r + n >= tile->rows)
                break;
            if (adds)
                add_to_stream((int16_t *)out + row_at, narrow(products[2 * n], products[2 * n + 1]),
                              vectors * INTS);
            else
                store_half((uint8_t *)out + row_at, acts, n, vectors * INTS);
        }
    }
}

/* The matrix comes by value, or each store to `out` would make the compiler read it again. */
INLINE void gemm(struct rf_matrix matrix, const uint8_t *in, size_t rows, void *out, bool adds)
{
    for (size_t row = 0; row < rows; row += TILE_ROWS) {
        struct tile tile;
        tile.rows = rows - row;
        UNROLLED
        for (size_t r = 0; r < TILE_ROWS; r++)
            tile.in[r] = in + least(row + r, rows - 1) * matrix.inputs;
        size_t first = 0;
        for (; first + WORDS <= matrix.outputs; first += WORDS)
            run_panel(&matrix, &tile, first, 2, out, row * matrix.outputs + first, adds);
        if (RF_OUTPUTS_STEP % WORDS && first < matrix.outputs)
            run_panel(&matrix, &tile, first, 1, out, row * matrix.outputs + first, adds);
    }
}

static void gemm_act(const struct rf_matrix *packed, const uint8_t *in, size_t rows, uint8_t *out)
{
    gemm(*packed, in, rows, out, false);
}

static void gemm_add(const struct rf_matrix *packed, const uint8_t *in, size_t rows,
                     int16_t *stream)
{
    gemm(*packed, in, rows, stream, true);
}

#endif
