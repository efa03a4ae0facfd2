/* What the backends share: binding a driver's functions, so that the build needs no SDK. */
#ifndef RF_KERNELS_GPU_DRIVER_H
#define RF_KERNELS_GPU_DRIVER_H

#include "kernels/gpu/gpu.h"

/* For a list of X(result, name, parameters...): the members of a struct, and their names. */
#define RF_DRIVER_MEMBER(result, name, ...) result (*(name))(__VA_ARGS__);
#define RF_DRIVER_NAME(result, name, ...) #name,

/* Fills the struct at `members`; `names` ends with NULL. The library is never unloaded, since
 * drivers leave threads behind. */
int rf_driver_bind(const char *library, const char *const *names, void *members,
                   struct rf_gpu_fault *fault);

/* Returns `error`. */
int rf_driver_fail(struct rf_gpu_fault *fault, int error, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

static inline size_t rf_driver_work_bytes(const struct rf_gpu_lane *lane, size_t teams)
{
    return offsetof(struct rf_gpu_work, pieces) +
           lane->work->team_starts[teams] * sizeof *lane->work->pieces;
}

static inline size_t rf_driver_logit_bytes(const struct rf_gpu_lane *lane, size_t teams)
{
    return lane->work->team_starts[teams] * sizeof *lane->logits;
}

#endif
