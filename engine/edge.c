#include "engine/edge.h"

#include "engine/bounds.h"
#include "engine/formats/line.h"

#include <string.h>

enum {
    LONGEST_ESCAPE_UNITS = 12
};

static bool is_line_start(const struct rf_units *text, size_t at)
{
    if (at == 0 || text->bytes[at - 1] == '\n')
        return true;
    return text->bytes[at - 1] == '\r' && (at == text->size || text->bytes[at] != '\n');
}

static bool follows_separator(const uint8_t *at)
{
    return rf_is_one_of(at[-1], " \t,>") && at[-2] != '\\';
}

static bool is_clear_of_escapes(const uint8_t *at)
{
    for (int back = 1; back <= LONGEST_ESCAPE_UNITS; back++)
        if (rf_is_one_of(at[-back], "\\&%\"'<]"))
            return false;
    return !rf_is_continuation(*at);
}

static bool starts_escape(const uint8_t *at)
{
    return rf_is_one_of(*at, "\\&%") && at[-1] != '\\' && !rf_is_one_of(at[-5], "\\");
}

static bool starts_character(const uint8_t *at)
{
    return !rf_is_continuation(*at);
}

/* The least harmful place to cut a long line, at or shortly before `latest`. */
static size_t find_cut(const struct rf_units *text, size_t latest)
{
    static bool (*const choices[])(const uint8_t *) = {follows_separator, is_clear_of_escapes,
                                                       starts_escape, starts_character};
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++)
        for (size_t at = latest; at > latest - RF_CUT_SEARCH_UNITS; at--)
            if (choices[i](text->bytes + at))
                return at;
    return latest;
}

/* The first line start in [from, limit], or else `limit`. */
static size_t next_line(const struct rf_units *text, size_t from, size_t limit)
{
    while (from < limit && !is_line_start(text, from))
        from++;
    return from;
}

size_t rf_edge_find(const struct rf_units *text, size_t nominal, size_t slack)
{
    if (nominal >= text->size)
        return text->size;
    size_t at = next_line(text, nominal, rf_min(nominal + slack, text->size));
    return at == text->size || is_line_start(text, at) ? at : find_cut(text, at);
}

/* The start of the line that ends at `end`, or `end` if that line is long. */
static size_t short_line_before(const struct rf_units *text, size_t end)
{
    for (size_t size = 1; size <= rf_min(end, RF_SHORT_LINE_BYTES); size++)
        if (is_line_start(text, end - size))
            return end - size;
    return end;
}

static bool is_inside_joined_line(const struct rf_units *text, size_t at)
{
    size_t start = short_line_before(text, at);
    return rf_line_is_joined(text->bytes + start, at - start);
}

static size_t joined_line_start(const struct rf_units *text, size_t at, size_t reach)
{
    size_t start = at;
    while (at - start <= reach && is_inside_joined_line(text, start))
        start = short_line_before(text, start);
    return start;
}

size_t rf_edge_last(const struct rf_units *text, bool joined)
{
    const uint8_t *last = memrchr(text->bytes, '\n', text->size);
    size_t end = last ? last + 1 - text->bytes : 0;
    return joined ? joined_line_start(text, end, text->size) : end;
}

size_t rf_edge_lead(const struct rf_units *text, size_t edge)
{
    if (!is_line_start(text, edge))
        return edge == text->size ? edge : find_cut(text, edge - RF_CUT_MARGIN_UNITS);
    if (is_inside_joined_line(text, edge))
        return joined_line_start(text, edge, RF_CUT_MARGIN_UNITS);
    return joined_line_start(text, short_line_before(text, edge), RF_SHORT_LINE_BYTES);
}

size_t rf_edge_trail(const struct rf_units *text, size_t edge)
{
    if (!is_line_start(text, edge))
        return rf_edge_find(text, edge, RF_CUT_MARGIN_UNITS);
    size_t reach = is_inside_joined_line(text, edge) ? RF_CUT_MARGIN_UNITS : RF_SHORT_LINE_BYTES;
    size_t limit = rf_min(edge + reach + 1, text->size), end = edge;
    while (end < limit) {
        end = next_line(text, end + 1, limit);
        if (!is_line_start(text, end) || !is_inside_joined_line(text, end))
            break;
    }
    if (end - edge <= reach)
        return end;
    while (end > edge && (end == limit || !is_line_start(text, end)))
        end--;
    return end;
}
