#include "fs/device.h"

#include "engine/nn/offload.h"
#include "fs/accelerator.h"
#include "fs/log.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

static const struct {
    const char *name;
    const struct rf_gpu_backend *backends[3];
} choices[RF_DEVICE_COUNT] = {
    [RF_DEVICE_AUTO] = {"auto", {&rf_gpu_cuda, &rf_gpu_opencl}},
    [RF_DEVICE_CPU] = {"cpu", {NULL}},
    [RF_DEVICE_CUDA] = {"cuda", {&rf_gpu_cuda}},
    [RF_DEVICE_OPENCL] = {"opencl", {&rf_gpu_opencl}},
};

struct rf_device {
    struct rf_offload offload;
    struct rf_device_config config;
    _Atomic uint64_t pieces_declined, pieces_done;
    atomic_bool begun, closing;
    atomic_bool loading; /* `loader` is yet to be joined */
    atomic_bool chosen;  /* `accelerator` is set, for good */
    pthread_t loader;
    struct rf_gpu_fault refusal;
    struct rf_accelerator accelerator;
};

const char *rf_device_choice_name(enum rf_device_choice choice)
{
    return choices[choice].name;
}

const struct rf_gpu_backend *const *rf_device_backends(enum rf_device_choice choice)
{
    return choices[choice].backends;
}

bool rf_device_may_load(enum rf_device_choice choice)
{
    return choice == RF_DEVICE_AUTO ? rf_gpu_has_node() : choice != RF_DEVICE_CPU;
}

static void choose(struct rf_device *device)
{
    const struct rf_device_config *config = &device->config;
    struct rf_accelerator *accelerator = &device->accelerator;
    for (size_t i = 0; config->backends[i] && !device->chosen && !device->closing; i++) {
        struct rf_accelerator_config candidate = {config->engine, config->backends[i],
                                                  config->named ? RF_PROBE_NAMED : RF_PROBE_AUTO,
                                                  config->now_ns};
        if (rf_accelerator_init(accelerator, &candidate)) {
            device->chosen = true;
            break;
        }
        snprintf(device->refusal.text, sizeof device->refusal.text, "%s",
                 rf_accelerator_standing(accelerator));
        if (!config->named && accelerator->admission.verdict.outcome == RF_OUTCOME_WRONG)
            rf_log(LOG_WARNING, "the %s device is not used: %s", config->backends[i]->name,
                   device->refusal.text);
        rf_accelerator_fini(accelerator);
    }
}

/* A driver's compiler (LLVM) takes the signals over, and would end a mount without unmounting. */
static void *choose_keeping_signals(void *device)
{
    static const int kept[] = {SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM, SIGXFSZ};
    struct sigaction before[sizeof kept / sizeof *kept];
    for (size_t i = 0; i < sizeof kept / sizeof *kept; i++)
        sigaction(kept[i], NULL, &before[i]);
    choose(device);
    for (size_t i = 0; i < sizeof kept / sizeof *kept; i++)
        sigaction(kept[i], &before[i], NULL);
    return NULL;
}

/* The workers go on meanwhile. The driver's threads inherit a mask that keeps signals from them. */
static void begin_choosing(struct rf_device *device)
{
    if (atomic_exchange(&device->begun, true))
        return;
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    device->loading = !pthread_create(&device->loader, NULL, choose_keeping_signals, device);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void await_choice(struct rf_device *device)
{
    if (atomic_exchange(&device->loading, false))
        pthread_join(device->loader, NULL);
}

static bool is_in_use(const struct rf_device *device)
{
    return device && device->chosen && device->accelerator.admission.in_use;
}

static bool is_ready(struct rf_offload *offload)
{
    return is_in_use((struct rf_device *)offload);
}

static struct rf_gpu_lane *submit(struct rf_offload *offload, const struct rf_batch *batch)
{
    struct rf_device *device = (struct rf_device *)offload;
    if (device->chosen)
        return rf_accelerator_submit(&device->accelerator, batch);
    /* A trickle of lines would never fill a GPU's batch, however long it lasts. */
    bool full = batch->pieces + RF_WINDOW_MAX > RF_BATCH_PIECES;
    if (!full || device->begun)
        return NULL;
    device->pieces_declined += batch->pieces;
    if (device->pieces_declined >= device->config.patience_pieces)
        begin_choosing(device);
    return NULL;
}

static bool collect(struct rf_offload *offload, struct rf_gpu_lane *lane, struct rf_batch *batch)
{
    struct rf_device *device = (struct rf_device *)offload;
    bool collected = rf_accelerator_collect(&device->accelerator, lane, batch);
    device->pieces_done += collected ? batch->pieces : 0;
    return collected;
}

static void condemn(struct rf_offload *offload)
{
    struct rf_accelerator *accelerator = &((struct rf_device *)offload)->accelerator;
    rf_admission_condemn(&accelerator->admission, accelerator->backend->name);
}

int rf_device_create(const struct rf_device_config *config, struct rf_device **device)
{
    struct rf_device *made = calloc(1, sizeof *made);
    if (!made)
        return -ENOMEM;
    made->offload = (struct rf_offload){is_ready, submit, collect, condemn};
    made->config = *config;
    made->refusal = (struct rf_gpu_fault){"no thread could be started to load it"};
    *device = made;
    return 0;
}

void rf_device_destroy(struct rf_device *device)
{
    if (!device)
        return;
    device->closing = true;
    await_choice(device);
    if (device->chosen)
        rf_accelerator_fini(&device->accelerator);
    free(device);
}

struct rf_offload *rf_device_offload(struct rf_device *device)
{
    return &device->offload;
}

bool rf_device_start(struct rf_device *device, struct rf_gpu_fault *why)
{
    begin_choosing(device);
    await_choice(device);
    *why = device->refusal;
    return is_in_use(device);
}

const char *rf_device_name(const struct rf_device *device)
{
    return is_in_use(device) ? device->accelerator.backend->name : "cpu";
}

uint64_t rf_device_pieces(const struct rf_device *device)
{
    return device ? device->pieces_done : 0;
}
