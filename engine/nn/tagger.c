#include "engine/nn/tagger.h"

#include "engine/nn/decode.h"
#include "engine/nn/lexicon.h"
#include "engine/nn/memo.h"
#include "engine/nn/pipeline.h"
#include "engine/nn/tidy.h"

#include <errno.h>
#include <stdlib.h>

/* The buffers are emptied after so many batches, at the price of one that is not full. */
enum {
    BATCHES_KEPT = 16
};

/* A passage whose windows are in the pipeline. Offsets, since the buffers move as they grow. */
struct waiting {
    struct rf_range own;
    size_t input_start, input_size, input_lead;
    size_t first_piece, piece_count;
};

struct rf_tagger {
    struct rf_pipeline *pipeline;
    struct rf_buffer waiting, inputs, pieces, characters;
    size_t settled; /* of the waiting */
    struct rf_spans spans;
    struct rf_memo *memo, *common; /* or NULL */
    struct rf_tagger_stats stats;
};

int rf_tagger_create(const struct rf_model *model, bool memo, struct rf_tagger **tagger)
{
    struct rf_tagger *made = calloc(1, sizeof *made);
    if (!made || rf_pipeline_create(model, &made->pipeline) ||
        (memo && rf_memo_create(&made->memo))) {
        rf_tagger_destroy(made);
        return -ENOMEM;
    }
    *tagger = made;
    return 0;
}

void rf_tagger_destroy(struct rf_tagger *tagger)
{
    if (!tagger)
        return;
    free(tagger->pipeline);
    rf_memo_destroy(tagger->memo);
    rf_buffer_fini(&tagger->waiting);
    rf_buffer_fini(&tagger->inputs);
    rf_buffer_fini(&tagger->pieces);
    rf_buffer_fini(&tagger->characters);
    rf_spans_fini(&tagger->spans);
    free(tagger);
}

void rf_tagger_share(struct rf_tagger *tagger, struct rf_memo *common)
{
    tagger->common = tagger->memo ? common : NULL;
}

static bool recall(struct rf_tagger *tagger, const struct rf_input *input,
                   const struct rf_span **spans, size_t *count)
{
    return rf_memo_find(tagger->memo, input, spans, count) ||
           (tagger->common && rf_memo_borrow(tagger->common, input, tagger->memo) &&
            rf_memo_find(tagger->memo, input, spans, count));
}

static struct rf_piece *all_pieces(const struct rf_tagger *tagger)
{
    return (struct rf_piece *)tagger->pieces.bytes;
}

/* Turns the passages whose pieces all have their labels into spans. */
static int settle(struct rf_tagger *tagger, const uint8_t *text, struct rf_spans *found)
{
    struct rf_spans *spans = &tagger->spans;
    for (; tagger->settled < tagger->waiting.size / sizeof(struct waiting); tagger->settled++) {
        const struct waiting *waiting = (struct waiting *)tagger->waiting.bytes + tagger->settled;
        if (waiting->first_piece + waiting->piece_count > tagger->pipeline->labelled_pieces)
            break;
        struct rf_input input = {tagger->inputs.bytes + waiting->input_start, waiting->input_size,
                                 waiting->input_lead};
        rf_spans_clear(spans);
        rf_decode_spans(&input, all_pieces(tagger) + waiting->first_piece, waiting->piece_count,
                        spans);
        if (spans->failed)
            return -ENOMEM;
        if (tagger->memo)
            rf_memo_store(tagger->memo, &input, spans->items, spans->count);
        if (tagger->common)
            rf_memo_lend(tagger->common, &input, spans->items, spans->count);
        rf_tidy_spans(text, waiting->own, spans->items, spans->count, found);
    }
    return 0;
}

/* Leaves nothing waiting and nothing on a device, even if it fails. */
static int settle_all(struct rf_tagger *tagger, const uint8_t *text, struct rf_spans *found)
{
    rf_pipeline_drain(tagger->pipeline, all_pieces(tagger));
    int error = settle(tagger, text, found);
    rf_pipeline_rewind(tagger->pipeline);
    tagger->settled = 0;
    rf_buffer_clear(&tagger->waiting);
    rf_buffer_clear(&tagger->inputs);
    rf_buffer_clear(&tagger->pieces);
    return error;
}

static int cut_input(struct rf_tagger *tagger, const struct rf_input *input, struct rf_cut *cut)
{
    size_t used = tagger->pieces.size;
    rf_buffer_clear(&tagger->characters);
    cut->characters =
        rf_buffer_extend(&tagger->characters, (input->size + 2) * sizeof *cut->characters);
    cut->pieces = rf_buffer_extend(&tagger->pieces, input->size * sizeof *cut->pieces);
    if (!cut->characters || !cut->pieces)
        return -ENOMEM;
    rf_piece_cut(tagger->pipeline->model, input, cut);
    if (cut->count && cut->pieces[cut->count - 1].start < input->lead)
        cut->count = 0; /* only the context has words */
    tagger->pieces.size = used + cut->count * sizeof *cut->pieces;
    rf_lexicon_look_up(tagger->pipeline->model, cut);
    return 0;
}

static int add_passage(struct rf_tagger *tagger, const uint8_t *text,
                       const struct rf_passage *passage, struct rf_spans *found)
{
    size_t input_start = tagger->inputs.size;
    struct rf_input input;
    if (rf_input_append(&tagger->inputs, text, passage, &input))
        return -ENOMEM;

    const struct rf_span *spans;
    size_t count;
    struct rf_cut cut = {0};
    tagger->stats.windows++;
    if (tagger->memo && recall(tagger, &input, &spans, &count)) {
        tagger->stats.remembered_windows++;
        rf_tidy_spans(text, passage->own, spans, count, found);
    } else if (cut_input(tagger, &input, &cut)) {
        return -ENOMEM;
    }
    if (!cut.count) {
        tagger->inputs.size = input_start;
        return 0;
    }
    struct waiting waiting = {
        passage->own, input_start, input.size, input.lead, cut.pieces - all_pieces(tagger),
        cut.count};
    rf_buffer_append(&tagger->waiting, &waiting, sizeof waiting);
    if (tagger->waiting.failed)
        return -ENOMEM;
    rf_pipeline_add(tagger->pipeline, all_pieces(tagger), &cut);
    bool full = waiting.first_piece + cut.count > BATCHES_KEPT * tagger->pipeline->batch_pieces;
    return full ? settle_all(tagger, text, found) : settle(tagger, text, found);
}

static int by_start(const void *left, const void *right)
{
    const struct rf_span *a = left, *b = right;
    return (a->start > b->start) - (a->start < b->start);
}

int rf_tagger_run(struct rf_tagger *tagger, const uint8_t *text, const struct rf_passage *passages,
                  size_t count, struct rf_spans *found)
{
    size_t earlier = found->count;
    int status = 0;
    rf_pipeline_rewind(tagger->pipeline);
    for (size_t i = 0; i < count && !status; i++)
        if (passages[i].own.start < passages[i].own.end)
            status = add_passage(tagger, text, &passages[i], found);
    int last_status = settle_all(tagger, text, found);
    if (found->count > earlier)
        qsort(found->items + earlier, found->count - earlier, sizeof *found->items, by_start);
    return found->failed ? -ENOMEM : status ? status : last_status;
}

struct rf_tagger_stats rf_tagger_stats(const struct rf_tagger *tagger)
{
    struct rf_tagger_stats stats = tagger->stats;
    stats.pieces = tagger->pipeline->pieces_run;
    stats.gemm_ns = tagger->pipeline->forward.gemm_ns;
    return stats;
}
