#include "engine/formats/visible.h"

#include "engine/bounds.h"

enum {
    LONGEST_COLOUR_BYTES = 40
};

static bool is_colour_parameter(uint8_t byte)
{
    return rf_is_digit(byte) || byte == ';' || byte == ':' || byte == '?';
}

/* The size of what a terminal or an editor would not show at `at`. */
static size_t invisible_size(struct rf_view text, size_t at)
{
    static const char *const characters[] = {"\u00ad", "\u200b", "\u2060", "\ufeff", "\033(b"};
    if (text.bytes[at] == '\033' && rf_view_at(text, at + 1) == '[') {
        struct rf_view near = rf_view_slice(text, at, rf_min(at + LONGEST_COLOUR_BYTES, text.size));
        size_t end = rf_view_skip(near, 2, is_colour_parameter);
        return rf_is_letter(rf_view_at(near, end)) ? end + 1 : 0;
    }
    for (size_t i = 0; i < sizeof characters / sizeof *characters; i++)
        if (rf_view_has_at(text, at, characters[i]))
            return strlen(characters[i]);
    return 0;
}

static bool is_plain(uint8_t byte)
{
    return byte < 0x80 && byte != '\033';
}

bool rf_visible_as_written(struct rf_view text)
{
    for (size_t at = 0, size; (at = rf_view_skip(text, at, is_plain)) < text.size; at += size) {
        size = rf_utf8_size(text.bytes + at, text.size - at);
        if (!size || invisible_size(text, at))
            return false;
    }
    return true;
}

/* Files that are called Latin-1 are mostly Windows-1252, which has letters and quotes here. */
static uint32_t stray_code(uint8_t byte)
{
    static const uint16_t codes[32] = {
        [0x02] = '\'', [0x04] = '"',   [0x0a] = 0x160, [0x0c] = 0x152, [0x0e] = 0x17d,
        [0x11] = '\'', [0x12] = '\'',  [0x13] = 0xab,  [0x14] = 0xbb,  [0x16] = '-',
        [0x17] = '-',  [0x1a] = 0x161, [0x1c] = 0x153, [0x1e] = 0x17e, [0x1f] = 0x178};
    return byte < 0xa0 && codes[byte - 0x80] ? codes[byte - 0x80] : byte;
}

void rf_visible_decode(struct rf_view text, struct rf_layer *out)
{
    for (size_t at = 0; at < text.size;) {
        size_t end = rf_view_skip(text, at, is_plain);
        size_t hidden = end > at ? 0 : invisible_size(text, at);
        if (end == at && !hidden)
            end += rf_utf8_size(text.bytes + at, text.size - at);
        if (end > at)
            rf_layer_copy(out, text, at, end);
        else if (!hidden)
            rf_layer_put_code(out, stray_code(text.bytes[at]), rf_view_origin(text, at, at + 1));
        at = rf_max(end + hidden, at + 1);
    }
}

void rf_visible_drop_colours(struct rf_view text, struct rf_layer *out)
{
    size_t done = 0;
    for (size_t at = 0; (at = rf_view_find(text, at, '\033')) < text.size;
         at = rf_max(done, at + 1)) {
        rf_layer_copy(out, text, done, at);
        done = at + invisible_size(text, at);
    }
    rf_layer_copy(out, text, done, text.size);
}
