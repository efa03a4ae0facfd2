#include "engine/stream.h"

#include "engine/internal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct rf_stream {
    const struct rf_engine *engine;
    struct rf_buffer held;
    uint64_t held_offset; /* of held.bytes[0] in the stream */
    uint64_t index;       /* of the block under way */
    uint64_t given;       /* every byte before this one has been given out */
    bool begun;           /* a part of that block has been given out */
    struct rf_state state;
};

int rf_stream_create(const struct rf_engine *engine, struct rf_stream **stream)
{
    *stream = calloc(1, sizeof **stream);
    if (!*stream)
        return -ENOMEM;
    (*stream)->engine = engine;
    return 0;
}

void rf_stream_destroy(struct rf_stream *stream)
{
    if (!stream)
        return;
    rf_buffer_fini(&stream->held);
    free(stream);
}

int rf_stream_push(struct rf_stream *stream, const void *bytes, size_t size)
{
    struct rf_buffer *held = &stream->held;
    size_t spent = rf_extent_start(stream->index) - stream->held_offset;
    if (spent > held->size / 2) {
        memmove(held->bytes, held->bytes + spent, held->size - spent);
        held->size -= spent;
        stream->held_offset += spent;
    }
    rf_buffer_append(held, bytes, size);
    return held->failed ? -ENOMEM : 0;
}

/* Makes the next part, which may be empty, and moves past it. */
static int take_part(struct rf_stream *stream, const struct rf_extent *extent, struct rf_part *part,
                     struct rf_block **block)
{
    const struct rf_state *carried = stream->index || stream->begun ? &stream->state : NULL;
    int error = rf_block_create_part(stream->engine, extent, stream->index, carried, part, block);
    if (error)
        return error;
    if (rf_block_size(*block) || part->complete) {
        stream->state = *rf_block_exit_state(*block);
        stream->given += rf_block_size(*block);
        stream->begun = !part->complete;
        stream->index += part->complete;
    }
    if (!rf_block_size(*block)) {
        rf_block_destroy(*block);
        *block = NULL;
    }
    return 0;
}

int rf_stream_next(struct rf_stream *stream, enum rf_flow flow, struct rf_block **block)
{
    *block = NULL;
    uint64_t arrived = stream->held_offset + stream->held.size;
    if (stream->held.failed)
        return -ENOMEM;
    while (!*block && stream->given < arrived) {
        uint64_t start = rf_extent_start(stream->index);
        uint64_t limit = rf_extent_limit(stream->index);
        bool short_of_limit = arrived < limit;
        if (short_of_limit && flow == RF_FLOW_MORE)
            break;
        struct rf_extent extent = {
            .bytes = stream->held.bytes + (start - stream->held_offset),
            .size = (short_of_limit ? arrived : limit) - start,
            .offset = start,
            .at_end = short_of_limit && flow == RF_FLOW_ENDED,
        };
        struct rf_part part = {.offset = stream->given,
                               .begun = stream->begun,
                               .paused = short_of_limit && flow == RF_FLOW_PAUSED};
        int error = take_part(stream, &extent, &part, block);
        if (error || !part.complete)
            return error;
    }
    return 0;
}
