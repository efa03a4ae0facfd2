#include "tests/support/test.h"
#include "tools/fuse_options.h"
#include "tools/spelling.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *guess(const char *typed)
{
    static const char *const words[] = {"no-cache", "cache", "cache-size", "key"};
    struct rf_spelling spelling = {.typed = typed};
    for (size_t i = 0; i < COUNT(words); i++)
        rf_spelling_consider(&spelling, words[i]);
    return spelling.best ? spelling.best : "";
}

/* Drops, adds, changes and swaps a letter at every place. */
static void test_every_single_slip_is_guessed(void **state)
{
    (void)state;
    const char *word = "cache-size";
    char typed[32];
    for (int at = 0; word[at]; at++) {
        snprintf(typed, sizeof typed, "%.*s%s", at, word, word + at + 1);
        assert_string_equal(guess(typed), word);
        snprintf(typed, sizeof typed, "%.*sq%s=8G", at, word, word + at);
        assert_string_equal(guess(typed), word);
        snprintf(typed, sizeof typed, "%.*sq%s", at, word, word + at + 1);
        assert_string_equal(guess(typed), word);
        if (at) {
            snprintf(typed, sizeof typed, "%.*s%c%c%s", at - 1, word, word[at], word[at - 1],
                     word + at + 1);
            assert_string_equal(guess(typed), word);
        }
    }
}

static void test_the_nearest_or_nothing(void **state)
{
    (void)state;
    assert_string_equal(guess("nocache"), "no-cache");
    assert_string_equal(guess("CACHE"), "cache");
    assert_string_equal(guess("kye"), "key");
    assert_string_equal(guess("k"), "");
    assert_string_equal(guess("=key"), "");
    assert_string_equal(guess("colour"), "");
}

static void test_items(void **state)
{
    (void)state;
    char text[] = ",ro,,tagger=a\\,b \\x,\\,,end\\", *list = text;
    assert_string_equal(rf_fuse_options_next(&list), "ro");
    assert_string_equal(rf_fuse_options_next(&list), "tagger=a,b \\x");
    assert_string_equal(rf_fuse_options_next(&list), ",");
    assert_string_equal(rf_fuse_options_next(&list), "end\\");
    assert_null(rf_fuse_options_next(&list));
}

static void test_what_reaches_libfuse(void **state)
{
    (void)state;
    static const char *const items[] = {"nofail",  "noauto", "allow_other", "x-systemd.automount",
                                        "_netdev", "users",  "relatime",    "fsname=a,b"};
    char *list = NULL;
    for (size_t i = 0; i < COUNT(items); i++)
        assert_int_equal(rf_fuse_options_add(&list, items[i]), 0);
    assert_int_equal(rf_fuse_options_add(&list, "ro,auto_unmount"), -EINVAL);
    assert_int_equal(rf_fuse_options_add(&list, "auto_unmount"), -EPERM);
    assert_string_equal(list, "allow_other,fsname=a\\,b");
    free(list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_single_slip_is_guessed),
        cmocka_unit_test(test_the_nearest_or_nothing),
        cmocka_unit_test(test_items),
        cmocka_unit_test(test_what_reaches_libfuse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
