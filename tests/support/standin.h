/* A GPU backend that computes on the CPU, and is as fast, wrong or frail as a test wants. */
#ifndef RF_TESTS_SUPPORT_STANDIN_H
#define RF_TESTS_SUPPORT_STANDIN_H

#include "engine/nn/model.h"
#include "kernels/gpu/gpu.h"

#include <stdatomic.h>

enum rf_ailment {
    RF_AILMENT_NONE,
    RF_AILMENT_BLIND,   /* labels secrets as background, and all else rightly */
    RF_AILMENT_REFUSES, /* fails to start a batch */
    RF_AILMENT_DIES,    /* fails in the middle of one */
    RF_AILMENT_HANGS,
    RF_AILMENT_IDLES, /* reports success, but writes nothing */
};

struct rf_standin {
    const struct rf_model *model;
    const char *device, *driver;
    bool fails_to_load;
    size_t wins_from; /* by rf_standin_now_ns(), it is fast at so many pieces and slow below */
    enum rf_ailment ailment;
    size_t healthy_batches; /* before the ailment shows */

    atomic_size_t opens, loads, batches, in_flight, most_in_flight, smallest_batch;
};

extern struct rf_standin rf_standin;
extern const struct rf_gpu_backend rf_standin_backend;

/* A clock on which every pass of the CPU takes a millisecond, so that no test depends on time. */
int64_t rf_standin_now_ns(void);

#endif
