#include "fs/span_list.h"

#include "fs/wire.h"

void rf_span_list_write(const struct rf_spans *spans, struct rf_buffer *list)
{
    for (size_t i = 0; i < spans->count; i++) {
        uint8_t span[RF_STORED_SPAN_BYTES] = {[8] = spans->items[i].kind};
        rf_wire_put(span, 4, spans->items[i].start);
        rf_wire_put(span + 4, 4, spans->items[i].end);
        rf_buffer_append(list, span, sizeof span);
    }
}

static struct rf_span span_at(const uint8_t *span)
{
    return (struct rf_span){
        .start = rf_wire_get(span, 4), .end = rf_wire_get(span + 4, 4), .kind = span[8]};
}

void rf_span_list_read(const uint8_t *list, size_t size, struct rf_spans *spans)
{
    for (size_t at = 0; at + RF_STORED_SPAN_BYTES <= size; at += RF_STORED_SPAN_BYTES)
        rf_spans_push(spans, span_at(list + at));
}

bool rf_span_list_is_sound(const uint8_t *list, size_t size)
{
    if (size % RF_STORED_SPAN_BYTES)
        return false;
    for (size_t at = 0, done = 0; at < size; at += RF_STORED_SPAN_BYTES) {
        struct rf_span span = span_at(list + at);
        if (span.start < done || span.end <= span.start || span.kind == RF_CLASS_NONE ||
            span.kind >= RF_CLASS_COUNT)
            return false;
        done = span.end;
    }
    return true;
}
