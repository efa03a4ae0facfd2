/* Gathers pieces into windows and batches, and labels them. While a device runs one batch, the next
 * is gathered. For one thread. */
#ifndef RF_ENGINE_NN_PIPELINE_H
#define RF_ENGINE_NN_PIPELINE_H

#include "engine/nn/forward.h"
#include "engine/nn/piece.h"

struct rf_stage {
    struct rf_gpu_lane *lane; /* while a device has the batch */
    struct rf_batch batch;
    int32_t piece_of_row[RF_BATCH_PIECES_MAX]; /* negative in a window's margins */
};

struct rf_pipeline {
    const struct rf_model *model;
    size_t batch_pieces;    /* at which the batch being gathered is full */
    size_t labelled_pieces; /* so many of those added since the last rewind have their labels */
    uint64_t pieces_run, batches_checked;
    size_t gathering;
    struct rf_forward forward;
    struct rf_stage stages[2];
};

/* Release it with free(). */
int rf_pipeline_create(const struct rf_model *model, struct rf_pipeline **pipeline);

/* `pieces` holds all that were added since the last rewind, and may have moved; `cut` has its last.
 */
void rf_pipeline_add(struct rf_pipeline *pipeline, struct rf_piece *pieces,
                     const struct rf_cut *cut);

/* Labels the rest. */
void rf_pipeline_drain(struct rf_pipeline *pipeline, struct rf_piece *pieces);

/* Before the first piece, and after a drain: counts pieces from 0 again. */
void rf_pipeline_rewind(struct rf_pipeline *pipeline);

#endif
