/* The arithmetic of the forward pass. Every tier gives the bits that this contract describes.
 *
 * Activations are bytes in 0..127, which read the same signed or unsigned, and weights lie within
 * +-63. Four products therefore fit an int16, and no tier needs a sign correction.
 * The residual stream is int16 within +-RF_STREAM_MAX.
 *
 * Matrices are row-major without padding. Kernels never allocate, fail, keep state or touch a byte
 * outside their operands, and need no alignment but that of the packed weights. `>>` rounds down,
 * and mulhrs(a, b) is (a * b + 2^14) >> 15. */
#ifndef RF_KERNELS_KERNELS_H
#define RF_KERNELS_KERNELS_H

#include "kernels/constants.h"

#include <stddef.h>
#include <stdint.h>

/* Output o of a row is (sum_i(in[i] * weights[o][i]) * scale[o] + bias[o]) >> shift. */
struct rf_matrix {
    size_t inputs;         /* a multiple of RF_LANES, at most RF_INPUTS_MAX */
    size_t outputs;        /* a multiple of RF_OUTPUTS_STEP */
    unsigned shift;        /* at most RF_SHIFT_MAX */
    const int8_t *weights; /* [outputs][inputs] for pack(); what pack() wrote for gemm_*() */
    const int32_t *scale;  /* 1..RF_SCALE_MAX */
    const int32_t *bias;   /* within +-RF_BIAS_MAX */
};

struct rf_tier {
    const char *name;
    uint64_t needs; /* features of kernels/cpu.h */

    /* Reorders the weights into inputs * outputs bytes aligned to RF_PACK_ALIGN. */
    void (*pack)(const struct rf_matrix *matrix, int8_t *packed);

    /* out = clamp(product, 0, RF_ACT_MAX): requantisation, and a capped ReLU. */
    void (*gemm_act)(const struct rf_matrix *packed, const uint8_t *in, size_t rows, uint8_t *out);

    /* stream = clamp(stream + product, +-RF_STREAM_MAX). */
    void (*gemm_add)(const struct rf_matrix *packed, const uint8_t *in, size_t rows,
                     int16_t *stream);

    /* Each of `vectors` outputs of RF_LANES values is clamp(4 * sum, +-RF_STREAM_MAX) over the
     * rows of table[][RF_LANES] that its `slots` (at most RF_SLOTS_MAX) consecutive ids name. */
    void (*embed)(const int8_t *table, const uint32_t *ids, size_t slots, size_t vectors,
                  int16_t *stream);

    /* Depthwise convolution of one window, with zeros beyond its ends; `out` is not `in`.
     * out[r][c] = clamp(in[r][c] + sum_t mulhrs(in[r + t - 3][c], taps[t][c]), +-RF_STREAM_MAX). */
    void (*convolve)(const int16_t *taps, const int16_t *in, size_t rows, size_t width,
                     int16_t *out);

    /* For each row: rms = max(floor(sqrt(sum(x * x) / width)), 17) and
     * out = clamp(mulhrs(x, 2^19 / rms) + RF_ACT_ZERO, 0, RF_ACT_MAX). Divisions round down. */
    void (*normalise)(const int16_t *stream, size_t rows, size_t width, uint8_t *out);

    /* Attention within one window of 1..RF_WINDOW_MAX rows. A row of qkv holds `width` queries,
     * keys and values in turn. For each head h of RF_LANES channels, query i and key j:
     *   score  = sum((q[i] - RF_ACT_ZERO) * k[j]) + offsets[h][j - i + RF_WINDOW_MAX]
     *   step   = min((max_j(score) - score) >> 7, 63)
     *   p      = {127, 116, 107, 98, 90, 82, 76, 69}[step & 7] >> (step >> 3)
     *   out[i] = (sum_j(p * v[j]) * (2^23 / sum_j(p)) + 2^22) >> 23
     * offsets is [heads][RF_OFFSETS]. */
    void (*attend)(const int16_t *offsets, const uint8_t *qkv, size_t rows, size_t width,
                   uint8_t *out);
};

#endif
