/* What a backend is given, and gives back: windows of pieces in, logits out. */
#ifndef RF_ENGINE_NN_BATCH_H
#define RF_ENGINE_NN_BATCH_H

#include "engine/nn/weights.h"
#include "kernels/gpu/layout.h"

enum {
    /* The CPU's: small enough that its activations stay in the second-level cache with the weights.
     */
    RF_BATCH_PIECES = 2 * RF_WINDOW_MAX,
    RF_BATCH_PIECES_MAX = RF_GPU_PIECES_MAX,
};

/* Too large for a stack. The CPU's batches touch only the start of each array. */
struct rf_batch {
    size_t pieces, windows;
    uint8_t window_pieces[RF_BATCH_PIECES_MAX];
    uint32_t rows[RF_BATCH_PIECES_MAX][RF_SLOTS];
    int16_t logits[RF_BATCH_PIECES_MAX][RF_OUTPUTS];
};

#endif
