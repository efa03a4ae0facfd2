/* One GPU with the model on it: probed, then given batches. Once it is made, safe from any thread.
 */
#ifndef RF_FS_ACCELERATOR_H
#define RF_FS_ACCELERATOR_H

#include "engine/nn/batch.h"
#include "fs/lanes.h"
#include "fs/probe.h"

struct rf_accelerator_config {
    const struct rf_engine *engine;
    const struct rf_gpu_backend *backend;
    enum rf_probe_mode mode;
    int64_t (*now_ns)(void); /* as in struct rf_candidate */
};

struct rf_accelerator {
    const struct rf_gpu_backend *backend;
    struct rf_gpu *gpu;        /* NULL if there is none */
    struct rf_gpu_fault fault; /* why there is no verdict */
    struct rf_admission admission;
    struct rf_lanes lanes;
    size_t lane_limit;
};

/* Opens the backend's device and probes it. Returns whether it is in use; release it either way. */
bool rf_accelerator_init(struct rf_accelerator *accelerator,
                         const struct rf_accelerator_config *config);
void rf_accelerator_fini(struct rf_accelerator *accelerator);

/* As in struct rf_offload. A failure drops the device. */
struct rf_gpu_lane *rf_accelerator_submit(struct rf_accelerator *accelerator,
                                          const struct rf_batch *batch);
bool rf_accelerator_collect(struct rf_accelerator *accelerator, struct rf_gpu_lane *lane,
                            struct rf_batch *batch);

/* A phrase that says why it is in use or not. */
const char *rf_accelerator_standing(const struct rf_accelerator *accelerator);

#endif
