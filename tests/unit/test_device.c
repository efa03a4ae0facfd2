/* The probe and the fallback, on a stand-in for a GPU. */
#include "engine/nn/decode.h"
#include "engine/nn/forward.h"
#include "engine/nn/sample.h"
#include "fs/accelerator.h"
#include "fs/device.h"
#include "fs/home.h"
#include "fs/probe_text.h"
#include "tests/support/redaction.h"
#include "tests/support/scratch.h"
#include "tests/support/standin.h"
#include "tests/support/test.h"
#include "tools/workload.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    PROBE_BATCHES = 3 * RF_VERDICT_TIMINGS, /* a warm-up and two passes at each size */
};

static struct rf_rig rig;
static struct rf_buffer text;
static struct rf_redaction expected;
static struct rf_device *device;

static void use_model(enum rf_rig_model kind)
{
    rf_rig_init(&rig, kind, RF_STYLE_LABEL, "text");
    rf_rig_configure(&rig, (struct rf_engine_config){.style = RF_STYLE_LABEL, .format = "text"});
    rf_standin.model = rig.model;
}

static int set_up(void **state)
{
    char here[PATH_MAX];
    rf_standin = (struct rf_standin){.device = "Stand-in 1", .driver = "1.0"};
    use_model(RF_RIG_SHIPPED);
    return rf_scratch_enter(state) || !getcwd(here, sizeof here) ||
           setenv("XDG_STATE_HOME", here, true);
}

static void unplug(void)
{
    rf_model_set_offload(rig.model, NULL);
    rf_device_destroy(device);
    device = NULL;
}

static int tear_down(void **state)
{
    unplug();
    rf_rig_fini(&rig);
    return rf_scratch_leave(state);
}

/* As a new process would. */
static void plug_in(bool named, uint64_t patience_pieces)
{
    static const struct rf_gpu_backend *const backends[] = {&rf_standin_backend, NULL};
    struct rf_device_config config = {rig.engine, backends, named, patience_pieces,
                                      rf_standin_now_ns};
    unplug();
    rf_standin.opens = rf_standin.loads = rf_standin.batches = rf_standin.in_flight = 0;
    assert_int_equal(rf_device_create(&config, &device), 0);
    rf_model_set_offload(rig.model, rf_device_offload(device));
}

static struct rf_gpu_fault why;

static bool is_admitted(bool named)
{
    plug_in(named, 0);
    return rf_device_start(device, &why);
}

static void assert_result_is_the_cpus(void)
{
    struct rf_redaction made = rf_redaction_of_file(&rig, text.bytes, text.size);
    assert_true(rf_redaction_equals(&expected, &made));
    rf_redaction_fini(&made);
}

static void redact_start(size_t bytes)
{
    struct rf_redaction made = rf_redaction_of_file(&rig, text.bytes, bytes);
    rf_redaction_fini(&made);
}

static void each_text_has_its_size_and_holds_secrets_and_names(void **state)
{
    (void)state;
    static const size_t sizes[][2] = {{RF_PROBE_TEXT_SHORT_BYTES, 64},
                                      {RF_PROBE_TEXT_MIDDLE_BYTES, 580},
                                      {RF_PROBE_TEXT_LONG_BYTES, 1100}};
    static struct rf_forward scratch;
    static struct rf_batch batch;
    for (size_t i = 0; i < COUNT(sizes); i++) {
        struct rf_buffer probe = {0};
        rf_probe_text_append(&probe, sizes[i][0]);
        assert_int_equal(rf_sample_batch(rig.model, &probe, &batch), 0);
        assert_in_range(batch.pieces, sizes[i][1] * 95 / 100, sizes[i][1] * 105 / 100);
        rf_forward_run(rig.model, &scratch, &batch);
        size_t found[RF_CLASS_COUNT] = {0};
        for (size_t row = 0; row < batch.pieces; row++) {
            struct rf_piece piece;
            rf_decode_piece(batch.logits[row], &piece);
            found[piece.kind]++;
        }
        assert_true(found[RF_CLASS_SECRET] && found[RF_CLASS_PERSON]);
        rf_buffer_fini(&probe);
    }
}

static void right_and_fast_gets_the_work_two_batches_at_a_time(void **state)
{
    (void)state;
    assert_true(is_admitted(false));
    assert_int_equal(rf_standin.batches, PROBE_BATCHES);
    assert_int_equal(rf_standin.most_in_flight, 1);
    assert_result_is_the_cpus();
    assert_string_equal(rf_device_name(device), "stand-in");
    assert_true(rf_device_pieces(device) > 4 * RF_BATCH_PIECES_MAX);
    assert_int_equal(rf_standin.most_in_flight, 2);
    assert_int_equal(rf_standin.in_flight, 0);
}

static void fast_and_wrong_only_on_secrets_is_rejected_even_by_name(void **state)
{
    (void)state;
    rf_standin.ailment = RF_AILMENT_BLIND;
    for (int named = 0; named < 2; named++) {
        assert_false(is_admitted(named));
        assert_string_equal(why.text, rf_outcome_meaning(RF_OUTCOME_WRONG));
        assert_result_is_the_cpus();
        assert_int_equal(rf_standin.batches, 1);
    }
}

static void wrong_only_in_the_last_pass_is_rejected(void **state)
{
    (void)state;
    rf_standin.ailment = RF_AILMENT_BLIND;
    rf_standin.healthy_batches = PROBE_BATCHES - 1;
    assert_false(is_admitted(false));
}

static void right_and_slow_is_rejected_unless_named(void **state)
{
    (void)state;
    rf_standin.wins_from = SIZE_MAX;
    assert_false(is_admitted(false));
    assert_string_equal(why.text, rf_outcome_meaning(RF_OUTCOME_SLOW));
    assert_result_is_the_cpus();
    assert_int_equal(rf_device_pieces(device), 0);

    assert_true(is_admitted(true));
    assert_int_equal(rf_standin.batches, RF_VERDICT_TIMINGS);
    redact_start(20);
    assert_true(rf_device_pieces(device) > 0);
    assert_false(is_admitted(false));
}

static void only_sizes_at_which_it_won_are_sent(void **state)
{
    (void)state;
    rf_standin.wins_from = 2000;
    assert_true(is_admitted(false));
    rf_standin.smallest_batch = 0;
    for (size_t bytes = 100; bytes < 20000; bytes *= 3)
        redact_start(bytes);
    assert_int_equal(rf_device_pieces(device), 0);
    assert_result_is_the_cpus();
    assert_in_range(rf_standin.smallest_batch, RF_BATCH_PIECES_MAX * 7 / 8, RF_BATCH_PIECES_MAX);
}

static void a_device_is_never_queued_beyond_its_worth(void **state)
{
    (void)state;
    static struct rf_batch batch;
    static struct rf_accelerator accelerator;
    struct rf_gpu_lane *lanes[4]; /* it is worth two cores */
    struct rf_accelerator_config config = {rig.engine, &rf_standin_backend, RF_PROBE_AUTO,
                                           rf_standin_now_ns};
    assert_true(rf_accelerator_init(&accelerator, &config));
    assert_int_equal(rf_sample_batch(rig.model, &text, &batch), 0);
    for (size_t i = 0; i < COUNT(lanes); i++)
        assert_non_null(lanes[i] = rf_accelerator_submit(&accelerator, &batch));
    assert_null(rf_accelerator_submit(&accelerator, &batch));
    for (size_t i = 0; i < COUNT(lanes); i++)
        assert_true(rf_accelerator_collect(&accelerator, lanes[i], &batch));
    rf_accelerator_fini(&accelerator);
}

static void one_that_fails_at_any_batch_loses_nothing_and_is_dropped(void **state)
{
    (void)state;
    assert_true(is_admitted(false));
    for (enum rf_ailment ailment = RF_AILMENT_REFUSES; ailment <= RF_AILMENT_HANGS; ailment++) {
        for (size_t healthy = 0; healthy < 5; healthy++) {
            rf_standin.ailment = ailment;
            rf_standin.healthy_batches = healthy;
            assert_true(is_admitted(false));
            assert_result_is_the_cpus();
            assert_string_equal(rf_device_name(device), "cpu");
            assert_in_range(rf_standin.batches, healthy + 1, healthy + 2);
        }
    }
}

static void one_that_goes_wrong_later_is_caught_and_refused_next_time(void **state)
{
    (void)state;
    rf_standin.ailment = RF_AILMENT_IDLES;
    rf_standin.healthy_batches = PROBE_BATCHES + 2;
    assert_true(is_admitted(false));
    assert_result_is_the_cpus();
    assert_string_equal(rf_device_name(device), "cpu");
    assert_false(is_admitted(false));
    assert_int_equal(rf_standin.loads, 0);
}

static bool is_probed(void)
{
    assert_true(is_admitted(false));
    return rf_standin.batches > 0;
}

static void a_changed_driver_device_or_model_is_probed_again(void **state)
{
    (void)state;
    assert_true(is_probed());
    assert_false(is_probed());
    rf_standin.driver = "1.1";
    assert_true(is_probed());
    assert_false(is_probed());
    rf_standin.device = "Stand-in 2";
    assert_true(is_probed());

    unplug();
    rf_rig_fini(&rig);
    use_model(RF_RIG_NOISY);
    assert_true(is_probed());
    assert_false(is_probed());
}

static void a_failure_to_load_or_run_is_not_recorded(void **state)
{
    (void)state;
    rf_standin.fails_to_load = true;
    assert_false(is_admitted(false));
    assert_string_equal(why.text, "it is out of memory");
    rf_standin.fails_to_load = false;
    rf_standin.ailment = RF_AILMENT_DIES;
    assert_false(is_admitted(false));
    rf_standin.ailment = RF_AILMENT_NONE;
    assert_true(is_probed());
}

static void a_verdict_cut_anywhere_is_no_verdict(void **state)
{
    (void)state;
    struct rf_hash name = {{1}};
    struct rf_verdict kept = {RF_OUTCOME_FAST,
                              {{61, 5, 90}, {560, 50, 91}, {1100, 99, 92}, {8192, 700, 93}}},
                      read;
    rf_verdict_keep(&name, &kept);
    assert_true(rf_verdict_recall(&name, &read));
    assert_int_equal(read.outcome, RF_OUTCOME_FAST);
    assert_memory_equal(read.timings, kept.timings, sizeof kept.timings);

    glob_t files;
    assert_int_equal(glob("redactfs/verdicts/*", 0, NULL, &files), 0);
    struct rf_buffer whole = rf_scratch_read(files.gl_pathv[0]);
    for (size_t size = 0; size < whole.size; size++) {
        rf_scratch_write(files.gl_pathv[0], "w", whole.bytes, size);
        assert_false(rf_verdict_recall(&name, &read));
    }
    static const char first_version[] = "redactfs-verdict 1\nslow\n1 2 3\n4 5 6\n7 8 9\n10 11 12\n";
    rf_scratch_write(files.gl_pathv[0], "w", first_version, sizeof first_version - 1);
    assert_true(rf_verdict_recall(&name, &read));
    assert_int_equal(read.outcome, RF_OUTCOME_SLOW);
    assert_int_equal(read.timings[3].device_ns, 12);
    rf_buffer_fini(&whole);
    globfree(&files);
}

static void auto_loads_no_driver_for_a_small_job_or_a_trickle(void **state)
{
    (void)state;
    plug_in(false, 2000);
    redact_start(2000);
    for (int line = 0; line < 500; line++)
        redact_start(60);
    unplug();
    assert_int_equal(rf_standin.opens, 0);

    plug_in(false, 2000);
    for (int tries = 0; tries < 1000 && !rf_device_pieces(device); tries++)
        assert_result_is_the_cpus();
    assert_true(rf_device_pieces(device) > 0);
    assert_int_equal(rf_standin.opens, 1);
}

static int make_text(void **state)
{
    (void)state;
    rf_workload_append(RF_WORKLOAD_PROSE, 1, 100000, &text);
    rf_probe_text_append(&text, 100000);
    use_model(RF_RIG_SHIPPED);
    expected = rf_redaction_of_file(&rig, text.bytes, text.size);
    rf_rig_fini(&rig);
    return 0;
}

static int free_text(void **state)
{
    (void)state;
    rf_redaction_fini(&expected);
    rf_buffer_fini(&text);
    return 0;
}

#define device_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(each_text_has_its_size_and_holds_secrets_and_names),
        device_test(right_and_fast_gets_the_work_two_batches_at_a_time),
        device_test(fast_and_wrong_only_on_secrets_is_rejected_even_by_name),
        device_test(wrong_only_in_the_last_pass_is_rejected),
        device_test(right_and_slow_is_rejected_unless_named),
        device_test(only_sizes_at_which_it_won_are_sent),
        device_test(a_device_is_never_queued_beyond_its_worth),
        device_test(one_that_fails_at_any_batch_loses_nothing_and_is_dropped),
        device_test(one_that_goes_wrong_later_is_caught_and_refused_next_time),
        device_test(a_changed_driver_device_or_model_is_probed_again),
        device_test(a_failure_to_load_or_run_is_not_recorded),
        device_test(a_verdict_cut_anywhere_is_no_verdict),
        device_test(auto_loads_no_driver_for_a_small_job_or_a_trickle),
    };
    return cmocka_run_group_tests(tests, make_text, free_text);
}
