/* The view of a text file, made of the blocks that are read and a few ahead of them. */
#include "engine/bounds.h"
#include "fs/layout.h"
#include "fs/method.h"
#include "fs/trail.h"

#include <errno.h>
#include <stdlib.h>

enum {
    BATCH_BLOCKS = 8,      /* read from the source at once */
    MAX_AHEAD_BLOCKS = 64, /* well within the shelf */
    RECHECKED_BLOCKS = 16, /* an append to a file this short is not taken on trust */
};

struct blocks {
    struct rf_layout layout;
    struct rf_trail trail;
    bool started;
    const char *withheld;
};

/* What to do with the blocks that are cut, besides noting their hashes. */
struct errand {
    size_t first, end;
    bool order;
    struct rf_parcel *parcel; /* of `first`, held, if they are ordered */
};

static bool keeps_offsets(const struct rf_visit *visit)
{
    return rf_engine_style(visit->workshop->redactor->engine) == RF_STYLE_MASK;
}

static size_t block_count(const struct rf_source *source)
{
    return (source->size + RF_BLOCK_BYTES - 1) / RF_BLOCK_BYTES;
}

static int note(struct blocks *blocks, const struct rf_visit *visit, size_t index,
                const struct rf_block *block)
{
    struct rf_hash hash;
    int error = rf_block_hash(block, &visit->workshop->redactor->key, &hash);
    if (!error)
        error = rf_layout_check(&blocks->layout, index, &hash);
    if (error)
        return error;
    if (index == 0)
        blocks->withheld = rf_block_withheld(block);
    if (keeps_offsets(visit)) {
        blocks->layout.places[index].offset = rf_block_offset(block);
        blocks->layout.places[index].size = (uint32_t)rf_block_size(block);
    }
    bool has_next = index + 1 < blocks->layout.count;
    return has_next ? rf_trail_note(&blocks->trail, index, rf_block_exit_state(block)) : 0;
}

/* `bytes` is the block's extent. */
static int cut_one(struct blocks *blocks, const struct rf_visit *visit, size_t index,
                   const uint8_t *bytes, struct errand *errand)
{
    const struct rf_source *source = visit->source;
    struct rf_workshop *workshop = visit->workshop;
    bool reaches_end = source->size < rf_extent_limit(index);
    struct rf_extent extent = {
        .bytes = bytes,
        .size = rf_min(source->size, rf_extent_limit(index)) - rf_extent_start(index),
        .offset = rf_extent_start(index),
        .at_end = reaches_end && !source->growing,
    };
    struct rf_block *block = NULL;
    int error = rf_block_create(rf_visit_engine(visit), &extent, index,
                                rf_trail_state(&blocks->trail, index), &block);
    if (!error)
        error = note(blocks, visit, index, block);
    if (error || !errand->order || index < errand->first) {
        rf_block_destroy(block);
        return error;
    }
    /* Each append would leave another copy of the last block in the cache. */
    bool lasting = !source->growing || rf_block_offset(block) + rf_block_size(block) < source->size;
    struct rf_parcel *parcel = rf_shelf_order_take(
        workshop->shelf, &blocks->layout.places[index].hash, block, NULL, lasting);
    if (index == errand->first)
        errand->parcel = parcel;
    else
        rf_parcel_release(parcel);
    return parcel ? 0 : -ENOMEM;
}

static int cut_batch(struct blocks *blocks, const struct rf_visit *visit, size_t first, size_t end,
                     struct errand *errand)
{
    uint64_t start = rf_extent_start(first);
    size_t size = rf_min(visit->source->size, rf_extent_limit(end - 1)) - start;
    uint8_t *bytes = malloc(size);
    if (!bytes)
        return -ENOMEM;
    int error =
        rf_source_read(&visit->workshop->rings, visit->fd, visit->source, start, size, bytes);
    for (size_t index = first; !error && index < end; index++)
        error = cut_one(blocks, visit, index, bytes + (rf_extent_start(index) - start), errand);
    free(bytes);
    return error;
}

/* Cuts the errand's blocks, and those before them that it takes to learn their state. */
static int cut(struct blocks *blocks, const struct rf_visit *visit, struct errand *errand)
{
    int error = 0;
    for (size_t wanted = errand->first, steps = 0; !error && wanted < errand->end; steps++) {
        size_t first = rf_trail_nearest(&blocks->trail, wanted);
        size_t end = first == 0 && wanted ? 1 : rf_min(first + BATCH_BLOCKS, errand->end);
        error = steps > 1 && rf_visit_is_abandoned(visit)
                    ? -EINTR
                    : cut_batch(blocks, visit, first, end, errand);
        wanted = rf_max(wanted, end);
    }
    if (error) {
        rf_parcel_release(errand->parcel);
        errand->parcel = NULL;
    }
    return error;
}

static int survey(struct blocks *blocks, const struct rf_visit *visit, size_t first, size_t end)
{
    return cut(blocks, visit, &(struct errand){.first = first, .end = end});
}

static int fetch(struct blocks *blocks, const struct rf_visit *visit, size_t index,
                 struct rf_parcel **parcel)
{
    const struct rf_place *place = &blocks->layout.places[index];
    *parcel = place->checked ? rf_shelf_find(visit->workshop->shelf, &place->hash) : NULL;
    if (*parcel)
        return 0;
    struct errand errand = {.first = index, .end = index + 1, .order = true};
    int error = cut(blocks, visit, &errand);
    *parcel = errand.parcel;
    return error;
}

/* Keeps the workers busy with the blocks after `index`, whose parcel is `current`. */
static int read_ahead(struct blocks *blocks, const struct rf_visit *visit, size_t index,
                      const struct rf_parcel *current)
{
    struct rf_shelf *shelf = visit->workshop->shelf;
    const struct rf_place *places = blocks->layout.places;
    size_t window = rf_min(2 * rf_pool_threads(visit->workshop->pool) + 2, MAX_AHEAD_BLOCKS);
    struct errand errand = {
        .first = index + 1, .end = rf_min(index + 1 + window, blocks->layout.count), .order = true};
    bool cached = rf_parcel_was_recalled(current); /* so, most likely, are the next */
    while (errand.first < errand.end && places[errand.first].checked &&
           (cached || rf_shelf_has(shelf, &places[errand.first].hash)))
        errand.first++;
    if (errand.first > index + 1 + window / 2)
        return 0; /* wait until there is a batch to read */
    int error = cut(blocks, visit, &errand);
    rf_parcel_release(errand.parcel);
    return error;
}

static bool recall_list(struct blocks *blocks, const struct rf_visit *visit,
                        const struct rf_hash *file_hash)
{
    bool found = rf_layout_recall(&blocks->layout, visit->workshop->redactor, file_hash);
    visit->workshop->file_hits += found;
    return found;
}

static int start(struct blocks *blocks, const struct rf_visit *visit)
{
    if (blocks->started)
        return 0;
    int error = rf_layout_resize(&blocks->layout, block_count(visit->source), 0);
    blocks->started = !error;
    if (!error && visit->summary->listed)
        visit->summary->listed = recall_list(blocks, visit, &visit->summary->file_hash);
    return error;
}

static void list_if_whole(struct blocks *blocks, const struct rf_visit *visit)
{
    struct rf_redactor *redactor = visit->workshop->redactor;
    struct rf_summary *summary = visit->summary;
    if (summary->listed || !redactor->cache || visit->source->growing ||
        blocks->layout.checked < blocks->layout.count ||
        rf_layout_hash(&blocks->layout, redactor, &summary->file_hash))
        return;
    if (!recall_list(blocks, visit, &summary->file_hash))
        rf_layout_keep(&blocks->layout, redactor, &summary->file_hash);
    summary->listed = true;
}

/* A copy or a renamed file gets its sizes for the price of hashing it. */
static int find_by_hash(struct blocks *blocks, const struct rf_visit *visit)
{
    struct rf_summary *summary = visit->summary;
    int error = survey(blocks, visit, blocks->layout.places[0].checked, blocks->layout.count);
    if (!error)
        error = rf_layout_hash(&blocks->layout, visit->workshop->redactor, &summary->file_hash);
    summary->listed = !error && recall_list(blocks, visit, &summary->file_hash);
    return error;
}

static int measure_next(struct blocks *blocks, const struct rf_visit *visit)
{
    size_t index = blocks->layout.measured;
    struct rf_parcel *parcel;
    int error = fetch(blocks, visit, index, &parcel);
    if (!error)
        error = read_ahead(blocks, visit, index, parcel);
    if (!error)
        error = rf_parcel_await(parcel);
    if (!error)
        rf_layout_measure(&blocks->layout, rf_parcel_bytes(parcel)->size);
    rf_parcel_release(parcel);
    return error;
}

static int measure_all(struct blocks *blocks, const struct rf_visit *visit)
{
    struct rf_layout *layout = &blocks->layout;
    int error = 0;
    if (!layout->measured && visit->workshop->redactor->cache)
        error = find_by_hash(blocks, visit);
    while (!error && layout->measured < layout->count)
        error = rf_visit_is_abandoned(visit) ? -EINTR : measure_next(blocks, visit);
    return error;
}

static int measure(void *state, const struct rf_visit *visit)
{
    struct blocks *blocks = state;
    int error = start(blocks, visit);
    if (error || !blocks->layout.count)
        return error;
    if (!blocks->layout.places[0].hashed && (error = survey(blocks, visit, 0, 1)))
        return error;
    if (blocks->withheld) {
        rf_summary_withhold(visit->summary, blocks->withheld);
    } else if (keeps_offsets(visit)) {
        visit->summary->size = visit->source->size;
    } else if (!(error = measure_all(blocks, visit))) {
        visit->summary->size = rf_layout_end(&blocks->layout);
        list_if_whole(blocks, visit);
    }
    return error;
}

/* Finds the block that has the view's byte at `offset`. */
static int locate(struct blocks *blocks, const struct rf_visit *visit, uint64_t offset,
                  size_t *index)
{
    struct rf_layout *layout = &blocks->layout;
    if (!keeps_offsets(visit)) {
        int error = measure_all(blocks, visit); /* the size may have outlived the list */
        *index = rf_layout_find(layout, offset);
        return error || rf_layout_end(layout) == visit->summary->size ? error : -EBADMSG;
    }
    *index = offset / RF_BLOCK_BYTES;
    if (!*index || offset % RF_BLOCK_BYTES > RF_BLOCK_SLACK_BYTES)
        return 0;
    const struct rf_place *place = &layout->places[*index], *previous = place - 1;
    int error = place->hashed || previous->hashed ? 0 : survey(blocks, visit, *index, *index + 1);
    *index -= offset < (place->hashed ? place->offset : previous->offset + previous->size);
    return error;
}

static int read_view(void *state, const struct rf_visit *visit, uint64_t offset, size_t size,
                     struct rf_answer *answer)
{
    struct blocks *blocks = state;
    size_t index = 0;
    int error = start(blocks, visit);
    if (error || (error = locate(blocks, visit, offset, &index)))
        return error;
    struct rf_place *places = blocks->layout.places;
    bool in_order = index ? places[index - 1].served : offset + size > RF_BLOCK_BYTES / 2;
    for (uint64_t end = offset + size;; index++) {
        struct rf_parcel *parcel;
        error = index < blocks->layout.count ? fetch(blocks, visit, index, &parcel) : -EBADMSG;
        if (error)
            return error;
        struct rf_place *place = &places[index];
        uint64_t reach = rf_min(end, place->offset + place->size);
        answer->parts[answer->part_count++] =
            (struct rf_answer_part){parcel, place->size, offset - place->offset, reach - offset};
        place->served = true;
        offset = reach;
        if (offset == end || answer->part_count == RF_ANSWER_PARTS) {
            error = in_order ? read_ahead(blocks, visit, index, parcel) : 0;
            list_if_whole(blocks, visit);
            return error == -EBADMSG ? error : 0; /* other trouble ahead is not this read's */
        }
    }
}

static bool extend(void *state, const struct rf_visit *visit, const struct rf_source *before)
{
    struct blocks *blocks = state;
    struct rf_layout *layout = &blocks->layout;
    /* Where any block can be cut alone and sizes are the source's, nothing is worth trusting. */
    if (before->size < rf_extent_limit(0) || (keeps_offsets(visit) && !blocks->trail.sequential))
        return false;
    struct rf_visit earlier = *visit;
    earlier.source = before;
    if (start(blocks, &earlier))
        return false;
    size_t kept = (before->size - RF_BLOCK_AHEAD_BYTES) / RF_BLOCK_BYTES;
    /* A file that was read whole just as it was saved is read again, to earn a lasting summary. */
    bool fresh = !before->settled && rf_source_is_firm(visit->source) &&
                 layout->checked == layout->count && before->size == visit->source->size;
    rf_trail_truncate(&blocks->trail, kept);
    if (rf_layout_resize(layout, block_count(visit->source), kept))
        return false;
    return !(fresh || kept <= RECHECKED_BLOCKS) || !survey(blocks, visit, 0, kept);
}

static void fini(void *state)
{
    struct blocks *blocks = state;
    rf_layout_fini(&blocks->layout);
    rf_trail_fini(&blocks->trail);
}

const struct rf_method_ops rf_method_blocks = {
    .state_bytes = sizeof(struct blocks),
    .fini = fini,
    .measure = measure,
    .read = read_view,
    .extend = extend,
};
