/* Carries batches to a GPU and back, each on a lane of its own. Safe from any thread. */
#ifndef RF_FS_LANES_H
#define RF_FS_LANES_H

#include "engine/nn/batch.h"
#include "kernels/gpu/gpu.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    RF_LANES_MAX = 512,
    RF_LANE_PATIENCE_SECONDS = 60, /* a driver may compile at the first launch */
};

struct rf_lanes {
    const struct rf_gpu_backend *backend;
    struct rf_gpu *gpu;
    int64_t (*now_ns)(void);
    atomic_bool broken; /* the device may yet write to a lane, and a call to it may never return */
    pthread_mutex_t lock; /* of the rest */
    size_t busy, idle_count;
    struct rf_gpu_lane *idle[RF_LANES_MAX];
};

/* Takes the GPU, which may be NULL. */
void rf_lanes_init(struct rf_lanes *lanes, const struct rf_gpu_backend *backend, struct rf_gpu *gpu,
                   int64_t (*now_ns)(void));
void rf_lanes_fini(struct rf_lanes *lanes);

/* -EBUSY, which is no fault: `limit` batches are in flight. */
int rf_lanes_start(struct rf_lanes *lanes, size_t limit, const struct rf_batch *batch,
                   struct rf_gpu_lane **lane, struct rf_gpu_fault *fault);

/* Waits for the logits, and takes the lane back. */
int rf_lanes_finish(struct rf_lanes *lanes, struct rf_gpu_lane *lane, struct rf_batch *batch,
                    struct rf_gpu_fault *fault);

#endif
