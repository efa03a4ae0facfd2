#include "fs/lanes.h"

#include "engine/bounds.h"
#include "engine/clock.h"
#include "engine/nn/image.h"
#include "kernels/gpu/driver.h"

#include <errno.h>
#include <string.h>

enum {
    PAUSE_MAX_NS = 1000000
};

void rf_lanes_init(struct rf_lanes *lanes, const struct rf_gpu_backend *backend, struct rf_gpu *gpu,
                   int64_t (*now_ns)(void))
{
    *lanes = (struct rf_lanes){.backend = backend, .gpu = gpu, .now_ns = now_ns};
    pthread_mutex_init(&lanes->lock, NULL);
}

void rf_lanes_fini(struct rf_lanes *lanes)
{
    pthread_mutex_destroy(&lanes->lock);
    if (!lanes->gpu || lanes->broken)
        return;
    while (lanes->idle_count)
        lanes->backend->destroy_lane(lanes->gpu, lanes->idle[--lanes->idle_count]);
    lanes->backend->close(lanes->gpu);
}

static int take_lane(struct rf_lanes *lanes, size_t limit, struct rf_gpu_lane **lane,
                     struct rf_gpu_fault *fault)
{
    pthread_mutex_lock(&lanes->lock);
    bool allowed = lanes->busy < rf_min(limit, RF_LANES_MAX);
    lanes->busy += allowed;
    *lane = allowed && lanes->idle_count ? lanes->idle[--lanes->idle_count] : NULL;
    pthread_mutex_unlock(&lanes->lock);
    if (!allowed)
        return -EBUSY;
    return *lane ? 0 : lanes->backend->create_lane(lanes->gpu, lane, fault);
}

static int give_back(struct rf_lanes *lanes, struct rf_gpu_lane *lane, int error)
{
    if (error)
        lanes->broken = true;
    pthread_mutex_lock(&lanes->lock);
    lanes->busy--;
    if (lane)
        lanes->idle[lanes->idle_count++] = lane;
    pthread_mutex_unlock(&lanes->lock);
    return error;
}

int rf_lanes_start(struct rf_lanes *lanes, size_t limit, const struct rf_batch *batch,
                   struct rf_gpu_lane **lane, struct rf_gpu_fault *fault)
{
    int error = take_lane(lanes, limit, lane, fault);
    if (error == -EBUSY)
        return error;
    /* Asked after the lane is taken, since it may be the one that broke. */
    if (!error && lanes->broken)
        error = rf_driver_fail(fault, -EIO, "another batch failed");
    if (!error)
        error = lanes->backend->start(lanes->gpu, *lane, rf_image_of_batch(batch, (*lane)->work),
                                      fault);
    return error ? give_back(lanes, *lane, error) : 0;
}

/* A driver's own wait would spin on a core that has work, and would never give up. */
static int await(struct rf_lanes *lanes, struct rf_gpu_lane *lane, struct rf_gpu_fault *fault)
{
    int64_t start_ns = 0;
    for (;;) {
        int error = lanes->backend->poll(lanes->gpu, lane, fault);
        if (error != -EINPROGRESS)
            return error;
        int64_t now_ns = lanes->now_ns();
        start_ns = start_ns ? start_ns : now_ns;
        if (lanes->broken || now_ns - start_ns > RF_LANE_PATIENCE_SECONDS * RF_SECOND_NS)
            return rf_driver_fail(fault, -ETIMEDOUT, "it does not answer");
        nanosleep(&(struct timespec){.tv_nsec = 1 + rf_min((now_ns - start_ns) / 16, PAUSE_MAX_NS)},
                  NULL);
    }
}

int rf_lanes_finish(struct rf_lanes *lanes, struct rf_gpu_lane *lane, struct rf_batch *batch,
                    struct rf_gpu_fault *fault)
{
    int error = await(lanes, lane, fault);
    if (!error)
        memcpy(batch->logits, lane->logits, batch->pieces * sizeof *batch->logits);
    return give_back(lanes, lane, error);
}
