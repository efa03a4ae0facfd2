/* A batch made straight from text, for testing and timing a backend. */
#ifndef RF_ENGINE_NN_SAMPLE_H
#define RF_ENGINE_NN_SAMPLE_H

#include "engine/buffer.h"
#include "engine/nn/batch.h"

/* Each line gives one window or more, as far as the batch holds them. */
int rf_sample_batch(const struct rf_model *model, const struct rf_buffer *text,
                    struct rf_batch *batch);

#endif
