#include "tests/support/redaction.h"

#include "engine/bounds.h"
#include "engine/internal.h"
#include "engine/policy/policy.h"
#include "engine/stream.h"
#include "kernels/dispatch.h"
#include "tests/support/require.h"
#include "tests/support/tiny_model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_NOISE_BYTES = 24
};

void rf_rig_init(struct rf_rig *rig, enum rf_rig_model model, enum rf_style style,
                 const char *format)
{
    *rig = (struct rf_rig){.kind = model};
    if (model != RF_RIG_SHIPPED)
        rig->model_file = rf_tiny_model_make(1);
    const struct rf_tier *tier;
    const char *problem;
    require(
        !rf_dispatch_select(NULL, &tier) &&
        !rf_model_create(rig->model_file.bytes, rig->model_file.size, tier, &rig->model, &problem));
    rf_rig_configure(rig,
                     (struct rf_engine_config){.style = style, .format = format, .memo = true});
}

void rf_rig_configure(struct rf_rig *rig, struct rf_engine_config config)
{
    rf_worker_destroy(rig->worker);
    rf_engine_destroy(rig->engine);
    config.model = rig->model;
    require(!rf_engine_create(&config, &rig->engine) &&
            !rf_worker_create(rig->engine, &rig->worker));
}

struct rf_policy *rf_rig_policy(const char *text)
{
    struct rf_policy *policy;
    struct rf_problem problem = {0};
    int error = rf_policy_create((const uint8_t *)text, strlen(text), &policy, &problem);
    if (error)
        fprintf(stderr, "line %zu: %s\n", problem.line, problem.cause);
    require(!error);
    return policy;
}

void rf_rig_fini(struct rf_rig *rig)
{
    rf_worker_destroy(rig->worker);
    rf_engine_destroy(rig->engine);
    rf_model_destroy(rig->model);
    rf_buffer_fini(&rig->model_file);
}

static uint32_t hash_range(const struct rf_sheet *sheet, struct rf_range range)
{
    return rf_view_hash((struct rf_view){.bytes = sheet->text.bytes + range.start,
                                         .size = range.end - range.start});
}

/* Like the real model's, the spans depend on a passage's text, its key and the line before. */
static void make_noise(const struct rf_sheet *sheet, struct rf_spans *spans)
{
    for (size_t i = 0; i < rf_sheet_passage_count(sheet); i++) {
        const struct rf_passage *passage = &rf_sheet_passages(sheet)[i];
        unsigned short seed[3] = {hash_range(sheet, passage->own), hash_range(sheet, passage->key),
                                  hash_range(sheet, passage->before)};
        for (size_t at = passage->own.start, end; at < passage->own.end; at = end) {
            end = rf_min(at + 1 + nrand48(seed) % LONGEST_NOISE_BYTES, passage->own.end);
            if (nrand48(seed) % 2)
                rf_spans_add(spans, at, end, RF_CLASS_PERSON + nrand48(seed) % RF_CLASS_URL);
        }
    }
}

static void add_block_take(const struct rf_rig *rig, struct rf_block *block,
                           struct rf_redaction *out)
{
    struct rf_spans model_spans = {0}, spans = {0};
    if (rf_block_offset(block) == 0)
        out->withheld = rf_block_withheld(block);
    require(!rf_block_tag(block, rig->worker, &model_spans, rig->kind != RF_RIG_SHIPPED, &spans));
    if (rig->kind == RF_RIG_NOISY) {
        make_noise(&rig->worker->sheet, &model_spans);
        require(!rf_block_tag(block, rig->worker, &model_spans, true, &spans));
    }
    require(!rf_block_render(block, &spans, &out->bytes));
    for (size_t i = 0; i < spans.count; i++) {
        spans.items[i].start += rf_block_offset(block);
        spans.items[i].end += rf_block_offset(block);
        rf_spans_push(&out->spans, spans.items[i]);
    }
    rf_spans_fini(&model_spans);
    rf_spans_fini(&spans);
    rf_block_destroy(block);
}

static void terminate(struct rf_redaction *out)
{
    rf_buffer_append(&out->bytes, "", 1);
    require(!out->bytes.failed);
    out->bytes.size--;
}

static struct rf_block *cut_block(const struct rf_rig *rig, const uint8_t *source, size_t size,
                                  size_t index, const struct rf_block *carrier)
{
    size_t start = rf_extent_start(index);
    size_t limit = rf_extent_limit(index);
    struct rf_extent extent = {source + start, rf_min(size, limit) - start, start, size < limit};
    struct rf_block *block;
    require(!rf_block_create(rig->engine, &extent, index,
                             carrier ? rf_block_exit_state(carrier) : NULL, &block));
    return block;
}

struct rf_redaction rf_redaction_of_file(const struct rf_rig *rig, const void *source, size_t size)
{
    size_t count = rf_max(1, (size + RF_BLOCK_BYTES - 1) / RF_BLOCK_BYTES);
    struct rf_block **blocks = calloc(count, sizeof(struct rf_block *));
    require(blocks);
    blocks[0] = cut_block(rig, source, size, 0, NULL);
    struct rf_redaction out = {.is_sequential =
                                   rf_state_is_sequential(rf_block_exit_state(blocks[0]))};
    for (size_t step = 1; step < count; step++) {
        size_t index = out.is_sequential ? step : count - step;
        blocks[index] =
            cut_block(rig, source, size, index, blocks[out.is_sequential ? index - 1 : 0]);
    }
    for (size_t index = 0; index < count; index++)
        add_block_take(rig, blocks[index], &out);
    free(blocks);
    terminate(&out);
    return out;
}

static void drain(const struct rf_rig *rig, struct rf_stream *stream, enum rf_flow flow,
                  struct rf_redaction *out)
{
    for (;;) {
        struct rf_block *block;
        require(!rf_stream_next(stream, flow, &block));
        if (!block)
            return;
        add_block_take(rig, block, out);
    }
}

struct rf_redaction rf_redaction_of_stream(const struct rf_rig *rig, const void *source,
                                           size_t size, size_t chunk_bytes, bool pauses)
{
    struct rf_redaction out = {0};
    struct rf_stream *stream;
    unsigned short seed[3] = {size, chunk_bytes};
    require(!rf_stream_create(rig->engine, &stream));
    for (size_t at = 0, chunk; at < size; at += chunk) {
        chunk = rf_min(1 + nrand48(seed) % chunk_bytes, size - at);
        require(!rf_stream_push(stream, (const uint8_t *)source + at, chunk));
        drain(rig, stream, pauses ? RF_FLOW_PAUSED : RF_FLOW_MORE, &out);
    }
    drain(rig, stream, RF_FLOW_ENDED, &out);
    rf_stream_destroy(stream);
    terminate(&out);
    return out;
}

bool rf_redaction_equals(const struct rf_redaction *a, const struct rf_redaction *b)
{
    return a->bytes.size == b->bytes.size && !memcmp(a->bytes.bytes, b->bytes.bytes, a->bytes.size);
}

void rf_redaction_fini(struct rf_redaction *redaction)
{
    rf_buffer_fini(&redaction->bytes);
    rf_spans_fini(&redaction->spans);
}
