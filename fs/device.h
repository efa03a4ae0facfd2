/* Chooses where the model runs, and is the model's offload. Safe from any thread once started. */
#ifndef RF_FS_DEVICE_H
#define RF_FS_DEVICE_H

#include "engine/engine.h"
#include "kernels/gpu/gpu.h"

enum rf_device_choice {
    RF_DEVICE_AUTO,
    RF_DEVICE_CPU,
    RF_DEVICE_CUDA,
    RF_DEVICE_OPENCL,
    RF_DEVICE_COUNT,
};

const char *rf_device_choice_name(enum rf_device_choice choice);

/* The backends that a choice stands for, best first, and then NULL. */
const struct rf_gpu_backend *const *rf_device_backends(enum rf_device_choice choice);

/* Whether this choice may ever load a driver on this machine. */
bool rf_device_may_load(enum rf_device_choice choice);

/* About a second's work. Loading a driver takes as long, so `auto` leaves smaller jobs alone. */
enum {
    RF_DEVICE_PATIENCE_PIECES_A_THREAD = 1 << 19
};

struct rf_device_config {
    const struct rf_engine *engine;
    const struct rf_gpu_backend *const *backends;
    bool named;
    uint64_t patience_pieces; /* unless named: the CPU does so many before a driver is loaded */
    int64_t (*now_ns)(void);  /* as in struct rf_candidate */
};

struct rf_device;

/* Loads no driver and starts no thread, so a daemon may fork after it. */
int rf_device_create(const struct rf_device_config *config, struct rf_device **device);
void rf_device_destroy(struct rf_device *device);

struct rf_offload *rf_device_offload(struct rf_device *device);

/* Loads and probes now, if that has not begun, and waits for it. Returns whether a device is in
 * use; if not, `why` says why the last was refused. */
bool rf_device_start(struct rf_device *device, struct rf_gpu_fault *why);

/* The backend that is in use now, or "cpu". Both take NULL. */
const char *rf_device_name(const struct rf_device *device);
uint64_t rf_device_pieces(const struct rf_device *device);

#endif
