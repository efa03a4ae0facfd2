#include "engine/nn/forward.h"

#include "engine/clock.h"

#include <string.h>

_Static_assert(RF_INPUTS_MAX <= 3 * RF_WIDTH, "`wide` also holds the hidden layer");

struct pass {
    const struct rf_tier *tier;
    const uint8_t *window_pieces;
    size_t windows, pieces;
    struct rf_forward *scratch;
};

/* scratch->wide = matrix * normalised stream. */
static void widen(const struct pass *pass, const struct rf_matrix *matrix, const int16_t *stream)
{
    struct rf_forward *scratch = pass->scratch;
    pass->tier->normalise(stream, pass->pieces, RF_WIDTH, scratch->narrow);
    int64_t start = rf_clock_now_ns(CLOCK_MONOTONIC);
    pass->tier->gemm_act(matrix, scratch->narrow, pass->pieces, scratch->wide);
    scratch->gemm_ns += rf_clock_now_ns(CLOCK_MONOTONIC) - start;
}

static void add_product(const struct pass *pass, const struct rf_matrix *matrix, const uint8_t *in,
                        int16_t *stream)
{
    int64_t start = rf_clock_now_ns(CLOCK_MONOTONIC);
    pass->tier->gemm_add(matrix, in, pass->pieces, stream);
    pass->scratch->gemm_ns += rf_clock_now_ns(CLOCK_MONOTONIC) - start;
}

static void run_layer(const struct pass *pass, const struct rf_layer *layer, const int16_t *in,
                      int16_t *out)
{
    const uint8_t *sizes = pass->window_pieces;
    struct rf_forward *scratch = pass->scratch;
    for (size_t i = 0, at = 0; i < pass->windows; at += sizes[i++] * RF_WIDTH)
        pass->tier->convolve(layer->taps, in + at, sizes[i], RF_WIDTH, out + at);
    if (layer->offsets) {
        widen(pass, &layer->qkv, out);
        for (size_t i = 0, at = 0; i < pass->windows; at += sizes[i++] * RF_WIDTH)
            pass->tier->attend(layer->offsets, scratch->wide + 3 * at, sizes[i], RF_WIDTH,
                               scratch->narrow + at);
        add_product(pass, &layer->out, scratch->narrow, out);
    }
    widen(pass, &layer->up, out);
    add_product(pass, &layer->down, scratch->wide, out);
}

void rf_forward_run_part(const struct rf_model *model, struct rf_forward *scratch,
                         struct rf_batch *batch, struct rf_batch_part part)
{
    const struct pass pass = {model->tier, batch->window_pieces + part.first_window, part.windows,
                              part.pieces, scratch};
    model->tier->embed(model->table, (const uint32_t *)(batch->rows + part.first_piece),
                       RF_GROUP_SLOTS, part.pieces * RF_GROUPS, scratch->streams[0]);
    for (size_t i = 0; i < model->layer_count; i++)
        run_layer(&pass, &model->layers[i], scratch->streams[i % 2], scratch->streams[(i + 1) % 2]);
    model->tier->normalise(scratch->streams[model->layer_count % 2], part.pieces, RF_WIDTH,
                           scratch->narrow);
    int16_t *logits = (int16_t *)(batch->logits + part.first_piece);
    memset(logits, 0, part.pieces * sizeof *batch->logits);
    add_product(&pass, &model->head, scratch->narrow, logits);
}

void rf_forward_run(const struct rf_model *model, struct rf_forward *scratch,
                    struct rf_batch *batch)
{
    struct rf_batch_part part = {0};
    for (size_t next = 1; next <= batch->windows; next++) {
        part.pieces += batch->window_pieces[next - 1];
        part.windows++;
        if (next == batch->windows || part.pieces + batch->window_pieces[next] > RF_BATCH_PIECES) {
            rf_forward_run_part(model, scratch, batch, part);
            part = (struct rf_batch_part){next, 0, part.first_piece + part.pieces, 0};
        }
    }
}
