#include "tools/scan_text.h"

#include "engine/bytes.h"

#include <errno.h>
#include <string.h>

static void classify(struct rf_scan_text *text, enum rf_class kind)
{
    size_t size = text->bytes.size - text->classes.size;
    uint8_t *classes = rf_buffer_extend(&text->classes, size);
    if (classes)
        memset(classes, (int)kind, size);
}

static void add_shown(struct rf_scan_text *text, const struct rf_filter_part *part, size_t from,
                      size_t to)
{
    if (from == to)
        return;
    if (part->encoding == RF_ENCODING_BYTES)
        rf_buffer_append(&text->bytes, part->bytes.bytes + from, to - from);
    else
        rf_utf16_decode(part->encoding, part->bytes.bytes + from, to - from, &text->bytes);
    classify(text, RF_CLASS_NONE);
}

int rf_scan_text_load(struct rf_scan_text *text, const struct rf_filter_part *part)
{
    if (text->input != part->input) {
        text->input = part->input;
        text->previous = '\n';
        text->line = 1;
    }
    text->resumed = !rf_is_line_break(text->previous);
    text->at = 0;
    rf_buffer_clear(&text->bytes);
    rf_buffer_clear(&text->classes);
    size_t done = 0;
    for (size_t i = 0; i < part->spans.count; done = part->spans.items[i++].end) {
        add_shown(text, part, done, part->spans.items[i].start);
        rf_buffer_append(&text->bytes, "_", 1);
        classify(text, part->spans.items[i].kind);
    }
    add_shown(text, part, done, part->bytes.size);
    return text->bytes.failed || text->classes.failed ? -ENOMEM : 0;
}

bool rf_scan_text_next(struct rf_scan_text *text, struct rf_scan_value *value)
{
    const uint8_t *bytes = text->bytes.bytes, *classes = text->classes.bytes;
    uint8_t previous = text->previous, kind = RF_CLASS_NONE;
    uint64_t line = text->line;
    size_t at = text->at;
    for (; !kind && at < text->bytes.size; previous = bytes[at++]) {
        line += bytes[at] == '\r' || (bytes[at] == '\n' && previous != '\r');
        kind = classes[at];
    }
    text->previous = previous;
    text->line = line;
    text->at = at;
    *value = (struct rf_scan_value){at - 1, kind, line};
    return kind != RF_CLASS_NONE;
}

void rf_scan_text_fini(struct rf_scan_text *text)
{
    rf_buffer_fini(&text->bytes);
    rf_buffer_fini(&text->classes);
}
