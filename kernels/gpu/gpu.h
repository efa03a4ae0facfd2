/* A GPU backend: runs kernels/gpu/forward.cl through a driver that it loads at run time.
 * A call that fails returns a negative errno and says why in `fault`. */
#ifndef RF_KERNELS_GPU_GPU_H
#define RF_KERNELS_GPU_GPU_H

#include "kernels/gpu/layout.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct rf_gpu_fault {
    char text[240];
};

/* Each backend's own state begins with this. */
struct rf_gpu {
    char device[128], driver[128];
    bool needs_naming; /* a processor, say: `auto` does not look for it */
};

/* Room for one batch in flight. Lanes run side by side; one thread at a time may use each. */
struct rf_gpu_lane {
    struct rf_gpu_work *work;
    int16_t (*logits)[RF_OUTPUTS];
};

struct rf_gpu_backend {
    const char *name;
    const char *advice; /* what to install */

    /* Finds the best device. Only if `any` may that be one that needs naming. */
    int (*open)(bool any, struct rf_gpu **gpu, struct rf_gpu_fault *fault);
    void (*close)(struct rf_gpu *gpu);

    /* Compiles the code and copies the image of kernels/gpu/layout.h. Once, before any lane. */
    int (*load)(struct rf_gpu *gpu, const void *image, size_t bytes, struct rf_gpu_fault *fault);

    /* A lane that fails half made is still given, to be destroyed. */
    int (*create_lane)(struct rf_gpu *gpu, struct rf_gpu_lane **lane, struct rf_gpu_fault *fault);
    void (*destroy_lane)(struct rf_gpu *gpu, struct rf_gpu_lane *lane);

    /* Neither waits. poll() gives -EINPROGRESS until the logits are there. */
    int (*start)(struct rf_gpu *gpu, struct rf_gpu_lane *lane, size_t teams,
                 struct rf_gpu_fault *fault);
    int (*poll)(struct rf_gpu *gpu, struct rf_gpu_lane *lane, struct rf_gpu_fault *fault);
};

extern const struct rf_gpu_backend rf_gpu_cuda, rf_gpu_opencl;

/* Where drivers find their GPUs, as a pattern for glob(3) with braces. */
#define RF_GPU_NODES "/dev/{nvidia*,dri/renderD*,kfd,mali*,kgsl-3d0,dxg}"

bool rf_gpu_has_node(void);

/* The device code as OpenCL C, and as PTX, which is empty in a build without clang. */
extern const char rf_gpu_source[], rf_gpu_ptx[];

#endif
