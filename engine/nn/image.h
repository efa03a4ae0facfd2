/* A model and a batch in the forms of kernels/gpu/layout.h. */
#ifndef RF_ENGINE_NN_IMAGE_H
#define RF_ENGINE_NN_IMAGE_H

#include "engine/buffer.h"
#include "engine/nn/batch.h"

/* `image` is empty on entry. */
int rf_image_of_model(const struct rf_model *model, struct rf_buffer *image);

/* Returns the number of teams. */
size_t rf_image_of_batch(const struct rf_batch *batch, struct rf_gpu_work *work);

#endif
