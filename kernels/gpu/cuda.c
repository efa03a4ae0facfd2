/* NVIDIA's driver API. The driver compiles our PTX for the card. */
#include "kernels/gpu/driver.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CALLS(X)                                                                                   \
    X(int, cuInit, unsigned)                                                                       \
    X(int, cuGetErrorString, int, const char **)                                                   \
    X(int, cuDriverGetVersion, int *)                                                              \
    X(int, cuDeviceGet, int *, int)                                                                \
    X(int, cuDeviceGetName, char *, int, int)                                                      \
    X(int, cuDevicePrimaryCtxRetain, void **, int)                                                 \
    X(int, cuDevicePrimaryCtxRelease_v2, int)                                                      \
    X(int, cuCtxSetCurrent, void *)                                                                \
    X(int, cuCtxSynchronize, void)                                                                 \
    X(int, cuModuleLoadData, void **, const void *)                                                \
    X(int, cuModuleGetFunction, void **, void *, const char *)                                     \
    X(int, cuMemAlloc_v2, uint64_t *, size_t)                                                      \
    X(int, cuMemAllocHost_v2, void **, size_t)                                                     \
    X(int, cuMemcpyHtoD_v2, uint64_t, const void *, size_t)                                        \
    X(int, cuMemcpyHtoDAsync_v2, uint64_t, const void *, size_t, void *)                           \
    X(int, cuMemcpyDtoHAsync_v2, void *, uint64_t, size_t, void *)                                 \
    X(int, cuStreamCreate, void **, unsigned)                                                      \
    X(int, cuStreamQuery, void *)                                                                  \
    X(int, cuLaunchKernel, void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,     \
      unsigned, void *, void **, void **)

enum {
    STREAM_NON_BLOCKING = 1,
    ERROR_NOT_READY = 600,
};

struct cuda {
    struct rf_gpu gpu;
    struct {
        CALLS(RF_DRIVER_MEMBER)
    } calls;
    int device;
    void *context, *kernel;
    uint64_t image;
};

/* A lane's memory is the same on both sides, and pinned on the host's. */
struct room {
    _Alignas(64) int16_t logits[RF_GPU_PIECES_MAX][RF_OUTPUTS];
    struct rf_gpu_work work;
};

struct lane {
    struct rf_gpu_lane lane;
    void *stream;
    uint64_t work, logits;
};

static int check(const struct cuda *cuda, const char *call, int result, struct rf_gpu_fault *fault)
{
    const char *words = NULL;
    if (!result)
        return 0;
    cuda->calls.cuGetErrorString(result, &words);
    return rf_driver_fail(fault, -EIO, "%s: %s (%d)", call, words ? words : "error", result);
}

#define FAILS(call, ...) check(cuda, #call, cuda->calls.call(__VA_ARGS__), fault)

/* The API tells only its own version; the library's file name has the driver's. */
static void name_driver(struct cuda *cuda, int version)
{
    Dl_info library;
    char path[PATH_MAX];
    bool found = dladdr((void *)cuda->calls.cuInit, &library) && realpath(library.dli_fname, path);
    snprintf(cuda->gpu.driver, sizeof cuda->gpu.driver, "CUDA %d.%d, %.80s", version / 1000,
             version % 1000 / 10, found ? basename(path) : "unknown library");
}

static int find_device(struct cuda *cuda, struct rf_gpu_fault *fault)
{
    static const char *const names[] = {CALLS(RF_DRIVER_NAME) NULL};
    int version;
    /* The driver numbers its cards from the fastest. */
    if (rf_driver_bind("libcuda.so.1", names, &cuda->calls, fault) || FAILS(cuInit, 0) ||
        FAILS(cuDriverGetVersion, &version) || FAILS(cuDeviceGet, &cuda->device, 0) ||
        FAILS(cuDeviceGetName, cuda->gpu.device, sizeof cuda->gpu.device - 1, cuda->device))
        return -ENODEV;
    name_driver(cuda, version);
    return 0;
}

static int open_gpu(bool any, struct rf_gpu **gpu, struct rf_gpu_fault *fault)
{
    (void)any;
    struct cuda *cuda = calloc(1, sizeof *cuda);
    int error = cuda ? find_device(cuda, fault) : rf_driver_fail(fault, -ENOMEM, "out of memory");
    if (error)
        free(cuda);
    else
        *gpu = &cuda->gpu;
    return error;
}

/* The context takes the module, the streams and all memory with it. */
static void close_gpu(struct rf_gpu *gpu)
{
    struct cuda *cuda = (struct cuda *)gpu;
    if (cuda->context)
        cuda->calls.cuDevicePrimaryCtxRelease_v2(cuda->device);
    free(cuda);
}

static int load(struct rf_gpu *gpu, const void *image, size_t bytes, struct rf_gpu_fault *fault)
{
    struct cuda *cuda = (struct cuda *)gpu;
    void *module;
    if (!*rf_gpu_ptx)
        return rf_driver_fail(fault, -ENOSYS,
                              "this build has no CUDA code: install clang and run make again");
    /* The copy may return early, and the lanes' streams would not wait for it. */
    if (FAILS(cuDevicePrimaryCtxRetain, &cuda->context, cuda->device) ||
        FAILS(cuCtxSetCurrent, cuda->context) || FAILS(cuModuleLoadData, &module, rf_gpu_ptx) ||
        FAILS(cuModuleGetFunction, &cuda->kernel, module, "rf_forward") ||
        FAILS(cuMemAlloc_v2, &cuda->image, bytes) ||
        FAILS(cuMemcpyHtoD_v2, cuda->image, image, bytes) || FAILS(cuCtxSynchronize, ))
        return -EIO;
    return 0;
}

static int create_lane(struct rf_gpu *gpu, struct rf_gpu_lane **made, struct rf_gpu_fault *fault)
{
    struct cuda *cuda = (struct cuda *)gpu;
    struct lane *lane = calloc(1, sizeof *lane);
    struct room *room;
    if (!lane)
        return rf_driver_fail(fault, -ENOMEM, "out of memory");
    *made = &lane->lane;
    if (FAILS(cuCtxSetCurrent, cuda->context) ||
        FAILS(cuStreamCreate, &lane->stream, STREAM_NON_BLOCKING) ||
        FAILS(cuMemAllocHost_v2, (void **)&room, sizeof *room) ||
        FAILS(cuMemAlloc_v2, &lane->logits, sizeof *room))
        return -EIO;
    lane->work = lane->logits + offsetof(struct room, work);
    lane->lane = (struct rf_gpu_lane){&room->work, room->logits};
    return 0;
}

static void destroy_lane(struct rf_gpu *gpu, struct rf_gpu_lane *lane)
{
    (void)gpu;
    free(lane);
}

static int start(struct rf_gpu *gpu, struct rf_gpu_lane *host, size_t teams,
                 struct rf_gpu_fault *fault)
{
    struct cuda *cuda = (struct cuda *)gpu;
    struct lane *lane = (struct lane *)host;
    void *arguments[] = {&cuda->image, &lane->work, &lane->logits};
    if (FAILS(cuCtxSetCurrent, cuda->context) ||
        FAILS(cuMemcpyHtoDAsync_v2, lane->work, host->work, rf_driver_work_bytes(host, teams),
              lane->stream) ||
        FAILS(cuLaunchKernel, cuda->kernel, teams, 1, 1, RF_GPU_TEAM_THREADS, 1, 1, 0, lane->stream,
              arguments, NULL) ||
        FAILS(cuMemcpyDtoHAsync_v2, host->logits, lane->logits, rf_driver_logit_bytes(host, teams),
              lane->stream))
        return -EIO;
    return 0;
}

static int poll_lane(struct rf_gpu *gpu, struct rf_gpu_lane *lane, struct rf_gpu_fault *fault)
{
    struct cuda *cuda = (struct cuda *)gpu;
    int result = cuda->calls.cuStreamQuery(((struct lane *)lane)->stream);
    return result == ERROR_NOT_READY ? -EINPROGRESS : check(cuda, "cuStreamQuery", result, fault);
}

const struct rf_gpu_backend rf_gpu_cuda = {
    .name = "cuda",
    .advice = "for an NVIDIA card of 2016 or later, install its driver (Debian: nvidia-driver)",
    .open = open_gpu,
    .close = close_gpu,
    .load = load,
    .create_lane = create_lane,
    .destroy_lane = destroy_lane,
    .start = start,
    .poll = poll_lane,
};
