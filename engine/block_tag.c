/* Reads a block into passages, asks the model and the rules, and renders the answer.
 * Until the last step, offsets count bytes of UTF-8. */
#include "engine/block_layout.h"
#include "engine/merge.h"
#include "engine/policy/policy.h"
#include "engine/render.h"
#include "engine/second_look.h"

#include <errno.h>

/* The block with its context, as UTF-8. `own` gets the block's place in it. */
static struct rf_view as_utf8(const struct rf_block *block, struct rf_buffer *utf8,
                              struct rf_range *own)
{
    const struct rf_block_content *content = &block->content;
    enum rf_encoding encoding = content->entry.encoding;
    *own = (struct rf_range){content->lead, content->lead + content->size};
    if (encoding == RF_ENCODING_BYTES)
        return (struct rf_view){.bytes = block->bytes, .size = own->end + content->trail};

    const uint8_t *trail = block->bytes + own->end;
    rf_utf16_decode(encoding, block->bytes, content->lead, utf8);
    own->start = utf8->size;
    rf_utf16_decode(encoding, block->bytes + content->lead, content->size, utf8);
    own->end = utf8->size;
    rf_utf16_decode(encoding, trail, content->trail, utf8);
    return (struct rf_view){.bytes = utf8->bytes, .size = utf8->size};
}

static int ask_model(struct rf_worker *worker, struct rf_spans *model_spans)
{
    const struct rf_sheet *sheet = &worker->sheet;
    size_t count = rf_sheet_passage_count(sheet);
    rf_spans_clear(model_spans);
    int error = count ? rf_tagger_run(worker->tagger, sheet->text.bytes, rf_sheet_passages(sheet),
                                      count, model_spans)
                      : 0;
    rf_merge_remove_classes(model_spans, sheet->kept, NULL);
    rf_merge_overlaps(model_spans);
    return error ? error : model_spans->failed ? -ENOMEM : 0;
}

/* Its spans follow the model's, as if they lay in a second copy of the text. */
static int ask_second(const struct rf_second_look *look, struct rf_worker *worker,
                      struct rf_spans *model_spans)
{
    struct rf_spans *found = &worker->second_spans;
    size_t shift = worker->sheet.text.size;
    rf_spans_clear(found);
    int error = rf_second_look_take(look, &worker->sheet, found);
    rf_merge_remove_classes(found, worker->sheet.kept, NULL);
    rf_merge_overlaps(found);
    for (size_t i = 0; i < found->count; i++)
        rf_spans_add(model_spans, found->items[i].start + shift, found->items[i].end + shift,
                     found->items[i].kind);
    return error ? error : model_spans->failed ? -ENOMEM : 0;
}

/* Spans that come from a cache are checked before they index anything. */
static bool fits(const struct rf_spans *spans, size_t size)
{
    uint32_t done = 0;
    for (size_t i = 0; i < spans->count; done = spans->items[i++].end)
        if (spans->items[i].start < done || spans->items[i].end <= spans->items[i].start ||
            spans->items[i].kind >= RF_CLASS_COUNT)
            return false;
    return done <= size;
}

/* The two models' spans are judged apart, so that the second's cannot change what becomes of the
 * first's: it only ever hides more. */
static int gather(struct rf_worker *worker, const struct rf_spans *model_spans,
                  struct rf_spans *spans)
{
    struct rf_spans first = *model_spans, *second = &worker->second_spans;
    size_t shift = worker->sheet.text.size;
    while (first.count && first.items[first.count - 1].start >= shift)
        first.count--;
    rf_spans_clear(second);
    for (size_t i = first.count; i < model_spans->count; i++)
        rf_spans_add(second, model_spans->items[i].start - shift, model_spans->items[i].end - shift,
                     model_spans->items[i].kind);
    if (!fits(&first, shift))
        return -EINVAL;
    int error = second->failed
                    ? -ENOMEM
                    : rf_findings_gather(&worker->findings, &worker->sheet, &first, spans);
    if (!error && second->count)
        error = rf_findings_gather(&worker->findings, &worker->sheet, second, spans);
    return error;
}

int rf_block_tag(const struct rf_block *block, struct rf_worker *worker,
                 struct rf_spans *model_spans, bool model_known, struct rf_spans *spans)
{
    struct rf_sheet *sheet = &worker->sheet;
    struct rf_range own;
    rf_buffer_clear(&worker->utf8);
    struct rf_view text = as_utf8(block, &worker->utf8, &own);
    if (worker->utf8.failed)
        return -ENOMEM;

    rf_sheet_begin(sheet, text, rf_policy_kept(block->engine->policy));
    struct rf_read_state state = block->content.entry;
    worker->context.sheet = sheet;
    worker->context.layers.failed = false;
    rf_reader_read(&worker->context, &state, text, block->content.ends_mid_line);
    rf_sheet_end(sheet, own, block->content.next_line_awaited);
    if (worker->context.layers.failed || rf_sheet_failed(sheet))
        return -ENOMEM;

    int error = model_known ? 0 : ask_model(worker, model_spans);
    const struct rf_second_look *look = block->engine->second_look;
    if (!error && !model_known && look)
        error = ask_second(look, worker, model_spans);
    if (error)
        return error;
    if (!fits(model_spans, (look ? 2 : 1) * sheet->text.size))
        return -EINVAL;
    if (!spans)
        return 0;

    rf_spans_clear(spans);
    if ((error = gather(worker, model_spans, spans)))
        return error;
    rf_merge_clip(spans, own.start, own.end);
    rf_merge_overlaps(spans);
    if (block->content.entry.encoding != RF_ENCODING_BYTES)
        rf_utf16_widen_spans(text.bytes + own.start, spans);
    return 0;
}

int rf_block_render(const struct rf_block *block, const struct rf_spans *spans,
                    struct rf_buffer *out)
{
    struct rf_render_source source = {.bytes = block->bytes + block->content.lead,
                                      .size = block->content.size,
                                      .encoding = block->content.entry.encoding};
    return rf_render(&source, spans, block->engine->style, out);
}
