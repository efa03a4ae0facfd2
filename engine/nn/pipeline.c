#include "engine/nn/pipeline.h"

#include "engine/bounds.h"
#include "engine/nn/decode.h"
#include "engine/nn/feature.h"
#include "engine/nn/offload.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    MARGIN_PIECES = 6, /* where a passage needs several windows, each sees this of its neighbours */
    NO_PIECE = -1
};

int rf_pipeline_create(const struct rf_model *model, struct rf_pipeline **pipeline)
{
    struct rf_pipeline *made = aligned_alloc(_Alignof(struct rf_pipeline), sizeof *made);
    if (!made)
        return -ENOMEM;
    /* The batches' arrays stay untouched, and so cost no memory until a device wants them. */
    memset(made, 0, offsetof(struct rf_pipeline, stages));
    made->model = model;
    for (struct rf_stage *stage = made->stages; stage < made->stages + 2; stage++) {
        stage->lane = NULL;
        stage->batch.pieces = stage->batch.windows = 0;
    }
    *pipeline = made;
    return 0;
}

static void choose_size(struct rf_pipeline *pipeline)
{
    struct rf_offload *offload = pipeline->model->offload;
    pipeline->batch_pieces =
        offload && offload->is_ready(offload) ? RF_BATCH_PIECES_MAX : RF_BATCH_PIECES;
}

/* A device may go wrong after its probe, so the CPU repeats one window of each batch. */
static bool passes_check(struct rf_pipeline *pipeline, struct rf_batch *batch)
{
    const size_t stride = 7919; /* a prime, so that the checks wander over the whole batch */
    size_t window = pipeline->batches_checked++ * stride % batch->windows, first = 0;
    for (size_t i = 0; i < window; i++)
        first += batch->window_pieces[i];
    int16_t given[RF_WINDOW_MAX][RF_OUTPUTS];
    size_t bytes = batch->window_pieces[window] * sizeof *given;
    memcpy(given, batch->logits + first, bytes);
    rf_forward_run_part(pipeline->model, &pipeline->forward, batch,
                        (struct rf_batch_part){window, 1, first, batch->window_pieces[window]});
    return memcmp(given, batch->logits + first, bytes) == 0;
}

static bool collect(struct rf_pipeline *pipeline, struct rf_stage *stage)
{
    struct rf_offload *offload = pipeline->model->offload;
    if (!offload || !stage->lane || !offload->collect(offload, stage->lane, &stage->batch))
        return false;
    if (passes_check(pipeline, &stage->batch))
        return true;
    offload->condemn(offload);
    return false;
}

static void finish(struct rf_pipeline *pipeline, struct rf_stage *stage, struct rf_piece *pieces)
{
    struct rf_batch *batch = &stage->batch;
    if (!collect(pipeline, stage))
        rf_forward_run(pipeline->model, &pipeline->forward, batch);
    for (size_t row = 0; row < batch->pieces; row++) {
        if (stage->piece_of_row[row] != NO_PIECE) {
            rf_decode_piece(batch->logits[row], pieces + stage->piece_of_row[row]);
            pipeline->labelled_pieces++;
        }
    }
    pipeline->pieces_run += batch->pieces;
    batch->pieces = batch->windows = 0;
    stage->lane = NULL;
}

/* Batches finish in the order in which they were gathered. */
static void launch(struct rf_pipeline *pipeline, struct rf_piece *pieces)
{
    struct rf_offload *offload = pipeline->model->offload;
    struct rf_stage *stage = &pipeline->stages[pipeline->gathering];
    if (offload && stage->batch.pieces)
        stage->lane = offload->submit(offload, &stage->batch);
    finish(pipeline, &pipeline->stages[!pipeline->gathering], pieces);
    if (stage->lane)
        pipeline->gathering = !pipeline->gathering;
    else
        finish(pipeline, stage, pieces);
    choose_size(pipeline);
}

static void add_row(struct rf_pipeline *pipeline, const struct rf_cut *cut, size_t index,
                    int32_t piece)
{
    const struct rf_model *model = pipeline->model;
    struct rf_stage *stage = &pipeline->stages[pipeline->gathering];
    uint32_t *rows = stage->batch.rows[stage->batch.pieces];
    stage->piece_of_row[stage->batch.pieces++] = piece;
    rf_feature_rows(model, cut, index, rows);
    if (pipeline->batch_pieces == RF_BATCH_PIECES)
        for (size_t slot = 0; slot < RF_SLOTS; slot++)
            __builtin_prefetch(model->table + (size_t)rows[slot] * RF_LANES, 0, 2);
}

void rf_pipeline_add(struct rf_pipeline *pipeline, struct rf_piece *pieces,
                     const struct rf_cut *cut)
{
    size_t base = cut->pieces - pieces;
    for (size_t own = 0, own_past; own < cut->count; own = own_past) {
        size_t first = own - rf_min(own, MARGIN_PIECES);
        size_t past = rf_min(first + RF_WINDOW_MAX, cut->count);
        own_past = past == cut->count ? past : past - MARGIN_PIECES;
        if (pipeline->stages[pipeline->gathering].batch.pieces + past - first >
            pipeline->batch_pieces)
            launch(pipeline, pieces);
        struct rf_batch *batch = &pipeline->stages[pipeline->gathering].batch;
        batch->window_pieces[batch->windows++] = past - first;
        for (size_t index = first; index < past; index++)
            add_row(pipeline, cut, index,
                    index >= own && index < own_past ? (int32_t)(base + index) : NO_PIECE);
    }
}

void rf_pipeline_drain(struct rf_pipeline *pipeline, struct rf_piece *pieces)
{
    launch(pipeline, pieces);
    finish(pipeline, &pipeline->stages[!pipeline->gathering], pieces);
}

void rf_pipeline_rewind(struct rf_pipeline *pipeline)
{
    pipeline->labelled_pieces = 0;
    choose_size(pipeline);
}
