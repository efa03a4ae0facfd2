/* Shards are even, do not depend on the order of the walk, and mostly survive a change. */
#include "engine/block.h"
#include "tests/support/test.h"
#include "tools/shard.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FILES = 3000,
    SHARDS_MAX = 16,
    ROUNDS = 40,
};

struct tree {
    char paths[FILES][16];
    struct rf_shard_file files[FILES];
};

/* Sizes from 64 KiB to 64 MiB, most of them small. */
static struct tree *create_tree(unsigned short seed[3])
{
    struct tree *tree = calloc(1, sizeof *tree);
    assert_non_null(tree);
    for (size_t i = 0; i < FILES; i++) {
        snprintf(tree->paths[i], sizeof tree->paths[i], "%zu/%ld", i, nrand48(seed) % 1000);
        uint64_t size = (UINT64_C(64) << 20) / (1 + (uint64_t)nrand48(seed) % 1024);
        tree->files[i] = (struct rf_shard_file){.path = tree->paths[i], .size = size};
    }
    return tree;
}

static void no_shard_is_far_above_the_least_possible(void **state)
{
    (void)state;
    unsigned short seed[3] = {1, 2, 3};
    for (int round = 0; round < ROUNDS; round++) {
        struct tree *tree = create_tree(seed);
        unsigned shards = 1 + (unsigned)nrand48(seed) % SHARDS_MAX;
        size_t count = 400 + (size_t)nrand48(seed) % (FILES - 400);
        assert_int_equal(rf_shard_assign(tree->files, count, shards), 0);
        uint64_t loads[SHARDS_MAX] = {0}, total = 0, largest = 0;
        for (const struct rf_shard_file *file = tree->files; file < tree->files + count; file++) {
            assert_in_range(file->shard, 0, shards - 1);
            loads[file->shard] += file->size;
            total += file->size;
            largest = file->size > largest ? file->size : largest;
        }
        uint64_t least = total / shards > largest ? total / shards : largest;
        for (unsigned shard = 0; shard < shards; shard++)
            assert_in_range(loads[shard], 1, least + least / 8);
        free(tree);
    }
}

static void equal_files_are_counted_out(void **state)
{
    (void)state;
    struct tree *tree = create_tree((unsigned short[3]){4, 5, 6});
    for (size_t count = 0; count < 300; count++) {
        size_t counts[4] = {0};
        tree->files[count].size = 100;
        assert_int_equal(rf_shard_assign(tree->files, count, COUNT(counts)), 0);
        for (size_t i = 0; i < count; i++)
            counts[tree->files[i].shard]++;
        for (size_t shard = 0; shard < COUNT(counts); shard++)
            assert_in_range(counts[shard], count / 4, (count + 3) / 4);
    }
    free(tree);
}

static void order_changes_nothing_and_growth_little(void **state)
{
    (void)state;
    struct tree *tree = create_tree((unsigned short[3]){7, 8, 9});
    struct rf_shard_file *reversed = calloc(FILES, sizeof *reversed);
    assert_non_null(reversed);
    for (size_t i = 0; i < FILES; i++)
        reversed[FILES - 1 - i] = tree->files[i];
    assert_int_equal(rf_shard_assign(tree->files, FILES, 4), 0);
    assert_int_equal(rf_shard_assign(reversed, FILES, 4), 0);
    for (size_t i = 0; i < FILES; i++)
        assert_int_equal(reversed[FILES - 1 - i].shard, tree->files[i].shard);

    for (size_t i = 0; i < FILES; i += 100)
        reversed[i].size += reversed[i].size / 10;
    assert_int_equal(rf_shard_assign(reversed, FILES, 4), 0);
    size_t moved = 0;
    for (size_t i = 0; i < FILES; i++)
        moved += reversed[FILES - 1 - i].shard != tree->files[i].shard;
    assert_in_range(moved, 0, FILES / 50);
    free(reversed);
    free(tree);
}

/* A path is a file's number and its ending. */
static enum rf_shard_content examine(void *examined, const char *path)
{
    ++*(size_t *)examined;
    return strstr(path, ".gz")    ? RF_SHARD_COMPRESSED
           : strstr(path, ".mp4") ? RF_SHARD_WITHHELD
                                  : RF_SHARD_TEXT;
}

/* Each shard gets the files in an order of its own. Gives the bytes of text that it selects. */
static uint64_t select_shard(const struct tree *tree, size_t count, unsigned shard, unsigned shards,
                             uint64_t covered[FILES], uint64_t edges[FILES])
{
    struct rf_shard_file *files = calloc(count, sizeof *files);
    assert_non_null(files);
    for (size_t i = 0; i < count; i++) {
        files[i] = tree->files[(shard % 2 ? count - 1 - i + shard : i + shard) % count];
        files[i].path = strdup(files[i].path);
    }
    size_t examined = 0;
    struct rf_shard_examiner examiner = {examine, &examined};
    assert_int_equal(rf_shard_select(&files, &count, shard, shards, examiner), 0);
    uint64_t load = 0;
    for (const struct rf_shard_file *file = files; file < files + count; file++) {
        size_t number = strtoul(file->path, NULL, 10);
        enum rf_shard_content content = examine(&examined, file->path);
        assert_int_equal(file->offset % RF_BLOCK_BYTES, 0);
        assert_int_equal(file->goes_on, file->offset + file->size < tree->files[number].size);
        assert_true(content == RF_SHARD_TEXT || file->size == tree->files[number].size);
        covered[number] += file->size;
        edges[number] ^= file->offset ^ (file->offset + file->size);
        load += content == RF_SHARD_TEXT ? file->size : 0;
        free(file->path);
    }
    free(files);
    return load;
}

/* Every byte is in one shard, and gives the greatest load of text over the mean. */
static double select_all(const struct tree *tree, size_t count, unsigned shards)
{
    uint64_t covered[FILES] = {0}, edges[FILES] = {0}, total = 0, most = 0;
    for (unsigned shard = 0; shard < shards; shard++) {
        uint64_t load = select_shard(tree, count, shard, shards, covered, edges);
        total += load;
        most = load > most ? load : most;
    }
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(covered[i], tree->files[i].size);
        assert_int_equal(edges[i], tree->files[i].size); /* inner edges pair off */
    }
    return (double)most * shards / (double)total;
}

static void huge_text_is_divided_and_huge_video_weighs_nothing(void **state)
{
    (void)state;
    unsigned short seed[3] = {10, 11, 12};
    for (int round = 0; round < ROUNDS; round++) {
        struct tree *tree = create_tree(seed);
        size_t count = 1 + (size_t)nrand48(seed) % 300;
        for (size_t i = 0; i < 1 + (size_t)round % 5; i++) {
            snprintf(tree->paths[i], sizeof tree->paths[i], i % 2 ? "%zu.mp4" : "%zu.log", i);
            tree->files[i].size = (uint64_t)nrand48(seed) * (i % 2 ? 1000 : 10) + (1 << 30);
        }
        assert_true(select_all(tree, count, 1 + (unsigned)nrand48(seed) % SHARDS_MAX) < 1.05);
        free(tree);
    }
}

static void a_compressed_file_stays_whole_and_counts_for_more(void **state)
{
    (void)state;
    struct tree *tree = create_tree((unsigned short[3]){13, 14, 15});
    strcpy(tree->paths[0], "0.gz");
    tree->files[0].size = 100 << 20;
    tree->files[1].size = 600 << 20;
    assert_true(select_all(tree, 2, 2) > 1.9); /* one shard has the text */
    free(tree);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_shard_is_far_above_the_least_possible),
        cmocka_unit_test(equal_files_are_counted_out),
        cmocka_unit_test(order_changes_nothing_and_growth_little),
        cmocka_unit_test(huge_text_is_divided_and_huge_video_weighs_nothing),
        cmocka_unit_test(a_compressed_file_stays_whole_and_counts_for_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
