/* Cuts a block out of an extent, and finds the state at each of its ends. */
#include "engine/block.h"

#include "engine/block_layout.h"
#include "engine/bounds.h"
#include "engine/edge.h"
#include "engine/formats/binary.h"
#include "engine/formats/line.h"
#include "engine/utf16.h"

#include <errno.h>
#include <openssl/hmac.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(struct rf_read_state) <= RF_STATE_BYTES, "the state must fit");

/* Positions are code units from the start of the extent. */
struct cutter {
    const struct rf_extent *extent;
    uint64_t index;
    enum rf_encoding encoding;
    size_t unit_bytes;
    struct rf_units whole; /* the extent */
    struct rf_units text;  /* as much of it as may be used */
    size_t lead, start, end, trail;
    struct rf_read_state entry, state;
    struct rf_context context;
    struct rf_buffer narrow, utf8;
};

bool rf_state_is_sequential(const struct rf_state *state)
{
    struct rf_read_state known;
    memcpy(&known, state->bytes, sizeof known);
    return known.is_sequential;
}

static size_t position(const struct cutter *c, uint64_t file_offset)
{
    return (file_offset - c->extent->offset) / c->unit_bytes;
}

static size_t find_edge(const struct cutter *c, uint64_t index)
{
    return rf_edge_find(&c->text, position(c, index * RF_BLOCK_BYTES),
                        RF_BLOCK_SLACK_BYTES / c->unit_bytes);
}

static struct rf_view as_utf8(struct cutter *c, size_t from, size_t to)
{
    if (c->encoding == RF_ENCODING_BYTES)
        return (struct rf_view){.bytes = c->extent->bytes + from, .size = to - from};
    c->utf8.size = 0;
    rf_utf16_decode(c->encoding, c->extent->bytes + 2 * from, 2 * (to - from), &c->utf8);
    return (struct rf_view){.bytes = c->utf8.bytes, .size = c->utf8.size};
}

/* The quick pass: moves the state over [from, to) and collects nothing. */
static void pass_over(struct cutter *c, size_t from, size_t to)
{
    if (from < to)
        rf_reader_read(&c->context, &c->state, as_utf8(c, from, to), true);
}

/* Text needs no state from earlier blocks: what matters of it lies within the look-back. */
static void look_back(struct cutter *c)
{
    struct rf_read_state *state = &c->state;
    c->lead = rf_edge_lead(&c->text, c->start);
    size_t from = 1;
    while (from < c->lead && !rf_is_line_break(c->text.bytes[from - 1]))
        from++;
    bool mid_line = from >= c->lead && (c->lead == 0 || !rf_is_line_break(c->text.bytes[from - 1]));
    rf_read_state_enter(state, c->index, mid_line);
    pass_over(c, mid_line ? 0 : from, c->lead);
}

static void find_start(struct cutter *c, const struct rf_part *part)
{
    struct rf_read_state *state = &c->state;
    if (part->begun)
        c->start = position(c, part->offset);
    else if (c->index)
        c->start = find_edge(c, c->index);
    if (part->begun || c->index == 0 || state->is_sequential)
        c->lead = c->start - rf_min(state->lead_units, c->start);
    else
        look_back(c);
    state->lead_units = 0;
    c->entry = *state;
}

/* Leaves the exit state in c->state. */
static void find_end(struct cutter *c, struct rf_part *part, bool joined)
{
    c->text = c->whole;
    if (part->paused)
        c->text.size = rf_max(c->start, rf_edge_last(&c->whole, joined));
    part->complete = !part->paused || c->text.size >= position(c, (c->index + 1) * RF_BLOCK_BYTES);
    c->end = find_edge(c, c->index + 1);
    c->trail = rf_edge_trail(&c->text, c->end);
    c->state = c->entry;
    if (part->complete && c->index && !c->entry.is_sequential)
        return; /* the next block will look back for itself */
    size_t next_lead = rf_max(c->lead, rf_edge_lead(&c->text, c->end));
    pass_over(c, c->lead, next_lead);
    c->state.lead_units = c->end - next_lead;
}

static const char *judge_head(struct cutter *c)
{
    size_t size = rf_min(c->whole.size, RF_BLOCK_BYTES / c->unit_bytes);
    return rf_binary_judge_head(as_utf8(c, 0, size));
}

static struct rf_block *copy_block(struct cutter *c)
{
    bool reads_to_end = c->trail == c->text.size;
    size_t lead = c->lead * c->unit_bytes, start = c->start * c->unit_bytes;
    size_t end = c->end * c->unit_bytes, trail = c->trail * c->unit_bytes;
    /* An odd last byte of UTF-16 belongs to the block that it starts in or ends. */
    if (c->extent->at_end && c->end == c->text.size &&
        c->extent->offset + end < (c->index + 1) * RF_BLOCK_BYTES)
        end = trail = c->extent->size;

    struct rf_block *block = malloc(sizeof *block + (trail - lead));
    if (!block)
        return NULL;
    memset(block, 0, sizeof *block);
    block->offset = c->extent->offset + start;
    block->withheld = c->index == 0 ? judge_head(c) : NULL;
    memcpy(block->exit.bytes, &c->state, sizeof c->state);
    struct rf_block_content *content = &block->content;
    memcpy(&content->entry, &c->entry, sizeof c->entry);
    content->lead = start - lead;
    content->size = end - start;
    content->trail = trail - end;
    content->ends_mid_line = c->trail && !rf_is_line_break(c->text.bytes[c->trail - 1]) &&
                             !(reads_to_end && c->extent->at_end);
    content->next_line_awaited = c->end == c->text.size && !c->extent->at_end;
    if (trail > lead)
        memcpy(block->bytes, c->extent->bytes + lead, trail - lead);
    return block;
}

static void begin(struct cutter *c, const struct rf_engine *engine, const struct rf_state *carried)
{
    const struct rf_extent *extent = c->extent;
    struct rf_read_state *state = &c->state;
    if (carried) {
        memcpy(state, carried->bytes, sizeof *state);
    } else {
        rf_read_state_init(state, engine->format);
        state->encoding = rf_encoding_from_mark(extent->bytes, extent->size);
    }
    c->encoding = state->encoding;
    c->unit_bytes = rf_encoding_unit_bytes(c->encoding);
    c->whole = (struct rf_units){.bytes = extent->bytes, .size = extent->size};
    if (c->encoding != RF_ENCODING_BYTES) {
        rf_utf16_narrow(c->encoding, extent->bytes, extent->size, &c->narrow);
        c->whole = (struct rf_units){.bytes = c->narrow.bytes, .size = c->narrow.size};
    }
    c->text = c->whole;
}

int rf_block_create_part(const struct rf_engine *engine, const struct rf_extent *extent,
                         uint64_t index, const struct rf_state *carried, struct rf_part *part,
                         struct rf_block **block)
{
    struct cutter c = {.extent = extent, .index = index};
    begin(&c, engine, carried);
    *block = NULL;
    if (!c.narrow.failed) {
        find_start(&c, part);
        find_end(&c, part, false);
        if (part->paused && c.state.mail.was_encoded)
            find_end(&c, part, true);
        *block = copy_block(&c);
    }
    if (*block && (c.utf8.failed || c.context.layers.failed)) {
        rf_block_destroy(*block);
        *block = NULL;
    }
    rf_layers_fini(&c.context.layers);
    rf_buffer_fini(&c.narrow);
    rf_buffer_fini(&c.utf8);
    if (!*block)
        return -ENOMEM;
    (*block)->engine = engine;
    (*block)->content.gets_second_look = engine->second_look != NULL;
    return 0;
}

int rf_block_create(const struct rf_engine *engine, const struct rf_extent *extent, uint64_t index,
                    const struct rf_state *carried, struct rf_block **block)
{
    struct rf_part whole = {0};
    return rf_block_create_part(engine, extent, index, carried, &whole, block);
}

void rf_block_destroy(struct rf_block *block)
{
    free(block);
}

uint64_t rf_block_offset(const struct rf_block *block)
{
    return block->offset;
}

size_t rf_block_size(const struct rf_block *block)
{
    return block->content.size;
}

enum rf_encoding rf_block_encoding(const struct rf_block *block)
{
    return block->content.entry.encoding;
}

const struct rf_state *rf_block_exit_state(const struct rf_block *block)
{
    return &block->exit;
}

const char *rf_block_withheld(const struct rf_block *block)
{
    return block->withheld;
}

int rf_block_hash(const struct rf_block *block, const struct rf_hash *key, struct rf_hash *hash)
{
    const struct rf_block_content *content = &block->content;
    const uint8_t *hashed = (const uint8_t *)block + offsetof(struct rf_block, content);
    size_t size = sizeof *content + content->lead + content->size + content->trail;
    return HMAC(EVP_sha256(), key->bytes, sizeof key->bytes, hashed, size, hash->bytes, NULL)
               ? 0
               : -ENOMEM;
}
