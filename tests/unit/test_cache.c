#include "fs/cache.h"
#include "fs/upkeep.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <errno.h>
#include <glob.h>
#include <pthread.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define DATABASE "cache/" RF_CACHE_FILE_NAME
#define FOLDER "cache/" RF_CACHE_FOLDER_NAME
#define OLD_DATABASE "cache/cache-1.sqlite"

enum {
    VALUE_BYTES = 20000,
    LONG_LISTS = 1000, /* from this number on, other kinds are as large as content */
};

enum outcome {
    MISS,
    HIT,
    WRONG,
};

static const struct rf_hash identity = {{1}};

static struct rf_hash hash_of(unsigned number)
{
    struct rf_hash hash = {0};
    memcpy(hash.bytes, &number, sizeof number);
    return hash;
}

static size_t make_value(enum rf_cache_kind kind, unsigned number, uint8_t value[VALUE_BYTES])
{
    size_t size = kind == RF_CACHE_CONTENT || number >= LONG_LISTS ? VALUE_BYTES : number % 50;
    unsigned short seed[3] = {(unsigned short)number, (unsigned short)kind};
    for (size_t i = 0; i < size; i++)
        value[i] = (uint8_t)(nrand48(seed) >> 8);
    return size;
}

static void put(struct rf_cache *cache, enum rf_cache_kind kind, unsigned number)
{
    uint8_t value[VALUE_BYTES];
    struct rf_hash hash = hash_of(number);
    rf_cache_put(cache, (struct rf_cache_name){kind, &identity, &hash}, value,
                 make_value(kind, number, value));
}

static enum outcome get(struct rf_cache *cache, enum rf_cache_kind kind, unsigned number)
{
    uint8_t value[VALUE_BYTES];
    size_t size = make_value(kind, number, value);
    struct rf_hash hash = hash_of(number);
    struct rf_buffer found = {0};
    bool hit = rf_cache_get(cache, (struct rf_cache_name){kind, &identity, &hash}, &found);
    bool right =
        hit ? found.size == size && (!size || !memcmp(found.bytes, value, size)) : !found.size;
    rf_buffer_fini(&found);
    return !right ? WRONG : hit ? HIT : MISS;
}

static struct rf_cache *open_cache(uint64_t limit_bytes)
{
    struct rf_cache *cache = NULL;
    assert_int_equal(rf_cache_open("cache", limit_bytes, &cache), 0);
    return cache;
}

static uint64_t disk_bytes(void)
{
    glob_t found;
    assert_int_equal(glob("{" DATABASE "*," FOLDER "/*}", GLOB_BRACE, NULL, &found), 0);
    uint64_t sum = 0;
    struct stat status;
    for (size_t i = 0; i < found.gl_pathc; i++)
        sum += stat(found.gl_pathv[i], &status) ? 0 : (uint64_t)status.st_size;
    globfree(&found);
    return sum;
}

static void a_value_lasts_and_answers_to_its_whole_name(void **state)
{
    (void)state;
    struct rf_cache *cache = open_cache(0);
    put(cache, RF_CACHE_CONTENT, 1);
    put(cache, RF_CACHE_CONTENT, 1);
    put(cache, RF_CACHE_SPANS, 0); /* is empty */
    rf_cache_close(cache);

    cache = open_cache(0);
    assert_int_equal(get(cache, RF_CACHE_CONTENT, 1), HIT);
    assert_int_equal(get(cache, RF_CACHE_SPANS, 0), HIT);
    assert_int_equal(get(cache, RF_CACHE_CONTENT, 2), MISS);
    assert_int_equal(get(cache, RF_CACHE_FILE, 1), MISS);
    struct rf_hash hash = hash_of(1), other = {{2}};
    assert_false(rf_cache_get(cache, (struct rf_cache_name){RF_CACHE_CONTENT, &other, &hash},
                              &(struct rf_buffer){0}));
    struct rf_cache_usage usage;
    assert_int_equal(rf_cache_usage(cache, &usage), 0);
    assert_int_equal(usage.kinds[RF_CACHE_CONTENT].entries, 1);
    assert_int_equal(usage.limit_bytes, RF_CACHE_DEFAULT_BYTES);
    rf_cache_close(cache);
}

static void the_cap_evicts_what_is_unused_and_spares_small_kinds(void **state)
{
    (void)state;
    struct rf_cache *cache = open_cache(RF_CACHE_MIN_BYTES);
    put(cache, RF_CACHE_STAT, 7);
    for (unsigned number = 0; number < 200; number++) {
        put(cache, RF_CACHE_CONTENT, number);
        assert_int_equal(get(cache, RF_CACHE_CONTENT, 0), HIT);
        assert_in_range(disk_bytes(), 1, RF_CACHE_MIN_BYTES);
    }
    assert_int_equal(get(cache, RF_CACHE_CONTENT, 1), MISS);
    assert_int_equal(get(cache, RF_CACHE_CONTENT, 199), HIT);
    assert_int_equal(get(cache, RF_CACHE_STAT, 7), HIT);
    rf_cache_close(cache);
}

static void the_cap_holds_while_pages_and_files_replace_each_other(void **state)
{
    (void)state;
    static const uint64_t limits[] = {RF_CACHE_MIN_BYTES, 4 * RF_CACHE_MIN_BYTES};
    unsigned short seed[3] = {7};
    unsigned number = LONG_LISTS;
    for (size_t i = 0; i < COUNT(limits); i++) {
        struct rf_cache *cache = open_cache(limits[i]);
        for (int spell = 0; spell < 8; spell++) {
            enum rf_cache_kind kind = spell % 2 ? RF_CACHE_CONTENT : RF_CACHE_SPANS;
            for (long count = spell ? nrand48(seed) % 150 : 250; count--; number++) {
                put(cache, kind, number);
                assert_int_equal(get(cache, kind, number), HIT);
                assert_in_range(disk_bytes(), 1, limits[i]);
            }
        }
        rf_cache_close(cache);
    }
}

static void a_lower_cap_shrinks_the_file(void **state)
{
    (void)state;
    struct rf_cache *cache = open_cache(0);
    for (unsigned number = 0; number < 200; number++)
        put(cache, RF_CACHE_CONTENT, number);
    rf_cache_close(cache);
    cache = open_cache(RF_CACHE_MIN_BYTES);
    assert_in_range(disk_bytes(), 1, RF_CACHE_MIN_BYTES);
    assert_int_equal(get(cache, RF_CACHE_CONTENT, 199), HIT);
    rf_cache_close(cache);
}

static void damage_is_a_miss_and_the_cache_recovers(void **state)
{
    (void)state;
    struct rf_cache *cache = open_cache(0);
    for (unsigned number = 0; number < 5; number++)
        put(cache, RF_CACHE_CONTENT, number);
    rf_cache_close(cache);
    struct rf_buffer sound = rf_scratch_read(DATABASE);
    unsigned short seed[3] = {4};
    unsigned misses = 0;
    for (int round = 0; round < 150; round++) {
        /* Pages have their bookkeeping at the start. */
        size_t at = nrand48(seed) % sound.size;
        at = round % 2 ? at : at - at % 4096 + at % 16;
        uint8_t flip = 1 + nrand48(seed) % 255;
        sound.bytes[at] ^= flip;
        rf_scratch_write(DATABASE, "wb", sound.bytes, sound.size);
        sound.bytes[at] ^= flip;
        unlink(DATABASE "-wal");
        cache = open_cache(0);
        for (unsigned number = 0; number < 5; number++) {
            enum outcome outcome = get(cache, RF_CACHE_CONTENT, number);
            assert_int_not_equal(outcome, WRONG);
            misses += outcome == MISS;
        }
        put(cache, RF_CACHE_CONTENT, 9); /* may be what finds the damage */
        put(cache, RF_CACHE_CONTENT, 9);
        assert_int_equal(get(cache, RF_CACHE_CONTENT, 9), HIT);
        rf_cache_close(cache);
    }
    assert_true(misses > 20);
    rf_buffer_fini(&sound);
}

static void a_file_that_is_changed_cut_swapped_or_lost_is_a_miss(void **state)
{
    (void)state;
    struct rf_cache *cache = open_cache(0);
    for (unsigned number = 1; number <= 5; number++)
        put(cache, RF_CACHE_CONTENT, number);
    rf_scratch_write(FOLDER "/1", "r+", "changed", 7);
    assert_int_equal(truncate(FOLDER "/2", VALUE_BYTES - 1), 0);
    assert_int_equal(rename(FOLDER "/4", FOLDER "/3"), 0);
    for (unsigned number = 1; number <= 5; number++)
        assert_int_equal(get(cache, RF_CACHE_CONTENT, number), number == 5 ? HIT : MISS);
    struct rf_upkeep found;
    assert_int_equal(rf_upkeep_verify("cache", &found), 0);
    assert_int_equal(found.damaged, 3); /* a kill during an eviction loses a file too */
    for (unsigned number = 1; number <= 5; number++) {
        put(cache, RF_CACHE_CONTENT, number);
        assert_int_equal(get(cache, RF_CACHE_CONTENT, number), HIT);
    }
    rf_cache_close(cache);
}

static void reading_in_order_follows_what_others_do_to_the_cache(void **state)
{
    (void)state;
    struct rf_cache *reader = open_cache(0), *other = open_cache(0);
    for (unsigned number = 0; number < 300; number++)
        put(other, RF_CACHE_CONTENT, number);
    for (unsigned number = 0; number < 200; number++)
        assert_int_equal(get(reader, RF_CACHE_CONTENT, number ^ 1), HIT);
    put(other, RF_CACHE_CONTENT, 200); /* which moves it */
    assert_int_equal(get(reader, RF_CACHE_CONTENT, 200), HIT);
    assert_int_equal(rf_cache_forget_views(other), 0);
    for (unsigned number = 300; number < 520; number++) /* these take some of the same files */
        put(other, RF_CACHE_CONTENT, number);
    for (unsigned number = 200; number < 210; number++) {
        assert_int_equal(get(reader, RF_CACHE_CONTENT, number), MISS);
        put(reader, RF_CACHE_CONTENT, number);
        assert_int_equal(get(reader, RF_CACHE_CONTENT, number), HIT);
    }
    for (unsigned number = 210; number < 520; number++)
        assert_int_equal(get(reader, RF_CACHE_CONTENT, number), number < 300 ? MISS : HIT);
    rf_cache_close(reader);
    rf_cache_close(other);
}

static void no_file_outlives_its_entry(void **state)
{
    (void)state;
    struct rf_cache *cache = open_cache(0);
    put(cache, RF_CACHE_CONTENT, 1);
    rf_scratch_write(FOLDER "/2", "w", "of a writer that was killed", 27);
    struct rf_upkeep found;
    assert_int_equal(rf_upkeep_collect("cache", NULL, &found), 0);
    assert_int_equal(access(FOLDER "/2", F_OK), -1);
    assert_int_equal(get(cache, RF_CACHE_CONTENT, 1), HIT);

    assert_int_equal(rf_cache_forget_views(cache), 0);
    assert_int_equal(access(FOLDER "/1", F_OK), -1);

    put(cache, RF_CACHE_CONTENT, 1);
    assert_int_equal(access(FOLDER "/1", F_OK), 0);
    rf_cache_close(cache);
    rf_scratch_write(DATABASE, "w", "no database, but long enough for a header", 41);
    unlink(DATABASE "-wal");
    rf_cache_close(open_cache(0));
    assert_int_equal(access(FOLDER "/1", F_OK), -1);
}

/* Makes a cache of version 1, and stays connected to it. A real one
 * is opened in tests/cli/test_releases.sh. */
static sqlite3 *make_old_cache(void)
{
    struct rf_cache *cache = open_cache(2 * RF_CACHE_MIN_BYTES);
    put(cache, RF_CACHE_SPANS, LONG_LISTS);
    put(cache, RF_CACHE_STAT, 7);
    rf_cache_close(cache);
    assert_int_equal(rename(DATABASE, OLD_DATABASE) || rmdir(FOLDER), 0);
    assert_int_equal(unlink(DATABASE "-wal") || unlink(DATABASE "-shm"), 0);
    sqlite3 *old;
    assert_int_equal(sqlite3_open(OLD_DATABASE, &old), SQLITE_OK);
    assert_int_equal(sqlite3_exec(old,
                                  "DROP TRIGGER file_added; DROP TRIGGER file_removed;"
                                  "ALTER TABLE entry DROP COLUMN file_bytes;"
                                  "ALTER TABLE kind DROP COLUMN file_bytes;"
                                  "PRAGMA user_version = 1",
                                  NULL, NULL, NULL),
                     SQLITE_OK);
    return old;
}

static void assert_taken_over(void)
{
    assert_true(rf_cache_exists("cache"));
    struct rf_cache *cache = open_cache(0);
    assert_int_equal(get(cache, RF_CACHE_SPANS, LONG_LISTS), HIT);
    assert_int_equal(get(cache, RF_CACHE_STAT, 7), HIT);
    put(cache, RF_CACHE_CONTENT, 1);
    assert_int_equal(get(cache, RF_CACHE_CONTENT, 1), HIT);
    struct rf_cache_usage usage;
    assert_int_equal(rf_cache_usage(cache, &usage), 0);
    assert_int_equal(usage.limit_bytes, 2 * RF_CACHE_MIN_BYTES);
    rf_cache_close(cache);
    struct stat status;
    assert_int_equal(stat(DATABASE, &status), 0);
    assert_int_equal(status.st_mode & 077, 0);
    assert_int_equal(access(OLD_DATABASE, F_OK), -1);
    assert_int_equal(access(OLD_DATABASE "-wal", F_OK), -1);
}

static void an_old_cache_is_taken_over(void **state)
{
    (void)state;
    sqlite3_close(make_old_cache());
    assert_taken_over();
}

static void an_old_cache_that_is_in_use_is_copied(void **state)
{
    (void)state;
    sqlite3 *old = make_old_cache();
    rf_scratch_write(DATABASE "-draft", "w", "of a copy that was killed", 25);
    assert_taken_over();
    assert_int_equal(sqlite3_exec(old, "DELETE FROM entry", NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(old);
    assert_taken_over();
}

static void a_directory_that_others_can_write_to_is_refused(void **state)
{
    (void)state;
    assert_int_equal(mkdir("cache", 0700) || chmod("cache", 0777), 0);
    rf_scratch_write("cache/theirs", "w", "", 0);
    struct rf_cache *cache;
    assert_int_equal(rf_cache_open("cache", 0, &cache), -EPERM);
    assert_false(rf_cache_exists("cache"));
}

static void *churn(void *cache)
{
    for (unsigned number = 0; number < 100; number++) {
        put(cache, RF_CACHE_CONTENT, number);
        if (get(cache, RF_CACHE_CONTENT, number / 2) == WRONG)
            return NULL;
    }
    return cache;
}

static void threads_and_openers_share_it(void **state)
{
    (void)state;
    struct rf_cache *caches[] = {open_cache(RF_CACHE_MIN_BYTES), open_cache(0)};
    pthread_t threads[4];
    for (size_t i = 0; i < COUNT(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, churn, caches[i % 2]), 0);
    for (size_t i = 0; i < COUNT(threads); i++) {
        void *sound;
        pthread_join(threads[i], &sound);
        assert_non_null(sound);
    }
    put(caches[0], RF_CACHE_CONTENT, 500);
    assert_int_equal(get(caches[1], RF_CACHE_CONTENT, 500), HIT);
    assert_in_range(disk_bytes(), 1, RF_CACHE_MIN_BYTES);
    rf_cache_close(caches[0]);
    rf_cache_close(caches[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rf_scratch_test(a_value_lasts_and_answers_to_its_whole_name),
        rf_scratch_test(the_cap_evicts_what_is_unused_and_spares_small_kinds),
        rf_scratch_test(the_cap_holds_while_pages_and_files_replace_each_other),
        rf_scratch_test(a_lower_cap_shrinks_the_file),
        rf_scratch_test(damage_is_a_miss_and_the_cache_recovers),
        rf_scratch_test(a_file_that_is_changed_cut_swapped_or_lost_is_a_miss),
        rf_scratch_test(reading_in_order_follows_what_others_do_to_the_cache),
        rf_scratch_test(no_file_outlives_its_entry),
        rf_scratch_test(an_old_cache_is_taken_over),
        rf_scratch_test(an_old_cache_that_is_in_use_is_copied),
        rf_scratch_test(a_directory_that_others_can_write_to_is_refused),
        rf_scratch_test(threads_and_openers_share_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
