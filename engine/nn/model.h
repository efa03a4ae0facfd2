/* A checked model file with its weights packed for one tier. Immutable, so threads may share it. */
#ifndef RF_ENGINE_NN_MODEL_H
#define RF_ENGINE_NN_MODEL_H

#include "kernels/kernels.h"

enum {
    RF_MODEL_MAX_BYTES = 16000000,
    RF_MODEL_DIGEST_BYTES = 32
};

struct rf_model;
struct rf_offload;

/* `file` is aligned as by malloc and outlives the model; NULL stands for the built-in model.
 * On -EINVAL, *problem is a constant phrase that says what is wrong with the file. */
int rf_model_create(const void *file, size_t size, const struct rf_tier *tier,
                    struct rf_model **model, const char **problem);

void rf_model_destroy(struct rf_model *model);

/* Before the model is shared. Its taggers then offer their batches to `offload`. */
void rf_model_set_offload(struct rf_model *model, struct rf_offload *offload);

const uint8_t *rf_model_digest(const struct rf_model *model);

#endif
