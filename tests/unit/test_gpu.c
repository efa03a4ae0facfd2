/* On each real backend that is present, the device code gives the logits of the scalar tier. */
#include "engine/clock.h"
#include "engine/nn/forward.h"
#include "engine/nn/image.h"
#include "engine/nn/sample.h"
#include "fs/lanes.h"
#include "fs/probe_text.h"
#include "kernels/tiers.h"
#include "tests/support/test.h"
#include "tests/support/tiny_model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SKIPPED = 77
};

static const struct rf_gpu_backend *backend;
static struct rf_gpu_fault fault;
static struct rf_lanes lanes;
static struct rf_model *model;
static struct rf_batch batch, expected;

static int64_t now_ns(void)
{
    return rf_clock_now_ns(CLOCK_MONOTONIC) /
           4; /* patient, since PoCL compiles beside other tests */
}

static void succeed(int error)
{
    if (error)
        fail_msg("%s: %s", backend->name, fault.text);
}

static void load(const void *file, size_t size)
{
    const char *problem;
    struct rf_gpu *gpu = NULL;
    struct rf_buffer image = {0};
    assert_int_equal(rf_model_create(file, size, &rf_tier_scalar, &model, &problem), 0);
    assert_int_equal(rf_image_of_model(model, &image), 0);
    succeed(backend->open(true, &gpu, &fault));
    rf_lanes_init(&lanes, backend, gpu, now_ns);
    succeed(backend->load(gpu, image.bytes, image.size, &fault));
    rf_buffer_fini(&image);
}

static void unload(void)
{
    rf_lanes_fini(&lanes);
    rf_model_destroy(model);
}

/* Two lanes run it at once. */
static void check_batch(void)
{
    static struct rf_forward scratch;
    struct rf_gpu_lane *both[2];
    expected = batch;
    rf_forward_run(model, &scratch, &expected);
    for (size_t i = 0; i < COUNT(both); i++)
        succeed(rf_lanes_start(&lanes, COUNT(both), &batch, &both[i], &fault));
    for (size_t i = 0; i < COUNT(both); i++) {
        memset(batch.logits, 0x55, sizeof batch.logits);
        succeed(rf_lanes_finish(&lanes, both[i], &batch, &fault));
        assert_memory_equal(batch.logits, expected.logits, batch.pieces * sizeof *batch.logits);
    }
}

/* Random rows reach the clamps that text seldom does. */
static void check_random(size_t pieces, size_t smallest, size_t largest, unsigned short seed[3])
{
    batch.pieces = batch.windows = 0;
    while (batch.pieces < pieces) {
        size_t size = smallest + (size_t)nrand48(seed) % (largest - smallest + 1);
        size = size < pieces - batch.pieces ? size : pieces - batch.pieces;
        batch.window_pieces[batch.windows++] = size;
        for (; size--; batch.pieces++)
            for (size_t slot = 0; slot < RF_SLOTS; slot++)
                batch.rows[batch.pieces][slot] = (size_t)nrand48(seed) % model->table_rows;
    }
    check_batch();
}

static void the_shipped_model_on_text_and_on_noise(void **state)
{
    (void)state;
    unsigned short seed[3] = {1, 2, 3};
    struct rf_buffer text = {0};
    load(NULL, 0);
    rf_probe_text_append(&text, RF_PROBE_TEXT_LONG_BYTES);
    assert_int_equal(rf_sample_batch(model, &text, &batch), 0);
    check_batch();
    check_random(1000, 1, RF_WINDOW_MAX, seed);
    rf_buffer_fini(&text);
    unload();
}

static void a_random_model_on_windows_of_every_size(void **state)
{
    (void)state;
    unsigned short seed[3] = {4, 5, 6};
    struct rf_buffer file = rf_tiny_model_make(7);
    load(file.bytes, file.size);
    for (size_t size = 1; size <= RF_WINDOW_MAX; size++)
        check_random(size, size, size, seed);
    check_random(300, 1, 1, seed);
    /* A full batch, in the windows that need the most teams. */
    check_random(RF_BATCH_PIECES_MAX, RF_WINDOW_MAX / 2 + 1, RF_WINDOW_MAX / 2 + 1, seed);
    unload();
    rf_buffer_fini(&file);
}

static void no_order_of_windows_needs_more_teams_than_there_is_room_for(void **state)
{
    (void)state;
    static struct rf_gpu_work work;
    batch.pieces = batch.windows = 0;
    for (size_t size = 1; batch.pieces + size <= RF_BATCH_PIECES_MAX;
         size = RF_WINDOW_MAX + 1 - size) {
        batch.window_pieces[batch.windows++] = size;
        batch.pieces += size;
    }
    assert_int_equal(rf_image_of_batch(&batch, &work), batch.windows);
    assert_in_range(batch.windows, RF_GPU_TEAMS_MAX - 4, RF_GPU_TEAMS_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shipped_model_on_text_and_on_noise),
        cmocka_unit_test(a_random_model_on_windows_of_every_size),
        cmocka_unit_test(no_order_of_windows_needs_more_teams_than_there_is_room_for),
    };
    const struct rf_gpu_backend *backends[] = {&rf_gpu_cuda, &rf_gpu_opencl};
    int ran = 0, failed = 0;
    for (size_t i = 0; i < COUNT(backends); i++) {
        struct rf_gpu *gpu;
        backend = backends[i];
        if (backend->open(true, &gpu, &fault)) {
            printf("no %s device: %s\n", backend->name, fault.text);
            continue;
        }
        printf("%s on %s\n", backend->name, gpu->device);
        backend->close(gpu);
        failed += cmocka_run_group_tests(tests, NULL, NULL);
        ran++;
    }
    return ran ? failed != 0 : SKIPPED;
}
