#include "engine/render.h"

#include "engine/bytes.h"
#include "engine/pseudonym.h"

#include <errno.h>
#include <inttypes.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <stdio.h>
#include <string.h>

/* One span's replacement is first spelt in ASCII, whatever the file's encoding. */
struct renderer {
    const struct rf_render_source *source;
    const struct rf_span *span;
    enum rf_style style;
    size_t unit_bytes, units;
    struct rf_buffer spelt, plain;
};

static uint32_t source_unit(const struct renderer *r, size_t index)
{
    size_t at = r->span->start + index * r->unit_bytes;
    if (at + r->unit_bytes > r->source->size)
        return 0;
    return rf_encoding_unit(r->source->encoding, r->source->bytes + at);
}

/* Ends the mask with the key's serial number; returns the room left before it. */
static size_t mask_serial(uint8_t *mask, size_t size, uint32_t serial)
{
    static const char digits[] = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    if (!serial)
        return size;
    for (; serial && size; serial /= sizeof digits - 1)
        mask[--size] = digits[serial % (sizeof digits - 1)];
    return size ? size - 1 : 0;
}

static void mask_text(const struct renderer *r, size_t size, struct rf_buffer *out)
{
    uint8_t *mask = rf_buffer_extend(out, size);
    if (!mask)
        return;
    memset(mask, '_', size);
    const char *name = rf_class_name(r->span->kind);
    size_t name_size = strlen(name);
    if (name_size <= mask_serial(mask, size, r->span->serial))
        for (size_t i = 0; i < name_size; i++)
            mask[i] = name[i];
}

/* Log viewers parse an address only if it keeps its separators. */
static void mask_address(struct renderer *r)
{
    uint8_t *mask = rf_buffer_extend(&r->spelt, r->units);
    for (size_t i = 0; mask && i < r->units; i++) {
        uint32_t unit = source_unit(r, i);
        mask[i] = unit == '.' || unit == ':' ? unit : 'x';
    }
}

static void mask_number(struct renderer *r)
{
    uint8_t *mask = rf_buffer_extend(&r->spelt, r->units);
    if (mask) {
        memset(mask, ' ', r->units);
        mask[0] = '0';
    }
}

static bool has_token(const struct renderer *r)
{
    return r->style == RF_STYLE_PSEUDONYM && r->span->kind != RF_CLASS_BINARY;
}

/* Two spellings of a key have one token, so a serial follows it all the same. */
static void label_text(const struct renderer *r, const char *quote, struct rf_buffer *out)
{
    const char *name = rf_class_name(r->span->kind);
    char token[RF_PSEUDONYM_DIGITS + 2] = "", serial[16] = "";
    if (has_token(r)) {
        token[0] = ':';
        rf_pseudonym_spell(r->span->token, token + 1);
    }
    if (r->span->serial)
        snprintf(serial, sizeof serial, "%s%u", has_token(r) ? "][" : ":", r->span->serial);
    const char *parts[] = {quote, "[", name, token, serial, "]", quote};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        rf_buffer_append_text(out, parts[i]);
}

static void label_number(struct renderer *r)
{
    char number[24];
    int size = snprintf(number, sizeof number, "%" PRIu64, has_token(r) ? r->span->token : 0);
    rf_buffer_append(&r->spelt, number, size);
}

/* Spells `plain` as base64, less the padding, which is never part of a span. */
static void encode_base64(struct renderer *r, size_t size)
{
    uint8_t *encoded = rf_buffer_extend(&r->spelt, r->plain.size / 3 * 4 + 5);
    if (!encoded || r->plain.failed)
        return;
    if (r->plain.size)
        EVP_EncodeBlock(encoded, r->plain.bytes, r->plain.size);
    if (size % 4 == 1) /* a last digit that is too short for a byte */
        encoded[size - 1] = 'A';
    r->spelt.size = size;
}

/* Spells `plain` as `size` hexadecimal digits; an odd last one is 0. */
static void encode_hex(struct renderer *r, size_t size)
{
    char *encoded = rf_buffer_extend(&r->spelt, size + 1);
    if (!encoded || r->plain.failed)
        return;
    OPENSSL_buf2hexstr_ex(encoded, size + 1, NULL, r->plain.bytes, r->plain.size, '\0');
    encoded[2 * r->plain.size] = '0';
    r->spelt.size = size;
}

static void spell_mask(struct renderer *r)
{
    if (r->span->form == RF_FORM_BASE64) {
        mask_text(r, r->units * 3 / 4, &r->plain);
        encode_base64(r, r->units);
    } else if (r->span->form == RF_FORM_HEX) {
        mask_text(r, r->units / 2, &r->plain);
        encode_hex(r, r->units);
    } else if (r->span->form != RF_FORM_PLAIN) {
        mask_number(r);
    } else if (r->span->kind == RF_CLASS_IP_ADDRESS && !r->span->serial) {
        mask_address(r);
    } else {
        mask_text(r, r->units, &r->spelt);
    }
}

static void spell_label(struct renderer *r)
{
    switch (r->span->form) {
    case RF_FORM_BASE64:
        label_text(r, "", &r->plain);
        while (!r->plain.failed && r->plain.size % 3 != r->units * 3 / 4 % 3)
            rf_buffer_append(&r->plain, " ", 1);
        encode_base64(r, (r->plain.size * 4 + 2) / 3);
        break;
    case RF_FORM_HEX:
        label_text(r, "", &r->plain);
        encode_hex(r, 2 * r->plain.size);
        break;
    case RF_FORM_JSON_NUMBER:
        label_text(r, "\"", &r->spelt);
        break;
    case RF_FORM_SQL_NUMBER:
        label_text(r, "'", &r->spelt);
        break;
    case RF_FORM_INNER_NUMBER:
        label_number(r);
        break;
    default:
        label_text(r, "", &r->spelt);
        if (source_unit(r, r->units) == ']' && source_unit(r, r->units + 1) == '>')
            rf_buffer_append(&r->spelt, " ", 1); /* "]]>" has a meaning in XML */
    }
}

static void append_spelt(const struct renderer *r, struct rf_buffer *out)
{
    if (r->unit_bytes == 1) {
        rf_buffer_append(out, r->spelt.bytes, r->spelt.size);
        return;
    }
    size_t low = r->source->encoding == RF_ENCODING_UTF16BE;
    uint8_t *units = rf_buffer_extend(out, 2 * r->spelt.size);
    for (size_t i = 0; units && i < r->spelt.size; i++) {
        units[2 * i + low] = r->spelt.bytes[i];
        units[2 * i + !low] = 0;
    }
}

static bool is_valid(const struct renderer *r, size_t done)
{
    const struct rf_span *span = r->span;
    return done <= span->start && span->start < span->end && span->end <= r->source->size &&
           (span->start | span->end) % r->unit_bytes == 0 && span->kind < RF_CLASS_COUNT;
}

int rf_render(const struct rf_render_source *source, const struct rf_spans *spans,
              enum rf_style style, struct rf_buffer *out)
{
    struct renderer r = {
        .source = source, .style = style, .unit_bytes = rf_encoding_unit_bytes(source->encoding)};
    size_t done = 0;
    int error = 0;
    for (size_t i = 0; i < spans->count && !error; i++) {
        r.span = &spans->items[i];
        if (!is_valid(&r, done)) {
            error = -EINVAL;
            break;
        }
        r.units = (r.span->end - r.span->start) / r.unit_bytes;
        rf_buffer_clear(&r.spelt);
        rf_buffer_clear(&r.plain);
        (style == RF_STYLE_MASK ? spell_mask : spell_label)(&r);
        rf_buffer_append(out, source->bytes + done, r.span->start - done);
        append_spelt(&r, out);
        done = r.span->end;
        error = r.spelt.failed || r.plain.failed ? -ENOMEM : 0;
    }
    if (!error)
        rf_buffer_append(out, source->bytes + done, source->size - done);
    rf_buffer_fini(&r.spelt);
    rf_buffer_fini(&r.plain);
    return error ? error : out->failed ? -ENOMEM : 0;
}
