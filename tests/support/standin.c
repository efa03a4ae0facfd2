#include "tests/support/standin.h"

#include "engine/clock.h"
#include "engine/nn/decode.h"
#include "engine/nn/forward.h"
#include "kernels/gpu/driver.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

enum {
    CPU_NS = 1000000,
    FAST_NS = CPU_NS / 2,
    SLOW_NS = CPU_NS * 7 / 10, /* faster than the CPU, but not by half */
};

struct lane {
    struct rf_gpu_lane lane;
    enum rf_ailment ailment;
    struct rf_gpu_work work;
    struct rf_batch batch;
};

struct rf_standin rf_standin;

static _Thread_local int64_t clock_ns;

int64_t rf_standin_now_ns(void)
{
    return clock_ns += CPU_NS;
}

static int open_gpu(bool any, struct rf_gpu **gpu, struct rf_gpu_fault *fault)
{
    static struct rf_gpu the_one;
    (void)any, (void)fault;
    rf_standin.opens++;
    snprintf(the_one.device, sizeof the_one.device, "%s", rf_standin.device);
    snprintf(the_one.driver, sizeof the_one.driver, "%s", rf_standin.driver);
    *gpu = &the_one;
    return 0;
}

static void close_gpu(struct rf_gpu *gpu)
{
    (void)gpu;
}

static int load(struct rf_gpu *gpu, const void *image, size_t bytes, struct rf_gpu_fault *fault)
{
    (void)gpu, (void)image, (void)bytes;
    rf_standin.loads++;
    return rf_standin.fails_to_load ? rf_driver_fail(fault, -EIO, "it is out of memory") : 0;
}

/* Mapped, as a driver's memory is: a broken device's lanes are abandoned on purpose. */
static int create_lane(struct rf_gpu *gpu, struct rf_gpu_lane **made, struct rf_gpu_fault *fault)
{
    (void)gpu;
    struct lane *lane =
        mmap(NULL, sizeof *lane, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (lane == MAP_FAILED)
        return rf_driver_fail(fault, -ENOMEM, "no lane");
    lane->lane = (struct rf_gpu_lane){&lane->work, lane->batch.logits};
    *made = &lane->lane;
    return 0;
}

static void destroy_lane(struct rf_gpu *gpu, struct rf_gpu_lane *lane)
{
    (void)gpu;
    munmap(lane, sizeof(struct lane));
}

static void compute(struct lane *lane)
{
    static _Thread_local struct rf_forward scratch;
    struct rf_batch *batch = &lane->batch;
    batch->windows = 0;
    for (size_t i = 0; i < batch->pieces; i++) {
        memcpy(batch->rows[i], lane->work.pieces[i].rows, sizeof *batch->rows);
        if (!lane->work.pieces[i].earlier)
            batch->window_pieces[batch->windows++] = lane->work.pieces[i].window;
    }
    rf_forward_run(rf_standin.model, &scratch, batch);
    for (size_t i = 0; i < batch->pieces && lane->ailment == RF_AILMENT_BLIND; i++) {
        struct rf_piece piece;
        rf_decode_piece(batch->logits[i], &piece);
        if (piece.kind == RF_CLASS_SECRET)
            batch->logits[i][RF_CLASS_NONE] = RF_STREAM_MAX;
    }
}

static void count(size_t pieces)
{
    size_t in_flight = ++rf_standin.in_flight;
    if (in_flight > rf_standin.most_in_flight)
        rf_standin.most_in_flight = in_flight;
    if (!rf_standin.smallest_batch || pieces < rf_standin.smallest_batch)
        rf_standin.smallest_batch = pieces;
    clock_ns += (pieces >= rf_standin.wins_from ? FAST_NS : SLOW_NS) - CPU_NS;
}

static int start(struct rf_gpu *gpu, struct rf_gpu_lane *host, size_t teams,
                 struct rf_gpu_fault *fault)
{
    (void)gpu;
    struct lane *lane = (struct lane *)host;
    lane->ailment =
        rf_standin.batches++ < rf_standin.healthy_batches ? RF_AILMENT_NONE : rf_standin.ailment;
    if (lane->ailment == RF_AILMENT_REFUSES)
        return rf_driver_fail(fault, -EIO, "it refuses to launch");
    lane->batch.pieces = lane->work.team_starts[teams];
    count(lane->batch.pieces);
    if (lane->ailment == RF_AILMENT_NONE || lane->ailment == RF_AILMENT_BLIND)
        compute(lane);
    return 0;
}

static int poll_lane(struct rf_gpu *gpu, struct rf_gpu_lane *host, struct rf_gpu_fault *fault)
{
    (void)gpu;
    const struct lane *lane = (struct lane *)host;
    if (lane->ailment == RF_AILMENT_HANGS) {
        clock_ns += 10 * RF_SECOND_NS;
        return -EINPROGRESS;
    }
    rf_standin.in_flight--;
    return lane->ailment == RF_AILMENT_DIES ? rf_driver_fail(fault, -EIO, "it fell off the bus")
                                            : 0;
}

const struct rf_gpu_backend rf_standin_backend = {
    .name = "stand-in",
    .advice = "",
    .open = open_gpu,
    .close = close_gpu,
    .load = load,
    .create_lane = create_lane,
    .destroy_lane = destroy_lane,
    .start = start,
    .poll = poll_lane,
};
