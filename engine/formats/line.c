#include "engine/formats/line.h"

#include "engine/bounds.h"
#include "engine/formats/base64.h"

enum {
    SHORTEST_WRAP_BYTES = 40
};

bool rf_lines_next(struct rf_lines *lines, struct rf_line *line)
{
    struct rf_view text = lines->text;
    size_t start = lines->at;
    if (start >= text.size)
        return false;
    if (lines->next_feed <= start)
        lines->next_feed = rf_view_find(text, start, '\n');
    size_t end = rf_view_find(rf_view_slice(text, 0, lines->next_feed), start, '\r');
    line->text = rf_view_slice(text, start, end);
    line->unfinished = end == text.size && lines->ends_mid_line;
    lines->at = rf_min(end + (end + 1 == lines->next_feed ? 2 : 1), text.size);
    return true;
}

bool rf_line_is_joined(const uint8_t *bytes, size_t size)
{
    while (size && (rf_is_line_break(bytes[size - 1]) || rf_is_blank(bytes[size - 1])))
        size--;
    if (size && bytes[size - 1] == '=')
        return true;
    struct rf_view line = {.bytes = bytes, .size = size};
    return size >= SHORTEST_WRAP_BYTES && rf_view_skip(line, 0, rf_is_base64) == size;
}
