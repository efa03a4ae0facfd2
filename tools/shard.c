/* Large text files are divided into parts. The few files that are still heavy are dealt first, each
 * to the lightest shard. The rest are poured in the order of their paths' hashes, which mixes
 * directories and keeps a file's parts together, until each shard reaches the common level. */
#include "tools/shard.h"

#include "engine/block.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <xxhash.h>

enum {
    FILE_COST_BYTES = 4096, /* what a file costs besides its content */
    HEAVY_FRACTION = 16,    /* of an even share */
    PART_FRACTION = 64,     /* likewise: a part is at least this, and less than twice this */
    MIN_PART_BYTES = 4 * RF_BLOCK_BYTES,
    USUAL_RATIO = 6, /* of compressed text */
};

struct ticket {
    struct rf_shard_file *file;
    uint64_t heavy_weight; /* 0 for a light file */
    uint64_t hash;
};

/* For the weight, the name is enough, and spares every shard opening every file. */
static bool looks_compressed(const char *path)
{
    static const char *const endings[] = {".gz", ".zst", ".xz", ".bz2"};
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < sizeof endings / sizeof *endings; i++)
        if (strcasecmp(ending, endings[i]) == 0)
            return true;
    return false;
}

static uint64_t weight_of(const struct rf_shard_file *file)
{
    if (file->content == RF_SHARD_WITHHELD)
        return FILE_COST_BYTES;
    bool compressed =
        file->content ? file->content == RF_SHARD_COMPRESSED : looks_compressed(file->path);
    return file->size * (compressed ? USUAL_RATIO : 1) + FILE_COST_BYTES;
}

static uint64_t total_weight(const struct rf_shard_file *files, size_t count)
{
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += weight_of(&files[i]);
    return total;
}

static int by_turn(const void *left, const void *right)
{
    const struct ticket *a = left, *b = right;
    if (a->heavy_weight != b->heavy_weight)
        return a->heavy_weight > b->heavy_weight ? -1 : 1;
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    int order = strcmp(a->file->path, b->file->path);
    return order ? order : a->file->offset < b->file->offset ? -1 : 1;
}

static void deal(struct rf_shard_file *file, uint64_t *loads, unsigned shards)
{
    file->shard = 0;
    for (unsigned shard = 1; shard < shards; shard++)
        if (loads[shard] < loads[file->shard])
            file->shard = shard;
    loads[file->shard] += weight_of(file);
}

/* The highest that all shards can be brought to with `spare` more weight. */
static uint64_t find_level(const uint64_t *loads, unsigned shards, uint64_t spare, uint64_t total)
{
    uint64_t low = 0, high = total / shards + 1;
    while (high - low > 1) {
        uint64_t level = low + (high - low) / 2, needed = 0;
        for (unsigned shard = 0; shard < shards; shard++)
            needed += level > loads[shard] ? level - loads[shard] : 0;
        *(needed <= spare ? &low : &high) = level;
    }
    return low;
}

static void pour(const struct ticket *tickets, size_t count, const uint64_t *loads, unsigned shards,
                 uint64_t level)
{
    uint64_t poured = 0, brim = 0;
    unsigned opened = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t weight = weight_of(tickets[i].file);
        for (; opened < shards && poured + weight / 2 >= brim; opened++)
            brim += level > loads[opened] ? level - loads[opened] : 0;
        tickets[i].file->shard = opened - 1;
        poured += weight;
    }
}

int rf_shard_assign(struct rf_shard_file *files, size_t count, unsigned shards)
{
    struct ticket *tickets = calloc(count + 1, sizeof *tickets);
    uint64_t *loads = calloc(shards, sizeof *loads);
    int error = tickets && loads ? 0 : -ENOMEM;
    if (!error) {
        uint64_t total = total_weight(files, count);
        for (size_t i = 0; i < count; i++) {
            uint64_t weight = weight_of(&files[i]);
            tickets[i] =
                (struct ticket){&files[i], weight > total / shards / HEAVY_FRACTION ? weight : 0,
                                XXH3_64bits(files[i].path, strlen(files[i].path))};
        }
        qsort(tickets, count, sizeof *tickets, by_turn);
        size_t dealt = 0;
        uint64_t spare = total;
        for (; tickets[dealt].heavy_weight; spare -= tickets[dealt++].heavy_weight)
            deal(tickets[dealt].file, loads, shards);
        pour(tickets + dealt, count - dealt, loads, shards,
             find_level(loads, shards, spare, total));
    }
    free(tickets);
    free(loads);
    return error;
}

/* Gives the size of a part, having examined all that is larger. What they hold changes the total,
 * and with it the size. */
static uint64_t examine_large(struct rf_shard_file *files, size_t count, unsigned shards,
                              struct rf_shard_examiner examiner)
{
    for (;;) {
        uint64_t part_bytes = MIN_PART_BYTES;
        for (uint64_t least = total_weight(files, count) / shards / PART_FRACTION;
             part_bytes < least;)
            part_bytes *= 2;
        bool learnt = false;
        for (struct rf_shard_file *file = files; file < files + count; file++) {
            if (!file->content && weight_of(file) > part_bytes) {
                file->content = examiner.examine(examiner.context, file->path);
                learnt = true;
            }
        }
        if (!learnt)
            return part_bytes;
    }
}

/* The parts of a file follow one another, and share its path. */
static void divide(struct rf_shard_file file, uint64_t part_bytes, struct rf_buffer *parts)
{
    for (; file.content == RF_SHARD_TEXT && file.size > part_bytes; file.size -= part_bytes) {
        struct rf_shard_file part = file;
        part.size = part_bytes;
        part.goes_on = true;
        rf_buffer_append(parts, &part, sizeof part);
        file.offset += part_bytes;
    }
    rf_buffer_append(parts, &file, sizeof file);
}

/* Moves the shard's parts to the front, joining neighbours, and gives each a path of its own. */
static int keep_shard(struct rf_shard_file *parts, size_t count, unsigned shard, size_t *kept)
{
    bool follows = false;
    for (size_t i = 0; i < count; i++) {
        struct rf_shard_file part = parts[i];
        if (part.shard == shard && follows) {
            parts[*kept - 1].size += part.size;
            parts[*kept - 1].goes_on = part.goes_on;
        } else if (part.shard == shard) {
            if (!(part.path = strdup(part.path)))
                return -ENOMEM;
            parts[(*kept)++] = part;
        }
        follows = part.shard == shard && part.goes_on;
    }
    return 0;
}

int rf_shard_select(struct rf_shard_file **files, size_t *count, unsigned shard, unsigned shards,
                    struct rf_shard_examiner examiner)
{
    uint64_t part_bytes = examine_large(*files, *count, shards, examiner);
    struct rf_buffer list = {0};
    for (size_t i = 0; i < *count; i++)
        divide((*files)[i], part_bytes, &list);
    struct rf_shard_file *parts = (struct rf_shard_file *)(void *)list.bytes;
    size_t part_count = list.size / sizeof *parts, kept = 0;
    int error = list.failed ? -ENOMEM : rf_shard_assign(parts, part_count, shards);
    if (!error)
        error = keep_shard(parts, part_count, shard, &kept);
    for (size_t i = 0; i < *count; i++)
        free((*files)[i].path);
    free(*files);
    *files = parts;
    *count = kept;
    return error;
}
