#include "tools/cutter.h"

#include "engine/bounds.h"
#include "fs/unpacker.h"

#include <errno.h>
#include <stdlib.h>

enum {
    ATTEMPTS = 8, /* at a file that changes under each of them */
    EXTENT_BYTES = RF_BLOCK_BEHIND_BYTES + RF_BLOCK_BYTES + RF_BLOCK_AHEAD_BYTES,
};

struct slot {
    struct rf_job job;
    const struct rf_cut *cut;
    struct rf_block *block; /* NULL if the slot is free */
    int error;
};

struct cutter {
    struct rf_workshop *workshop;
    int fd;
    struct rf_cut *cut;
    struct rf_source source;
    struct slot *slots;
    size_t slot_count, submitted;
};

static const struct rf_engine *engine_of(const struct cutter *c)
{
    return rf_engine_for(c->workshop->redactor->engine, c->cut->action);
}

static void run_task(struct rf_job *job, struct rf_worker *worker)
{
    struct slot *slot = (struct slot *)job;
    slot->error = slot->cut->task(slot->cut->context, worker, slot->block);
}

static int free_slot(struct cutter *c, struct slot *slot)
{
    if (!slot->block)
        return 0;
    rf_pool_wait(c->workshop->pool, &slot->job);
    rf_block_destroy(slot->block);
    slot->block = NULL;
    return slot->error;
}

static int submit_take(struct cutter *c, struct rf_block *block)
{
    struct slot *slot = &c->slots[c->submitted++ % c->slot_count];
    int error = free_slot(c, slot);
    *slot = (struct slot){.job.run = run_task, .cut = c->cut, .block = block};
    rf_pool_submit(c->workshop->pool, &slot->job, RF_PRIORITY_NOW);
    return error;
}

static ssize_t read_source(const void *context, uint64_t offset, size_t size, uint8_t *bytes)
{
    const struct cutter *c = context;
    if (c->cut->progress)
        c->cut->progress(c->cut->context, offset);
    size = rf_min(size, c->source.stamp.size - offset);
    int error = rf_source_read(&c->workshop->rings, c->fd, &c->source, offset, size, bytes);
    return error ? error : (ssize_t)size;
}

static int cut_packed(struct cutter *c, const struct rf_codec *codec)
{
    bool whole = !c->cut->start && c->cut->end == UINT64_MAX;
    struct rf_unpacker *unpacker = NULL;
    int error = rf_unpacker_create(engine_of(c), codec, &unpacker);
    for (bool more = true; !error && more;) {
        struct rf_block *block = NULL;
        error = rf_unpacker_next(unpacker, (struct rf_intake){read_source, c}, &block,
                                 &c->cut->withheld);
        more = !error && block && whole;
        if (more)
            error = submit_take(c, block);
        else
            rf_block_destroy(block);
    }
    rf_unpacker_destroy(unpacker);
    return c->cut->withheld ? 0 : error;
}

static int cut_block(struct cutter *c, uint64_t index, const struct rf_state *carried,
                     uint8_t bytes[EXTENT_BYTES], struct rf_block **block)
{
    uint64_t start = rf_extent_start(index);
    uint64_t limit = rf_extent_limit(index);
    struct rf_extent extent = {bytes, rf_min(c->source.size, limit) - start, start,
                               .at_end = c->source.size < limit && !c->source.growing};
    ssize_t size = read_source(c, start, extent.size, bytes);
    return size < 0 ? (int)size
                    : rf_block_create(engine_of(c), &extent, index, index ? carried : NULL, block);
}

/* Block 0 is always cut, and in a format that carries a state so are all before the range. */
static int cut_plain(struct cutter *c)
{
    uint64_t first = c->cut->start / RF_BLOCK_BYTES;
    uint64_t end = rf_min(rf_max(c->cut->end, 1), c->source.size);
    uint8_t *bytes = malloc(EXTENT_BYTES);
    struct rf_state carried;
    bool sequential = false;
    int error = bytes ? 0 : -ENOMEM;
    for (uint64_t index = 0; !error && !c->cut->withheld && index * RF_BLOCK_BYTES < end;
         index = sequential ? index + 1 : rf_max(index + 1, first)) {
        struct rf_block *block = NULL;
        if ((error = cut_block(c, index, &carried, bytes, &block)))
            break;
        if (index == 0) {
            c->cut->withheld = rf_block_withheld(block);
            sequential = rf_state_is_sequential(rf_block_exit_state(block));
        }
        if (index == 0 || sequential)
            carried = *rf_block_exit_state(block);
        if (index >= first && c->cut->end && !c->cut->withheld)
            error = submit_take(c, block);
        else
            rf_block_destroy(block);
    }
    free(bytes);
    return error;
}

static int attempt(struct cutter *c)
{
    enum rf_change change;
    int error = rf_source_observe(&c->workshop->rings, c->fd, NULL, &c->source, &change);
    if (error)
        return error;
    const struct rf_codec *codec = rf_codec_find(c->source.head, c->source.stamp.size);
    c->cut->compressed = codec;
    return codec ? cut_packed(c, codec) : cut_plain(c);
}

int rf_cutter_run(struct rf_workshop *workshop, int fd, struct rf_cut *cut)
{
    struct cutter c = {workshop, fd, cut, .slot_count = 2 * rf_pool_threads(workshop->pool) + 2};
    if (!(c.slots = calloc(c.slot_count, sizeof *c.slots)))
        return -ENOMEM;
    int error, attempts = ATTEMPTS;
    do
        error = attempt(&c);
    while (error == -ESTALE && --attempts);
    for (size_t i = 0; i < c.slot_count; i++) {
        int late = free_slot(&c, &c.slots[i]);
        error = error ? error : late;
    }
    free(c.slots);
    return error;
}
