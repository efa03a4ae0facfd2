#include "engine/utf16.h"

#include "engine/bytes.h"

#include <utf8proc.h>

enum rf_encoding rf_encoding_from_mark(const uint8_t *head, size_t size)
{
    if (size >= 2 && head[0] == 0xff && head[1] == 0xfe)
        return RF_ENCODING_UTF16LE;
    if (size >= 2 && head[0] == 0xfe && head[1] == 0xff)
        return RF_ENCODING_UTF16BE;
    return RF_ENCODING_BYTES;
}

void rf_utf16_narrow(enum rf_encoding encoding, const uint8_t *bytes, size_t size,
                     struct rf_buffer *out)
{
    uint8_t *narrow = rf_buffer_extend(out, size / 2);
    for (size_t i = 0; narrow && i < size / 2; i++) {
        uint32_t unit = rf_encoding_unit(encoding, bytes + 2 * i);
        narrow[i] = unit < 0x80 ? unit : rf_is_low_surrogate(unit) ? 0x80 : 0xc2;
    }
}

void rf_utf16_decode(enum rf_encoding encoding, const uint8_t *bytes, size_t size,
                     struct rf_buffer *out)
{
    if (!rf_buffer_extend(out, size / 2 * 3))
        return;
    out->size -= size / 2 * 3;
    for (size_t at = 0; at + 2 <= size; at += 2) {
        uint32_t code = rf_encoding_unit(encoding, bytes + at);
        uint32_t next = at + 4 <= size ? rf_encoding_unit(encoding, bytes + at + 2) : 0;
        if (rf_is_high_surrogate(code) && rf_is_low_surrogate(next)) {
            code = rf_join_surrogates(code, next);
            at += 2;
        }
        out->size += utf8proc_encode_char(code, out->bytes + out->size);
    }
}

static uint32_t utf16_bytes(const uint8_t *utf8, size_t from, size_t to)
{
    uint32_t size = 0;
    for (size_t at = from; at < to; at++)
        size += rf_is_continuation(utf8[at]) ? 0 : utf8[at] >= 0xf0 ? 4 : 2;
    return size;
}

void rf_utf16_widen_spans(const uint8_t *utf8, struct rf_spans *spans)
{
    uint32_t narrow = 0, wide = 0;
    for (size_t i = 0; i < spans->count; i++) {
        struct rf_span *span = &spans->items[i];
        uint32_t start = wide + utf16_bytes(utf8, narrow, span->start);
        wide = start + utf16_bytes(utf8, span->start, span->end);
        narrow = span->end;
        span->start = start;
        span->end = wide;
    }
}
