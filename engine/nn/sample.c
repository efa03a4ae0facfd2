#include "engine/nn/sample.h"

#include "engine/bounds.h"
#include "engine/nn/feature.h"
#include "engine/nn/lexicon.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void add_line(const struct rf_model *model, const struct rf_input *line, struct rf_cut *cut,
                     struct rf_batch *batch)
{
    rf_piece_cut(model, line, cut);
    rf_lexicon_look_up(model, cut);
    size_t count = rf_min(cut->count, RF_BATCH_PIECES_MAX - batch->pieces);
    for (size_t index = 0; index < count; index++) {
        if (index % RF_WINDOW_MAX == 0)
            batch->window_pieces[batch->windows++] = rf_min(count - index, RF_WINDOW_MAX);
        rf_feature_rows(model, cut, index, batch->rows[batch->pieces++]);
    }
}

int rf_sample_batch(const struct rf_model *model, const struct rf_buffer *text,
                    struct rf_batch *batch)
{
    struct rf_cut cut = {.characters = calloc(text->size + 2, sizeof *cut.characters),
                         .pieces = calloc(text->size + 1, sizeof *cut.pieces)};
    struct rf_buffer inputs = {0};
    int error = cut.characters && cut.pieces ? 0 : -ENOMEM;
    batch->pieces = batch->windows = 0;
    for (uint32_t start = 0, end; start < text->size && !error; start = end + 1) {
        const uint8_t *line_end = memchr(text->bytes + start, '\n', text->size - start);
        end = line_end ? (size_t)(line_end - text->bytes) : text->size;
        struct rf_input line;
        error =
            rf_input_append(&inputs, text->bytes, &(struct rf_passage){.own = {start, end}}, &line);
        if (!error)
            add_line(model, &line, &cut, batch);
    }
    rf_buffer_fini(&inputs);
    free(cut.characters);
    free(cut.pieces);
    return error;
}
