#include "fs/epoch.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <errno.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static char kept_files[PATH_MAX + 64];

static int try_enter(const char *source, const char *mountpoint, uint8_t identity, uint8_t key,
                     struct rf_epoch *epoch)
{
    struct rf_epoch_subject subject = {source, mountpoint, &(struct rf_hash){{identity}},
                                       &(struct rf_hash){{key}}};
    return rf_epoch_enter("epochs", &subject, epoch);
}

static struct rf_epoch enter(const char *source, const char *mountpoint, uint8_t identity,
                             uint8_t key)
{
    struct rf_epoch epoch;
    assert_int_equal(try_enter(source, mountpoint, identity, key, &epoch), 0);
    return epoch;
}

static void each_change_moves_on_even_back_to_an_old_identity(void **state)
{
    (void)state;
    assert_int_equal(enter("/src", "/mnt", 1, 1).number, 0);
    assert_int_equal(enter("/src", "/mnt", 1, 1).number, 0);
    struct rf_epoch second = enter("/src", "/mnt", 2, 1);
    assert_int_equal(second.number, 1);
    assert_int_equal(enter("/src", "/mnt", 2, 1).start_ns, second.start_ns);
    assert_int_equal(enter("/src", "/mnt", 1, 1).number, 2);
    assert_int_equal(enter("/src", "/mnt", 1, 2).number, 3);
    assert_int_equal(enter("/src", "/elsewhere", 1, 2).number, 3);
    assert_int_equal(enter("/other", "/mnt", 9, 1).number, 0);
}

static void two_views_of_a_source_keep_their_epochs(void **state)
{
    (void)state;
    for (int round = 0; round < 3; round++) {
        assert_int_equal(enter("/src", "/masked", 1, 1).number, 0);
        assert_int_equal(enter("/src", "/labelled", 2, 1).number, 1);
    }
    assert_int_equal(enter("/src", "/masked", 2, 1).number, 2);
}

static void an_epoch_that_cannot_be_kept_still_moves_times(void **state)
{
    (void)state;
    rf_scratch_write("epochs", "w", "", 0);
    struct rf_epoch epoch;
    assert_int_equal(try_enter("/src", "/mnt", 1, 1, &epoch), -ENOTDIR);
    struct stat status = {.st_mtim = {100, 5}, .st_ctim = {200, 6}};
    rf_epoch_apply(&epoch, &status);
    assert_true(status.st_mtim.tv_sec > 100 && status.st_ctim.tv_sec > 200);
}

static void a_later_ctime_is_kept(void **state)
{
    (void)state;
    struct rf_epoch epoch = {3, 150000000007};
    struct stat early = {.st_mtim = {100, 5}, .st_ctim = {100, 6}}, late = {.st_ctim = {200, 6}};
    rf_epoch_apply(&epoch, &early);
    rf_epoch_apply(&epoch, &late);
    assert_memory_equal(&early.st_mtim, (&(struct timespec){103, 5}), sizeof(struct timespec));
    assert_memory_equal(&early.st_ctim, (&(struct timespec){150, 7}), sizeof(struct timespec));
    assert_memory_equal(&late.st_ctim, (&(struct timespec){200, 6}), sizeof(struct timespec));
}

static void the_epochs_of_each_release_go_on(void **state)
{
    (void)state;
    glob_t kept;
    assert_int_equal(glob(kept_files, 0, NULL, &kept), 0);
    assert_int_equal(mkdir("epochs", 0700), 0);
    for (size_t i = 0; i < kept.gl_pathc; i++) {
        char copy[PATH_MAX];
        snprintf(copy, sizeof copy, "epochs/%s", basename(kept.gl_pathv[i]));
        struct rf_buffer records = rf_scratch_read(kept.gl_pathv[i]);
        rf_scratch_write(copy, "w", records.bytes, records.size);
        rf_buffer_fini(&records);
        assert_int_equal(enter("/srv/source", "/srv/view", 1, 1).number, 2);
    }
    globfree(&kept);
}

int main(void)
{
    char root[PATH_MAX];
    if (!getcwd(root, sizeof root))
        return 1;
    snprintf(kept_files, sizeof kept_files, "%s/tests/data/releases/*/epochs/*", root);
    const struct CMUnitTest tests[] = {
        rf_scratch_test(each_change_moves_on_even_back_to_an_old_identity),
        rf_scratch_test(two_views_of_a_source_keep_their_epochs),
        rf_scratch_test(an_epoch_that_cannot_be_kept_still_moves_times),
        rf_scratch_test(the_epochs_of_each_release_go_on),
        cmocka_unit_test(a_later_ctime_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
