#include "fs/import.h"

#include "engine/merge.h"
#include "fs/span_list.h"

#include <errno.h>
#include <string.h>

/* The export that is being read. */
struct delivery {
    bool seen, begun;
    uint64_t blocks, foreign;
};

static uint64_t covered_bytes(const struct rf_spans *spans)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < spans->count; i++)
        bytes += spans->items[i].end - spans->items[i].start;
    return bytes;
}

/* Makes `list` the union of itself and the block's, or empty if that would hide no more. */
static int widen(struct rf_buffer *list, const struct rf_marks_block *block)
{
    struct rf_spans spans = {0};
    rf_span_list_read(list->bytes, list->size, &spans);
    uint64_t before = covered_bytes(&spans);
    rf_span_list_read(block->list, block->list_bytes, &spans);
    rf_merge_overlaps(&spans);
    list->size = 0;
    if (covered_bytes(&spans) > before)
        rf_span_list_write(&spans, list);
    bool failed = spans.failed || list->failed;
    rf_spans_fini(&spans);
    return failed ? -ENOMEM : 0;
}

static int store(struct rf_import *import, const struct rf_marks_block *block,
                 enum rf_import_fate *fate)
{
    struct rf_cache_name name = {RF_CACHE_SPANS, &block->identity, &block->hash};
    struct rf_buffer list = {0};
    int error = 0;
    if (!rf_cache_get(import->cache, name, &list)) {
        *fate = RF_IMPORT_STORED;
        rf_cache_put(import->cache, name, block->list, block->list_bytes);
    } else if (!(error = widen(&list, block))) {
        *fate = list.size ? RF_IMPORT_WIDENED : RF_IMPORT_KNOWN;
        /* What was made from the narrower spans goes first, so that a kill cannot leave it. */
        if (list.size && !(error = rf_cache_forget_views(import->cache)))
            rf_cache_put(import->cache, name, list.bytes, list.size);
    }
    rf_buffer_fini(&list);
    return error ? error : rf_cache_last_loss(import->cache);
}

static void count(struct rf_import *import, enum rf_import_fate fate, uint64_t offset)
{
    if (!import->records[fate]++ && import->notice)
        import->notice(fate, offset);
}

static int take_block(struct rf_import *import, struct delivery *delivery,
                      const struct rf_marks_record *record)
{
    enum rf_import_fate fate = RF_IMPORT_FOREIGN;
    bool foreign = memcmp(&record->block.identity, &import->identity, RF_HASH_BYTES) != 0;
    int error = foreign ? 0 : store(import, &record->block, &fate);
    delivery->seen = true;
    delivery->blocks++;
    delivery->foreign += foreign;
    if (!error)
        count(import, fate, record->offset);
    return error;
}

static void close_export(struct rf_import *import, struct delivery *delivery, bool whole)
{
    import->whole_exports += whole;
    import->incomplete_exports += delivery->seen && !whole;
    import->foreign_exports += delivery->blocks && delivery->foreign == delivery->blocks;
    *delivery = (struct delivery){0};
}

static int take(struct rf_import *import, struct delivery *delivery,
                const struct rf_marks_record *record)
{
    switch (record->kind) {
    case RF_MARKS_BLOCK:
        return take_block(import, delivery, record);
    case RF_MARKS_BEGIN:
    case RF_MARKS_NO_MORE:
        close_export(import, delivery, false);
        delivery->seen = delivery->begun = true;
        break;
    case RF_MARKS_END:
        delivery->seen = true;
        close_export(import, delivery, delivery->begun && delivery->blocks == record->blocks);
        break;
    case RF_MARKS_UNMARKED:
        count(import, RF_IMPORT_UNMARKED, record->offset);
        break;
    case RF_MARKS_UNKNOWN:
        count(import, RF_IMPORT_UNKNOWN, record->offset);
        break;
    case RF_MARKS_DAMAGED:
        count(import, RF_IMPORT_DAMAGED, record->offset);
        break;
    }
    return 0;
}

int rf_import_run(struct rf_import *import, FILE *in, const struct rf_hash *key)
{
    struct rf_marks_reader reader = {.in = in, .key = *key};
    struct rf_marks_record record = {0};
    struct delivery delivery = {0};
    int error = 0;
    while (!error && record.kind != RF_MARKS_NO_MORE)
        if (!(error = rf_marks_read(&reader, &record)))
            error = take(import, &delivery, &record);
    rf_marks_reader_fini(&reader);
    return error;
}
