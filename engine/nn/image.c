#include "engine/nn/image.h"

#include "kernels/tiers.h"

#include <errno.h>
#include <string.h>

enum {
    VECTOR_BYTES = RF_GPU_TILE * sizeof(int32_t)
};

/* Pads the image to a whole vector, and returns the place of the next. */
static unsigned next_place(struct rf_buffer *image)
{
    static const uint8_t zeros[VECTOR_BYTES];
    rf_buffer_append(image, zeros, -image->size % VECTOR_BYTES);
    return image->size / VECTOR_BYTES;
}

static unsigned put_widened(struct rf_buffer *image, const int16_t *values, size_t count)
{
    unsigned place = next_place(image);
    for (size_t i = 0; i < count; i++)
        rf_buffer_append(image, &(int32_t){values[i]}, sizeof(int32_t));
    return place;
}

static struct rf_gpu_matrix put_matrix(struct rf_buffer *image, const struct rf_matrix *matrix)
{
    unsigned place = next_place(image);
    for (size_t first = 0; first < matrix->outputs; first += RF_GPU_TILE) {
        rf_buffer_append(image, matrix->scale + first, VECTOR_BYTES);
        rf_buffer_append(image, matrix->bias + first, VECTOR_BYTES);
        for (size_t input = 0; input < matrix->inputs; input += 4)
            for (size_t output = first; output < first + RF_GPU_TILE; output++)
                rf_buffer_append(image, matrix->weights + output * matrix->inputs + input, 4);
    }
    return (struct rf_gpu_matrix){matrix->inputs / RF_GPU_TILE, matrix->outputs / RF_GPU_TILE,
                                  matrix->shift, place};
}

static void put_layer(struct rf_buffer *image, const struct rf_layer *layer,
                      struct rf_gpu_network *network)
{
    struct rf_gpu_step *step = &network->steps[network->step_count];
    step->taps = put_widened(image, layer->taps, RF_TAPS * RF_WIDTH);
    if (layer->offsets) {
        step->offsets = put_widened(image, layer->offsets, RF_GROUPS * RF_OFFSETS);
        step->widen = put_matrix(image, &layer->qkv);
        step->add = put_matrix(image, &layer->out);
        step++;
    }
    step->widen = put_matrix(image, &layer->up);
    step->add = put_matrix(image, &layer->down);
    network->step_count = step + 1 - network->steps;
}

int rf_image_of_model(const struct rf_model *model, struct rf_buffer *image)
{
    /* Only the scalar tier keeps the weights in their plain order. */
    struct rf_model *plain;
    const char *problem;
    int error = rf_model_create(model->file, model->file_bytes, &rf_tier_scalar, &plain, &problem);
    if (error)
        return error;
    struct rf_gpu_network network = {0};
    rf_buffer_extend(image, sizeof network);
    for (size_t i = 0; i < plain->layer_count; i++)
        put_layer(image, &plain->layers[i], &network);
    network.head = put_matrix(image, &plain->head);
    network.table = next_place(image);
    rf_buffer_append(image, plain->table, plain->table_rows * RF_LANES);
    rf_model_destroy(plain);
    if (image->failed)
        return -ENOMEM;
    memcpy(image->bytes, &network, sizeof network);
    return 0;
}

size_t rf_image_of_batch(const struct rf_batch *batch, struct rf_gpu_work *work)
{
    size_t teams = 0, piece = 0;
    for (size_t window = 0; window < batch->windows; window++) {
        size_t size = batch->window_pieces[window];
        if (!teams || piece + size > work->team_starts[teams - 1] + RF_WINDOW_MAX)
            work->team_starts[teams++] = piece;
        for (size_t earlier = 0; earlier < size; earlier++, piece++) {
            memcpy(work->pieces[piece].rows, batch->rows[piece], sizeof *batch->rows);
            work->pieces[piece].earlier = earlier;
            work->pieces[piece].window = size;
        }
    }
    work->team_starts[teams] = piece;
    return teams;
}
