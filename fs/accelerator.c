#include "fs/accelerator.h"

#include "engine/bounds.h"
#include "engine/clock.h"
#include "engine/nn/forward.h"
#include "engine/nn/image.h"
#include "engine/nn/sample.h"
#include "kernels/gpu/driver.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* More than any of the probe's text needs. */
enum {
    BYTES_A_PIECE = 8
};

struct trial {
    struct rf_forward forward;
    struct rf_batch batch;
    struct rf_accelerator *accelerator;
    const struct rf_model *model;
};

static int load(void *context)
{
    struct trial *trial = context;
    struct rf_accelerator *accelerator = trial->accelerator;
    struct rf_buffer image = {0};
    int error = rf_image_of_model(trial->model, &image);
    if (!error)
        error = accelerator->backend->load(accelerator->gpu, image.bytes, image.size,
                                           &accelerator->fault);
    rf_buffer_fini(&image);
    return error;
}

static int prepare(void *context, const struct rf_buffer *text, uint64_t *size)
{
    struct trial *trial = context;
    int error = rf_sample_batch(trial->model, text, &trial->batch);
    *size = trial->batch.pieces;
    return error;
}

/* The labels are the logits themselves. */
static int label(void *context, bool on_device, struct rf_buffer *labels)
{
    struct trial *trial = context;
    struct rf_batch *batch = &trial->batch;
    struct rf_lanes *lanes = &trial->accelerator->lanes;
    struct rf_gpu_fault *fault = &trial->accelerator->fault;
    struct rf_gpu_lane *lane;
    int error = 0;
    if (!on_device)
        rf_forward_run(trial->model, &trial->forward, batch);
    else if (!(error = rf_lanes_start(lanes, 1, batch, &lane, fault)))
        error = rf_lanes_finish(lanes, lane, batch, fault);
    rf_buffer_append(labels, batch->logits, batch->pieces * sizeof *batch->logits);
    return error;
}

static int probe(struct rf_accelerator *accelerator, const struct rf_accelerator_config *config)
{
    struct trial *trial = aligned_alloc(_Alignof(struct trial), sizeof *trial);
    if (!trial)
        return -ENOMEM;
    memset(trial, 0, sizeof *trial);
    trial->accelerator = accelerator;
    trial->model = rf_engine_model(config->engine);

    char build[64];
    snprintf(build, sizeof build, "%s %llx %llx", trial->model->tier->name,
             (unsigned long long)XXH3_64bits(rf_gpu_source, strlen(rf_gpu_source)),
             (unsigned long long)XXH3_64bits(rf_gpu_ptx, strlen(rf_gpu_ptx)));
    struct rf_candidate candidate = {
        .subject = {rf_engine_model_identity(config->engine), config->backend->name,
                    accelerator->gpu->device, accelerator->gpu->driver, build},
        .batch_bytes = BYTES_A_PIECE * RF_BATCH_PIECES_MAX,
        .context = trial,
        .load = load,
        .prepare = prepare,
        .label = label,
        .now_ns = config->now_ns,
    };
    int error = rf_probe_run(&candidate, config->mode, &accelerator->admission);
    free(trial);
    return error;
}

/* A device that is worth n cores serves n threads, with two batches each. The others keep to the
 * CPU instead of queueing for it. */
static size_t lanes_worth(const struct rf_verdict *verdict)
{
    const struct rf_timing *full = &verdict->timings[RF_VERDICT_TIMINGS - 1];
    return full->device_ns ? rf_max(2, 2 * full->cpu_ns / full->device_ns) : RF_LANES_MAX;
}

static int64_t monotonic_ns(void)
{
    return rf_clock_now_ns(CLOCK_MONOTONIC);
}

bool rf_accelerator_init(struct rf_accelerator *accelerator,
                         const struct rf_accelerator_config *config)
{
    *accelerator = (struct rf_accelerator){.backend = config->backend};
    int error = config->backend->open(config->mode != RF_PROBE_AUTO, &accelerator->gpu,
                                      &accelerator->fault);
    rf_lanes_init(&accelerator->lanes, config->backend, accelerator->gpu,
                  config->now_ns ? config->now_ns : monotonic_ns);
    if (!error)
        error = probe(accelerator, config);
    if (error && !*accelerator->fault.text)
        rf_driver_fail(&accelerator->fault, error, "%s", strerror(-error));
    accelerator->lane_limit = lanes_worth(&accelerator->admission.verdict);
    return accelerator->admission.in_use;
}

void rf_accelerator_fini(struct rf_accelerator *accelerator)
{
    rf_lanes_fini(&accelerator->lanes);
}

struct rf_gpu_lane *rf_accelerator_submit(struct rf_accelerator *accelerator,
                                          const struct rf_batch *batch)
{
    struct rf_gpu_lane *lane;
    struct rf_gpu_fault fault;
    if (!rf_admission_accepts(&accelerator->admission, batch->pieces))
        return NULL;
    int error = rf_lanes_start(&accelerator->lanes, accelerator->lane_limit, batch, &lane, &fault);
    if (error && error != -EBUSY)
        rf_admission_drop(&accelerator->admission, accelerator->backend->name, fault.text);
    return error ? NULL : lane;
}

bool rf_accelerator_collect(struct rf_accelerator *accelerator, struct rf_gpu_lane *lane,
                            struct rf_batch *batch)
{
    struct rf_gpu_fault fault;
    if (rf_lanes_finish(&accelerator->lanes, lane, batch, &fault))
        rf_admission_drop(&accelerator->admission, accelerator->backend->name, fault.text);
    /* What a device gives after another batch has failed is not trusted either. */
    return accelerator->admission.in_use;
}

const char *rf_accelerator_standing(const struct rf_accelerator *accelerator)
{
    enum rf_outcome outcome = accelerator->admission.verdict.outcome;
    return outcome ? rf_outcome_meaning(outcome) : accelerator->fault.text;
}
