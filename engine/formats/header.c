#include "engine/formats/header.h"

#include "engine/bounds.h"

enum {
    LONGEST_NAME_BYTES = 200, /* a survey's question */
    LONGEST_SPACED_NAME_WORDS = 3,
};

static bool is_space(uint8_t byte)
{
    return byte == ' ';
}

size_t rf_header_skip_padding(struct rf_view line, size_t at, uint8_t separator)
{
    return rf_view_skip(line, at, separator == '\t' ? is_space : rf_is_blank);
}

struct rf_view rf_header_cell(struct rf_view line, uint8_t separator, size_t *at)
{
    size_t start = rf_header_skip_padding(line, rf_min(*at, line.size), separator), close = start;
    bool is_quoted = rf_view_at(line, start) == '"';
    if (is_quoted)
        while (rf_view_at(line, (close = rf_view_find(line, close + 1, '"')) + 1) == '"')
            close++;
    size_t end = rf_view_find(line, close, separator);
    *at = end + 1;
    return rf_view_trim(rf_view_slice(line, start + is_quoted, is_quoted ? close : end));
}

/* In "12:00:01,250 INFO" the comma is a decimal one. */
static bool is_in_time(struct rf_view line, size_t at)
{
    return rf_view_at(line, at - 3) == ':' && rf_is_digit(rf_view_at(line, at - 1)) &&
           rf_view_skip(line, at + 1, rf_is_digit) == at + 4 &&
           rf_is_one_of(rf_view_at(line, at + 4), " ]");
}

static bool ends_entity(struct rf_view line, size_t at)
{
    size_t start = at;
    while (rf_is_alnum(rf_view_at(line, start - 1)))
        start--;
    start -= rf_view_at(line, start - 1) == '#';
    return line.bytes[at] == ';' && start < at && rf_view_at(line, start - 1) == '&';
}

/* Outside quotes. One that a space follows, as in prose, counts half. */
static size_t weigh_separator(struct rf_view line, uint8_t separator)
{
    size_t weight = 0, at = rf_view_find(line, 0, separator);
    for (size_t quote = at < line.size ? rf_view_find(line, 0, '"') : at; at < line.size;) {
        if (quote < at) {
            size_t close = rf_view_find(line, quote + 1, '"');
            at = close > at ? rf_view_find(line, close, separator) : at;
            quote = rf_view_find(line, close + 1, '"');
            continue;
        }
        if (!is_in_time(line, at) && !ends_entity(line, at))
            weight += rf_view_at(line, at + 1) == ' ' && separator != '|' ? 1 : 2;
        at = rf_view_find(line, at + 1, separator);
    }
    return weight;
}

static uint8_t likeliest_separator(struct rf_view line)
{
    uint8_t best = 0;
    size_t most = 0;
    for (const char *separator = "\t;|,"; *separator; separator++) {
        size_t weight = weigh_separator(line, *separator);
        best = weight > most ? *separator : best;
        most = rf_max(weight, most);
    }
    return best;
}

static bool could_be_name(struct rf_view cell)
{
    size_t digits = 0;
    int parentheses = 0;
    for (size_t at = 0; at < cell.size; at++) {
        uint8_t byte = cell.bytes[at];
        if (byte == '@' ? at > 0
                        : rf_is_one_of(byte, "={}<>;") ||
                              (byte == '*' && (at == 0 || rf_is_letter(rf_view_at(cell, at + 1)))))
            return false;
        digits += rf_is_digit(byte);
        parentheses += (byte == '(') - (byte == ')');
    }
    bool is_year = cell.size == 4 && digits == 4 && rf_is_one_of(cell.bytes[0], "12");
    return cell.size <= LONGEST_NAME_BYTES && !parentheses &&
           (is_year || 2 * digits < cell.size || (digits == 1 && cell.size == 2));
}

static bool is_clause(struct rf_view cell)
{
    size_t spaces = 0;
    for (size_t at = 0; at < cell.size && spaces < LONGEST_SPACED_NAME_WORDS; at++)
        spaces += cell.bytes[at] == ' ';
    return spaces == LONGEST_SPACED_NAME_WORDS;
}

struct rf_row_shape rf_header_shape(struct rf_view line, uint8_t separator)
{
    struct rf_row_shape shape = {.separator = separator ? separator : likeliest_separator(line)};
    if (!shape.separator)
        return shape;
    size_t spaced = 0;
    for (size_t at = 0; at <= line.size; shape.cells++) {
        size_t start = at;
        struct rf_view cell = rf_header_cell(line, shape.separator, &at);
        size_t first = rf_header_skip_padding(line, start, shape.separator);
        bool is_quoted = rf_view_at(line, first) == '"';
        bool as_in_prose = start && first > start && rf_is_one_of(shape.separator, ",;");
        spaced += as_in_prose;
        shape.filled += cell.size > 0;
        shape.open_quote =
            is_quoted && at > line.size && rf_view_count(rf_view_from(line, first), '"') % 2;
        shape.has_clause = shape.has_clause || (as_in_prose && is_clause(cell));
    }
    shape.is_spaced = 2 * spaced >= shape.cells;
    return shape;
}

bool rf_header_has_data(struct rf_view line, uint8_t separator)
{
    for (size_t at = 0; at <= line.size;) {
        struct rf_view cell = rf_header_cell(line, separator, &at);
        if (cell.size && !could_be_name(cell))
            return true;
    }
    return false;
}

size_t rf_header_known(struct rf_view line, uint8_t separator)
{
    size_t known = 0;
    bool has_naming = false;
    for (size_t at = 0; at <= line.size;) {
        struct rf_view cell = rf_header_cell(line, separator, &at);
        known += rf_key_class(cell) || rf_view_is(cell, "name") || rf_view_is(cell, "id") ||
                 (has_naming && rf_key_is_anonymous(cell));
        has_naming |= rf_key_names_sibling(cell);
    }
    return known;
}

void rf_header_read(struct rf_view line, uint8_t separator, struct rf_columns *columns)
{
    rf_columns_clear(columns);
    for (size_t at = 0; at <= line.size;)
        rf_columns_add(columns, rf_header_cell(line, separator, &at));
}
