/* Somewhere else that batches may run. Whatever it declines or loses runs on the CPU, so it can
 * never fail a tagger. Safe from any thread. */
#ifndef RF_ENGINE_NN_OFFLOAD_H
#define RF_ENGINE_NN_OFFLOAD_H

#include "engine/nn/batch.h"

struct rf_gpu_lane;

struct rf_offload {
    /* Whether to gather batches of RF_BATCH_PIECES_MAX. */
    bool (*is_ready)(struct rf_offload *offload);

    /* Starts the batch without waiting, or declines it with NULL. */
    struct rf_gpu_lane *(*submit)(struct rf_offload *offload, const struct rf_batch *batch);

    /* Waits and fills in the logits, unless they are lost. */
    bool (*collect)(struct rf_offload *offload, struct rf_gpu_lane *lane, struct rf_batch *batch);

    /* It gave logits that are not the CPU's. */
    void (*condemn)(struct rf_offload *offload);
};

#endif
