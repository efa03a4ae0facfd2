/* OpenCL 1.2, through the system's loader. The driver compiles our source for the device. */
#include "kernels/gpu/driver.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define CALLS(X)                                                                                   \
    X(int, clGetPlatformIDs, unsigned, void **, unsigned *)                                        \
    X(int, clGetDeviceIDs, void *, uint64_t, unsigned, void **, unsigned *)                        \
    X(int, clGetDeviceInfo, void *, unsigned, size_t, void *, size_t *)                            \
    X(void *, clCreateContext, void *, unsigned, void **, void *, void *, int *)                   \
    X(void *, clCreateProgramWithSource, void *, unsigned, const char **, size_t *, int *)         \
    X(int, clBuildProgram, void *, unsigned, void **, const char *, void *, void *)                \
    X(void *, clCreateKernel, void *, const char *, int *)                                         \
    X(void *, clCreateBuffer, void *, uint64_t, size_t, const void *, int *)                       \
    X(void *, clCreateCommandQueue, void *, void *, uint64_t, int *)                               \
    X(int, clSetKernelArg, void *, unsigned, size_t, const void *)                                 \
    X(int, clEnqueueWriteBuffer, void *, void *, unsigned, size_t, size_t, const void *, unsigned, \
      void **, void **)                                                                            \
    X(int, clEnqueueNDRangeKernel, void *, void *, unsigned, const size_t *, const size_t *,       \
      const size_t *, unsigned, void **, void **)                                                  \
    X(int, clEnqueueReadBuffer, void *, void *, unsigned, size_t, size_t, void *, unsigned,        \
      void **, void **)                                                                            \
    X(int, clFlush, void *)                                                                        \
    X(int, clGetEventInfo, void *, unsigned, size_t, void *, size_t *)                             \
    X(int, clReleaseEvent, void *)                                                                 \
    X(int, clReleaseKernel, void *)                                                                \
    X(int, clReleaseMemObject, void *)                                                             \
    X(int, clReleaseCommandQueue, void *)                                                          \
    X(int, clReleaseProgram, void *)                                                               \
    X(int, clReleaseContext, void *)

enum {
    TYPE_CPU = 1 << 1,
    TYPE_GPU = 1 << 2,
    DEVICE_TYPE = 0x1000,
    DEVICE_COMPUTE_UNITS = 0x1002,
    DEVICE_NAME = 0x102B,
    DRIVER_VERSION = 0x102D,
    DEVICE_HOST_UNIFIED_MEMORY = 0x1035,
    DEVICE_COMPUTE_CAPABILITY_MAJOR_NV = 0x4000,
    MEMORY_WRITE_ONLY = 1 << 1,
    MEMORY_READ_ONLY = 1 << 2,
    MEMORY_COPY = 1 << 5,
    EVENT_STATUS = 0x11D3,
    LIST_MAX = 16,
};

struct opencl {
    struct rf_gpu gpu;
    struct {
        CALLS(RF_DRIVER_MEMBER)
    } calls;
    void *device, *context, *program, *image;
};

enum command {
    COMMAND_WRITE,
    COMMAND_RUN,
    COMMAND_READ,
    COMMAND_COUNT,
};

struct lane {
    struct rf_gpu_lane lane;
    void *queue, *kernel, *work, *logits;
    void *events[COMMAND_COUNT];
    struct rf_gpu_work host_work;
    int16_t host_logits[RF_GPU_PIECES_MAX][RF_OUTPUTS];
};

static int check(const char *call, int result, struct rf_gpu_fault *fault)
{
    return result ? rf_driver_fail(fault, -EIO, "%s: error %d", call, result) : 0;
}

#define FAILS(call, ...) check(#call, cl->calls.call(__VA_ARGS__), fault)
#define FAILS_TO_MAKE(made, call, ...)                                                             \
    ((made) = cl->calls.call(__VA_ARGS__, &result), check(#call, result, fault))
#define RELEASE(call, object) ((object) ? cl->calls.call(object) : 0)

/* 0 if the device does not say. */
static uint64_t number_of(const struct opencl *cl, void *device, unsigned property)
{
    uint64_t number = 0; /* little-endian, so it serves for narrower ones too */
    cl->calls.clGetDeviceInfo(device, property, sizeof number, &number, NULL);
    return number;
}

/* A card before a built-in GPU before a processor, and then the larger. */
static uint64_t rank_of(const struct opencl *cl, void *device)
{
    uint64_t is_gpu = (number_of(cl, device, DEVICE_TYPE) & TYPE_GPU) != 0;
    uint64_t is_card = !number_of(cl, device, DEVICE_HOST_UNIFIED_MEMORY);
    return is_gpu << 33 | is_card << 32 | number_of(cl, device, DEVICE_COMPUTE_UNITS);
}

static int find_device(struct opencl *cl, bool any, struct rf_gpu_fault *fault)
{
    static const char *const names[] = {CALLS(RF_DRIVER_NAME) NULL};
    /* Listing the platforms loads every driver, and one for the processor takes 100 MB. */
    if (!any && !rf_gpu_has_node())
        return rf_driver_fail(fault, -ENODEV, "there is no GPU in /dev");
    if (rf_driver_bind("libOpenCL.so.1", names, &cl->calls, fault))
        return -ENODEV;

    void *platforms[LIST_MAX + 1] = {0};
    cl->calls.clGetPlatformIDs(LIST_MAX, platforms, NULL);
    for (void **platform = platforms; *platform; platform++) {
        void *devices[LIST_MAX + 1] = {0};
        cl->calls.clGetDeviceIDs(*platform, TYPE_GPU | (any ? TYPE_CPU : 0), LIST_MAX, devices,
                                 NULL);
        for (void **device = devices; *device; device++)
            if (!cl->device || rank_of(cl, *device) > rank_of(cl, cl->device))
                cl->device = *device;
    }
    if (!cl->device)
        return rf_driver_fail(fault, -ENODEV, "no OpenCL driver offers a device");
    struct rf_gpu *gpu = &cl->gpu;
    gpu->needs_naming = !(number_of(cl, cl->device, DEVICE_TYPE) & TYPE_GPU) || !rf_gpu_has_node();
    if (FAILS(clGetDeviceInfo, cl->device, DEVICE_NAME, sizeof gpu->device, gpu->device, NULL) ||
        FAILS(clGetDeviceInfo, cl->device, DRIVER_VERSION, sizeof gpu->driver, gpu->driver, NULL))
        return -ENODEV;
    return 0;
}

static int open_gpu(bool any, struct rf_gpu **gpu, struct rf_gpu_fault *fault)
{
    struct opencl *cl = calloc(1, sizeof *cl);
    int error = cl ? find_device(cl, any, fault) : rf_driver_fail(fault, -ENOMEM, "out of memory");
    if (error)
        free(cl);
    else
        *gpu = &cl->gpu;
    return error;
}

static void close_gpu(struct rf_gpu *gpu)
{
    struct opencl *cl = (struct opencl *)gpu;
    RELEASE(clReleaseMemObject, cl->image);
    RELEASE(clReleaseProgram, cl->program);
    RELEASE(clReleaseContext, cl->context);
    free(cl);
}

static int load(struct rf_gpu *gpu, const void *image, size_t bytes, struct rf_gpu_fault *fault)
{
    struct opencl *cl = (struct opencl *)gpu;
    const char *source = rf_gpu_source;
    /* NVIDIA's compiler takes PTX inline; dp4a came with capability 6.1. */
    bool has_dp4a = number_of(cl, cl->device, DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) > 6;
    int result;
    if (FAILS_TO_MAKE(cl->context, clCreateContext, NULL, 1, &cl->device, NULL, NULL) ||
        FAILS_TO_MAKE(cl->program, clCreateProgramWithSource, cl->context, 1, &source, NULL) ||
        FAILS(clBuildProgram, cl->program, 1, &cl->device, has_dp4a ? "-w -DRF_HAS_DP4A" : "-w",
              NULL, NULL) ||
        FAILS_TO_MAKE(cl->image, clCreateBuffer, cl->context, MEMORY_READ_ONLY | MEMORY_COPY, bytes,
                      image))
        return -EIO;
    return 0;
}

static int create_lane(struct rf_gpu *gpu, struct rf_gpu_lane **made, struct rf_gpu_fault *fault)
{
    struct opencl *cl = (struct opencl *)gpu;
    struct lane *lane = calloc(1, sizeof *lane);
    if (!lane)
        return rf_driver_fail(fault, -ENOMEM, "out of memory");
    lane->lane = (struct rf_gpu_lane){&lane->host_work, lane->host_logits};
    *made = &lane->lane;
    int result;
    if (FAILS_TO_MAKE(lane->queue, clCreateCommandQueue, cl->context, cl->device, 0) ||
        FAILS_TO_MAKE(lane->kernel, clCreateKernel, cl->program, "rf_forward") ||
        FAILS_TO_MAKE(lane->work, clCreateBuffer, cl->context, MEMORY_READ_ONLY,
                      sizeof lane->host_work, NULL) ||
        FAILS_TO_MAKE(lane->logits, clCreateBuffer, cl->context, MEMORY_WRITE_ONLY,
                      sizeof lane->host_logits, NULL) ||
        FAILS(clSetKernelArg, lane->kernel, 0, sizeof cl->image, &cl->image) ||
        FAILS(clSetKernelArg, lane->kernel, 1, sizeof lane->work, &lane->work) ||
        FAILS(clSetKernelArg, lane->kernel, 2, sizeof lane->logits, &lane->logits))
        return -EIO;
    return 0;
}

static void release_events(const struct opencl *cl, struct lane *lane)
{
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        RELEASE(clReleaseEvent, lane->events[i]);
        lane->events[i] = NULL;
    }
}

static void destroy_lane(struct rf_gpu *gpu, struct rf_gpu_lane *host)
{
    struct opencl *cl = (struct opencl *)gpu;
    struct lane *lane = (struct lane *)host;
    release_events(cl, lane);
    RELEASE(clReleaseKernel, lane->kernel);
    RELEASE(clReleaseMemObject, lane->work);
    RELEASE(clReleaseMemObject, lane->logits);
    RELEASE(clReleaseCommandQueue, lane->queue);
    free(lane);
}

static int start(struct rf_gpu *gpu, struct rf_gpu_lane *host, size_t teams,
                 struct rf_gpu_fault *fault)
{
    struct opencl *cl = (struct opencl *)gpu;
    struct lane *lane = (struct lane *)host;
    const size_t team = RF_GPU_TEAM_THREADS, threads = teams * team;
    release_events(cl, lane);
    if (FAILS(clEnqueueWriteBuffer, lane->queue, lane->work, false, 0,
              rf_driver_work_bytes(host, teams), host->work, 0, NULL,
              &lane->events[COMMAND_WRITE]) ||
        FAILS(clEnqueueNDRangeKernel, lane->queue, lane->kernel, 1, NULL, &threads, &team, 0, NULL,
              &lane->events[COMMAND_RUN]) ||
        FAILS(clEnqueueReadBuffer, lane->queue, lane->logits, false, 0,
              rf_driver_logit_bytes(host, teams), host->logits, 0, NULL,
              &lane->events[COMMAND_READ]) ||
        FAILS(clFlush, lane->queue))
        return -EIO;
    return 0;
}

/* Each command is asked, since a read may succeed after a kernel that failed. */
static int poll_lane(struct rf_gpu *gpu, struct rf_gpu_lane *host, struct rf_gpu_fault *fault)
{
    struct opencl *cl = (struct opencl *)gpu;
    struct lane *lane = (struct lane *)host;
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        int status;
        if (FAILS(clGetEventInfo, lane->events[i], EVENT_STATUS, sizeof status, &status, NULL))
            return -EIO;
        if (status)
            return status > 0 ? -EINPROGRESS : check("a queued command", status, fault);
    }
    return 0;
}

const struct rf_gpu_backend rf_gpu_opencl = {
    .name = "opencl",
    .advice = "install OpenCL's loader and your GPU's driver (Debian: ocl-icd-libopencl1, and "
              "intel-opencl-icd or mesa-opencl-icd; AMD: ROCm), and join the group 'render'",
    .open = open_gpu,
    .close = close_gpu,
    .load = load,
    .create_lane = create_lane,
    .destroy_lane = destroy_lane,
    .start = start,
    .poll = poll_lane,
};
