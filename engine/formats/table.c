#include "engine/formats/table.h"

#include "engine/bounds.h"
#include "engine/formats/header.h"

enum {
    MOST_TITLE_ROWS = 8,
    LONGEST_LIST_ITEM_SPACES = 3,
};

static bool fits(const struct rf_table *table, const struct rf_columns *columns,
                 const struct rf_row_shape *shape)
{
    if (shape->cells == columns->count || (shape->open_quote && shape->cells < columns->count))
        return true;
    return table->is_firm && shape->cells > 1 && !shape->is_spaced;
}

static bool is_header(const struct rf_table *table, struct rf_view line,
                      const struct rf_row_shape *shape, bool is_row, bool is_told)
{
    if (shape->has_clause || shape->filled < 2 || shape->open_quote ||
        rf_header_has_data(line, shape->separator))
        return false;
    if (table->fence && table->fence != shape->separator &&
        2 * rf_view_count(line, table->fence) >= shape->filled)
        return false; /* it is rather a row with the separator seen before */
    if (table->is_firm && table->separator && table->separator != shape->separator)
        return false;
    size_t known = rf_header_known(line, shape->separator);
    if (!is_row)
        return known > shape->is_spaced || (is_told && !table->separator);
    bool follows_title =
        table->rows < MOST_TITLE_ROWS && table->filled <= 2 && shape->filled > table->filled;
    return known &&
           (follows_title || (known >= 2 && (table->after_gap || 2 * known > shape->filled)));
}

static void take_header(struct rf_table *table, struct rf_columns *columns, struct rf_view line,
                        const struct rf_row_shape *shape, struct rf_table_place place)
{
    rf_header_read(line, shape->separator, columns);
    table->separator = shape->separator;
    table->filled = rf_min(shape->filled, UINT8_MAX);
    table->rows = 0;
    table->after_gap = false;
    bool is_drawn = shape->separator == '|' && rf_view_search(line, 0, " |") < line.size;
    table->is_firm |= place.is_told || (place.in_head && !shape->is_spaced && !is_drawn);
}

/* "password,hunter2" or "| Password | hunter2 |": a table of settings has its keys in the first
 * column. In what may be a header, a word in capitals is rather a second column's name. */
static void revisit_pair(struct rf_context *context, struct rf_view line, uint8_t separator,
                         bool heads)
{
    size_t at = line.bytes[0] == '|';
    struct rf_view key = rf_header_cell(line, separator, &at);
    struct rf_view value = rf_header_cell(line, separator, &at);
    if (heads && (!rf_is_upper(rf_view_at(key, 0)) || rf_is_upper(rf_view_at(value, 0))))
        return;
    if (context->sheet && rf_key_is_label(key) && rf_view_find(value, 0, '"') == value.size)
        rf_value_revisit(context, value, key);
}

static void read_list(struct rf_context *context, struct rf_table *table, struct rf_view line,
                      bool is_first)
{
    size_t at = 0;
    struct rf_view item = rf_header_cell(line, ',', &at);
    bool is_item = at > line.size && rf_view_count(item, ' ') <= LONGEST_LIST_ITEM_SPACES &&
                   !rf_view_count(item, '"') && !rf_view_count(item, ':') &&
                   !rf_view_count(item, '=');
    bool is_label = is_item && rf_key_is_label(item);
    /* In a form, labels and values alternate, and some labels announce nothing: "Order number". */
    bool is_caption = is_label || (item.size > strlen(" number") &&
                                   rf_view_has_at(item, item.size - strlen(" number"), " number"));
    bool is_form = !is_first && is_caption &&
                   rf_key_class(item) != rf_key_class(rf_key_view(&table->row.sibling));
    table->is_list = is_first ? is_label : is_item && !is_form;
    if (table->is_list && is_first)
        rf_key_set(&table->row.sibling, item);
    else if (table->is_list)
        rf_value_revisit(context, item, rf_key_view(&table->row.sibling));
}

/* A key before the first separator shows a setting or a log record, not a row. */
static bool is_bare_row(struct rf_view line, const struct rf_row_shape *shape)
{
    struct rf_view first = rf_view_slice(line, 0, rf_view_find(line, 0, shape->separator));
    return shape->cells > 1 && !shape->is_spaced &&
           (rf_view_at(first, 0) == '"' ||
            (!rf_view_count(first, '=') && rf_view_search(first, 0, ": ") == first.size));
}

static uint8_t find_fence(struct rf_table *table, struct rf_view line,
                          const struct rf_row_shape *shape, bool in_head)
{
    uint8_t separator = in_head && is_bare_row(line, shape) ? shape->separator : 0;
    if (separator && !table->fence && (shape->cells > 2 || separator == table->last_separator))
        table->fence = separator;
    table->last_separator = separator;
    return table->separator ? table->separator : table->fence ? table->fence : separator;
}

bool rf_table_claims(struct rf_context *context, struct rf_table *table, struct rf_columns *columns,
                     struct rf_view line, struct rf_table_place place, uint8_t *fence)
{
    if (table->is_copy) {
        if (!rf_view_is(line, "\\."))
            return true;
        *table = (struct rf_table){.fence = table->fence};
    }
    bool is_below_bar = table->after_bar;
    table->after_bar = rf_view_at(line, 0) == '|';
    *fence = table->separator ? table->separator : table->fence;
    bool is_empty = !rf_has_word(line.bytes, line.size) && rf_view_count(line, '"') % 2 == 0;
    if (is_empty) { /* or a rule under the header */
        table->after_gap = table->rows > 0;
        if (!table->is_firm && !line.size && table->rows)
            table->separator = table->rows = 0;
        return false;
    }
    if (place.is_first || table->is_list)
        read_list(context, table, line, place.is_first);

    struct rf_row_shape shape = rf_header_shape(line, table->separator);
    bool is_row = table->separator && fits(table, columns, &shape);
    if (table->separator && !is_row) {
        shape = rf_header_shape(line, 0);
        table->is_firm &= table->rows > 0;
        if (!table->is_firm)
            table->separator = table->rows = 0;
    }
    bool is_drawn_pair =
        shape.separator == '|' && line.bytes[0] == '|' && shape.cells == 4 && shape.filled == 2;
    bool heads =
        !(is_drawn_pair && is_below_bar) && is_header(table, line, &shape, is_row, place.is_told);
    if (is_drawn_pair || (!heads && shape.cells == 2 && !shape.is_spaced &&
                          (is_row || table->fence || place.in_head)))
        revisit_pair(context, line, shape.separator, heads);
    if (heads) {
        take_header(table, columns, line, &shape, place);
        is_row = false;
    }
    if (!is_row)
        *fence = find_fence(table, line, &shape, place.in_head);
    table->rows += is_row && table->rows < UINT8_MAX;
    table->after_gap = false;
    return is_row;
}

void rf_table_begin_copy(struct rf_table *table)
{
    *table = (struct rf_table){.separator = '\t', .fence = table->fence, .is_copy = true};
}

/* The quote that closes a cell, or line.size. MySQL and others escape one with a backslash. */
static size_t closing_quote(struct rf_view line, size_t at, uint8_t separator)
{
    while ((at = rf_view_find(line, at, '"')) + 1 < line.size) {
        bool is_doubled = line.bytes[at + 1] == '"';
        if (!is_doubled && (line.bytes[at + 1] == separator || rf_view_at(line, at - 1) != '\\'))
            break;
        at += 1 + is_doubled;
    }
    return rf_min(at, line.size);
}

static void read_cell(struct rf_context *context, struct rf_table *table,
                      const struct rf_columns *columns, struct rf_view cell)
{
    cell = rf_view_trim(cell);
    if (!cell.size || (table->is_copy && rf_view_is(cell, "\\n")))
        return;
    struct rf_role role = {.key = rf_row_take(&table->row, columns, cell)};
    if (table->is_copy && rf_value_hide_blob(context, cell, role.key))
        return;
    if (!table->in_quotes && cell.bytes[0] == '[') /* a number in this list must not gain quotes */
        role.fence = table->separator;
    rf_value_read_string(context, cell, table->is_copy, table->in_quotes ? '"' : 0, role);
}

/* A quote that was never closed must not take the keys from all the rows after it. */
static void revisit_swallowed_row(struct rf_context *context, const struct rf_table *table,
                                  const struct rf_columns *columns, struct rf_view line)
{
    if (rf_view_count(line, '"') || rf_view_count(line, table->separator) + 1 != columns->count)
        return;
    struct rf_row row = {0};
    for (size_t at = 0; at <= line.size; rf_row_advance(&row, columns)) {
        struct rf_view cell = rf_header_cell(line, table->separator, &at);
        rf_value_revisit(context, cell, rf_row_take(&row, columns, cell));
    }
}

bool rf_table_read(struct rf_context *context, struct rf_table *table,
                   const struct rf_columns *columns, const struct rf_line *line)
{
    struct rf_view text = line->text;
    if (!line->resumed && table->in_quotes)
        revisit_swallowed_row(context, table, columns, text);
    if (!line->resumed && !table->in_quotes) {
        rf_row_begin(&table->row);
        table->in_cell = false;
    }
    for (size_t at = 0, end; at < text.size; at = end + 1) {
        if (!table->in_cell)
            at = rf_header_skip_padding(text, at, table->separator);
        if (!table->in_quotes && !table->is_copy && rf_view_at(text, at) == '"') {
            table->in_quotes = true;
            at++;
        }
        table->in_cell |= at < text.size;
        end = table->in_quotes ? closing_quote(text, at, table->separator)
                               : rf_view_find(text, at, table->separator);
        read_cell(context, table, columns, rf_view_slice(text, at, end));
        if (end < text.size && !table->in_quotes) {
            rf_row_advance(&table->row, columns);
            table->in_cell = false;
        }
        table->in_quotes &= end == text.size;
    }
    return table->in_quotes || line->unfinished;
}
