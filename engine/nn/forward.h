/* The forward pass on a kernel tier. A window's logits do not depend on the rest of its batch. */
#ifndef RF_ENGINE_NN_FORWARD_H
#define RF_ENGINE_NN_FORWARD_H

#include "engine/nn/batch.h"

/* One thread's scratch. Zero it before its first use. */
struct rf_forward {
    _Alignas(RF_PACK_ALIGN) int16_t streams[2][RF_BATCH_PIECES * RF_WIDTH];
    uint8_t narrow[RF_BATCH_PIECES * RF_WIDTH];
    uint8_t wide[RF_BATCH_PIECES * 3 * RF_WIDTH];
    uint64_t gemm_ns;
};

void rf_forward_run(const struct rf_model *model, struct rf_forward *scratch,
                    struct rf_batch *batch);

/* Consecutive windows, of at most RF_BATCH_PIECES in all. */
struct rf_batch_part {
    size_t first_window, windows, first_piece, pieces;
};

void rf_forward_run_part(const struct rf_model *model, struct rf_forward *scratch,
                         struct rf_batch *batch, struct rf_batch_part part);

#endif
