#include "fs/filter.h"

#include "engine/clock.h"
#include "engine/stream.h"
#include "fs/inlet.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    SPARE_SLOTS = 14,        /* beyond two for each thread, so that tiny files pass in batches */
    PATIENCE_NS = 300000000, /* with a writer that has not filled a block */
    COLLECT_MS = 10,         /* between looks at running jobs while a writer is quiet */
};

struct slot {
    struct rf_job job;
    struct rf_filter *filter;
    struct rf_block *block; /* NULL where there is no job, only an edge or bad news */
    bool closes;            /* it is the edge after a compressed input's last piece */
    struct rf_buffer name;
    struct rf_filter_part part;
};

struct rf_filter {
    struct rf_redactor *redactor;
    const struct rf_engine *engine;
    struct rf_pool *pool;
    struct rf_filter_sink sink;
    uint64_t input, failed_input; /* counted from 1 */
    struct rf_joint joint;        /* of the compressed input that is being delivered */
    uint8_t chunk[RF_BLOCK_BYTES];
    size_t first, used, capacity; /* of the ring of slots */
    struct slot slots[];
};

struct reading {
    const char *name;
    int fd;
    struct rf_stream *stream;
    struct rf_buffer head; /* what was read before it was known whether it is compressed */
    const struct rf_codec *codec;
    bool plain, started, over;
    bool holding;      /* the stream may have finished lines that it has not given */
    int64_t waited_ns; /* for the writer, since the last block; our own delays do not count */
};

int rf_filter_create(struct rf_redactor *redactor, struct rf_pool *pool,
                     const struct rf_filter_sink *sink, struct rf_filter **filter)
{
    size_t capacity = 2 * rf_pool_threads(pool) + SPARE_SLOTS;
    struct rf_filter *made = calloc(1, sizeof *made + capacity * sizeof *made->slots);
    if (!made)
        return -ENOMEM;
    made->redactor = redactor;
    made->engine = redactor->engine;
    made->pool = pool;
    made->sink = *sink;
    made->capacity = capacity;
    *filter = made;
    return 0;
}

void rf_filter_destroy(struct rf_filter *filter)
{
    if (!filter)
        return;
    for (struct slot *slot = filter->slots; slot < filter->slots + filter->capacity; slot++) {
        if (slot->block && !rf_pool_cancel(filter->pool, &slot->job))
            rf_pool_wait(filter->pool, &slot->job);
        rf_block_destroy(slot->block);
        rf_buffer_fini(&slot->name);
        rf_buffer_fini(&slot->part.bytes);
        rf_spans_fini(&slot->part.spans);
    }
    free(filter);
}

void rf_filter_select(struct rf_filter *filter, enum rf_action action)
{
    filter->engine = rf_engine_for(filter->redactor->engine, action);
}

static void run_job(struct rf_job *job, struct rf_worker *worker)
{
    struct slot *slot = (struct slot *)job;
    struct rf_redactor *redactor = slot->filter->redactor;
    struct rf_filter_part *part = &slot->part;
    part->offset = rf_block_offset(slot->block);
    part->encoding = rf_block_encoding(slot->block);
    if (!slot->filter->sink.wants_spans)
        part->error = rf_redactor_redact(redactor, worker, slot->block, part->codec, &part->bytes);
    else if (!(part->error = rf_redactor_tag(redactor, worker, slot->block, &part->spans)))
        part->error = rf_block_render(slot->block, &part->spans, &part->bytes);
}

static size_t ring_index(const struct rf_filter *filter, size_t past_first)
{
    size_t index = filter->first + past_first;
    return index < filter->capacity ? index : index - filter->capacity;
}

static void join(struct rf_joint *joint, struct slot *slot)
{
    struct rf_filter_part *part = &slot->part;
    if (slot->block) {
        part->bytes.size = rf_joint_add(joint, &part->bytes);
    } else if (slot->closes) {
        part->error = rf_joint_close(joint, &part->bytes);
    } else {
        *joint = (struct rf_joint){.codec = part->codec};
        part->error = rf_joint_open(joint, &part->bytes);
    }
}

static int deliver_first(struct rf_filter *filter)
{
    struct slot *slot = &filter->slots[filter->first];
    if (slot->block)
        rf_pool_wait(filter->pool, &slot->job);
    if (slot->part.codec && !slot->part.error && !slot->part.withheld && !filter->sink.wants_spans)
        join(&filter->joint, slot);
    rf_block_destroy(slot->block);
    slot->block = NULL;
    filter->first = ring_index(filter, 1);
    filter->used--;

    if (slot->part.input == filter->failed_input)
        return 0;
    if (slot->part.error)
        filter->failed_input = slot->part.input;
    return filter->sink.take(filter->sink.context, &slot->part);
}

static int deliver_done(struct rf_filter *filter)
{
    int error = 0;
    while (!error && filter->used) {
        const struct slot *slot = &filter->slots[filter->first];
        if (slot->block && !rf_pool_is_done(filter->pool, &slot->job))
            break;
        error = deliver_first(filter);
    }
    return error;
}

int rf_filter_drain(struct rf_filter *filter)
{
    int error = 0;
    while (!error && filter->used)
        error = deliver_first(filter);
    return error;
}

/* Appends an empty part of the current input to the ring. */
static int add_slot(struct rf_filter *filter, const struct reading *reading, struct slot **added)
{
    int error = filter->used == filter->capacity ? deliver_first(filter) : 0;
    if (error)
        return error;
    struct slot *slot = &filter->slots[ring_index(filter, filter->used)];
    rf_buffer_clear(&slot->name);
    rf_buffer_append(&slot->name, reading->name, strlen(reading->name) + 1);
    if (slot->name.failed)
        return -ENOMEM;
    rf_buffer_clear(&slot->part.bytes);
    rf_spans_clear(&slot->part.spans);
    slot->part.name = (const char *)slot->name.bytes;
    slot->part.error = 0;
    slot->part.withheld = NULL;
    slot->part.codec = reading->codec;
    slot->closes = reading->started;
    slot->filter = filter;
    slot->part.input = filter->input;
    filter->used++;
    *added = slot;
    return 0;
}

static int give_up(struct rf_filter *filter, struct reading *reading, int cause,
                   const char *withheld)
{
    reading->over = true;
    struct slot *slot;
    int error = add_slot(filter, reading, &slot);
    if (!error) {
        slot->part.error = cause;
        slot->part.withheld = withheld;
    }
    return error;
}

int rf_filter_fail(struct rf_filter *filter, const char *name, int error)
{
    filter->input++;
    return give_up(filter, &(struct reading){.name = name}, error, NULL);
}

static int submit_take(struct rf_filter *filter, struct reading *reading, struct rf_block *block)
{
    const char *withheld = reading->started ? NULL : rf_block_withheld(block);
    reading->started = true;
    reading->waited_ns = 0;
    if (withheld) {
        rf_block_destroy(block);
        return give_up(filter, reading, 0, withheld);
    }
    struct slot *slot;
    int error = add_slot(filter, reading, &slot);
    if (error) {
        rf_block_destroy(block);
        return error;
    }
    slot->block = block;
    slot->job = (struct rf_job){.run = run_job};
    rf_pool_submit(filter->pool, &slot->job, RF_PRIORITY_NOW);
    return 0;
}

static int submit_ready(struct rf_filter *filter, struct reading *reading, enum rf_flow flow)
{
    int error = 0;
    while (!error && !reading->over) {
        struct rf_block *block;
        int cause = rf_stream_next(reading->stream, flow, &block);
        if (cause)
            return give_up(filter, reading, cause, NULL);
        if (!block)
            break;
        error = submit_take(filter, reading, block);
    }
    return error;
}

/* Spares the sink the head of a file that will be withheld for its tail. */
static int check_packed(const struct rf_filter *filter, const struct reading *reading,
                        struct rf_intake intake, const char **withheld)
{
    struct rf_unpacker *unpacker = NULL;
    uint64_t content_size;
    int cause = rf_unpacker_create(filter->engine, reading->codec, &unpacker);
    if (!cause)
        cause = rf_unpacker_check(unpacker, intake, &content_size, withheld);
    rf_unpacker_destroy(unpacker);
    return cause == -ESPIPE ? 0 : cause;
}

static int read_packed(struct rf_filter *filter, struct reading *reading)
{
    struct rf_inlet inlet;
    rf_inlet_init(&inlet, reading->fd, &reading->head);
    struct rf_intake intake = rf_inlet_intake(&inlet);
    struct rf_unpacker *unpacker = NULL;
    struct rf_block *block;
    struct slot *edge;
    const char *withheld = NULL;
    int cause = check_packed(filter, reading, intake, &withheld);
    inlet.last_pass = true;
    if (!cause)
        cause = rf_unpacker_create(filter->engine, reading->codec, &unpacker);
    int error = cause ? 0 : add_slot(filter, reading, &edge);
    reading->started = true;
    while (!error && !cause && filter->failed_input != filter->input &&
           !(cause = rf_unpacker_next(unpacker, intake, &block, &withheld)) && block)
        error = submit_take(filter, reading, block);
    rf_unpacker_destroy(unpacker);
    reading->over = true;
    if (error)
        return error;
    return cause ? give_up(filter, reading, withheld ? 0 : cause, withheld)
                 : add_slot(filter, reading, &edge);
}

/* No bytes are the end. */
static int take_plain(struct rf_filter *filter, struct reading *reading, const uint8_t *bytes,
                      size_t size)
{
    if (size == 0) {
        int error = submit_ready(filter, reading, RF_FLOW_ENDED);
        if (!error && !reading->started && !reading->over) /* an empty input has a part too */
            return give_up(filter, reading, 0, NULL);
        reading->over = true;
        return error;
    }
    reading->holding = true;
    int cause = rf_stream_push(reading->stream, bytes, size);
    return cause ? give_up(filter, reading, cause, NULL)
                 : submit_ready(filter, reading, RF_FLOW_MORE);
}

/* Gathers enough to hold a magic number, but never keeps a finished line waiting. */
static int take_head(struct rf_filter *filter, struct reading *reading, size_t size)
{
    struct rf_buffer *head = &reading->head;
    rf_buffer_append(head, filter->chunk, size);
    if (head->failed)
        return give_up(filter, reading, -ENOMEM, NULL);
    if (size && head->size < RF_CODEC_MAGIC_BYTES && !memchr(filter->chunk, '\n', size) &&
        !memchr(filter->chunk, '\r', size))
        return 0;
    reading->codec = head->size ? rf_codec_find(head->bytes, head->size) : NULL;
    reading->plain = !reading->codec;
    return reading->codec ? read_packed(filter, reading)
                          : take_plain(filter, reading, head->bytes, head->size);
}

static int read_chunk(struct rf_filter *filter, struct reading *reading)
{
    ssize_t size = read(reading->fd, filter->chunk, sizeof filter->chunk);
    if (size < 0)
        return errno == EINTR || errno == EAGAIN ? 0 : give_up(filter, reading, -errno, NULL);
    if (reading->plain)
        return take_plain(filter, reading, filter->chunk, (size_t)size);
    int error = take_head(filter, reading, (size_t)size);
    /* A terminal tells of its end only once. */
    return error || size || reading->over ? error : take_plain(filter, reading, NULL, 0);
}

/* Waits for the writer, but no longer than jobs and held lines can. */
static int advance(struct rf_filter *filter, struct reading *reading)
{
    bool patient = reading->waited_ns < PATIENCE_NS;
    int timeout_ms = filter->used || reading->holding ? COLLECT_MS : -1;
    struct pollfd input = {.fd = reading->fd, .events = POLLIN};
    int64_t start_ns = rf_clock_now_ns(CLOCK_MONOTONIC);
    int ready = poll(&input, 1, patient ? timeout_ms : 0);
    if (ready < 0)
        return errno == EINTR ? 0 : give_up(filter, reading, -errno, NULL);
    if (reading->holding)
        reading->waited_ns += rf_clock_now_ns(CLOCK_MONOTONIC) - start_ns;
    if (ready)
        return read_chunk(filter, reading);
    if (patient)
        return 0;
    reading->holding = false;
    reading->waited_ns = 0;
    return submit_ready(filter, reading, RF_FLOW_PAUSED);
}

int rf_filter_feed(struct rf_filter *filter, const char *name, int fd)
{
    struct reading reading = {.name = name, .fd = fd};
    int error = rf_stream_create(filter->engine, &reading.stream);
    if (error)
        return error;
    filter->input++;
    while (!error && !reading.over && filter->failed_input != filter->input) {
        error = advance(filter, &reading);
        if (!error)
            error = deliver_done(filter);
    }
    rf_stream_destroy(reading.stream);
    rf_buffer_fini(&reading.head);
    return error;
}
