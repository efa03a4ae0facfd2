#include "engine/formats/aligned.h"

#include "engine/bounds.h"
#include "engine/formats/key.h"

enum {
    LONGEST_HEADER_BYTES = 512,
    MOST_NAME_SPACES = 3,
};

static const char bar[] = "│";

static size_t skip_word(struct rf_view line, size_t at)
{
    return rf_view_find(line, at, ' ');
}

static size_t skip_blanks(struct rf_view line, size_t at)
{
    return rf_view_skip(line, at, rf_is_blank);
}

/* The byte that `characters` more lead to. */
static size_t advance(struct rf_view line, size_t at, size_t characters)
{
    for (; characters && at < line.size; characters--)
        at = rf_view_skip(line, at + 1, rf_is_continuation);
    return at;
}

static size_t count_characters(struct rf_view line, size_t end)
{
    size_t count = 0;
    for (size_t at = 0; at < end; at++)
        count += !rf_is_continuation(line.bytes[at]);
    return count;
}

static bool is_rule(struct rf_view line)
{
    for (size_t at = 0; at < line.size; at++)
        if (rf_is_alnum(line.bytes[at]))
            return false;
    return rf_view_search(line, 0, "--") < line.size || rf_view_search(line, 0, "==") < line.size ||
           rf_view_search(line, 0, "─") < line.size || rf_view_search(line, 0, "━") < line.size;
}

/* A heavy bar is one too. */
static size_t find_bar(struct rf_view line, size_t from)
{
    size_t light = rf_view_search(line, from, bar);
    return rf_view_search(rf_view_slice(line, 0, light), from, "┃");
}

static struct rf_view drawn_cell(struct rf_view line, size_t *at)
{
    size_t start = *at, end = find_bar(line, start);
    *at = end + strlen(bar);
    return rf_view_trim(rf_view_slice(line, start, end));
}

/* What a header's names have in common, and what would show them to be something else. */
struct names {
    size_t count, known, capitalised;
    bool has_lower, has_data;
};

static void note_name(struct rf_aligned *table, struct names *names, struct rf_view name,
                      size_t start, size_t end)
{
    size_t digits = 0;
    for (size_t at = 0; at < name.size; at++) {
        digits += rf_is_digit(name.bytes[at]);
        names->has_lower |= rf_is_lower(name.bytes[at]);
        names->has_data |= rf_is_one_of(name.bytes[at], "=;@{\"*,");
    }
    names->has_data |= digits > 1 || rf_view_count(name, ' ') > MOST_NAME_SPACES ||
                       rf_is_one_of(rf_view_at(name, name.size - 1), ":.");
    names->count++;
    names->capitalised += !rf_is_lower(rf_view_at(name, 0));
    if (table->count && table->columns[table->count - 1].next == UINT16_MAX)
        table->columns[table->count - 1].next = start;
    if (names->has_data || name.size > RF_ALIGNED_NAME_BYTES || !rf_key_class(name))
        return;
    names->known++;
    if (table->count == RF_ALIGNED_COLUMNS)
        return;
    struct rf_aligned_column *column = &table->columns[table->count++];
    *column = (struct rf_aligned_column){start, end, UINT16_MAX, name.size, {0}};
    memcpy(column->name, name.bytes, name.size);
}

/* Two spaces part names. In capitals one does too ("PID USER"), unless the words need each other
 * ("FIRST NAME"). */
static size_t skip_name(struct rf_view line, size_t start)
{
    size_t end = rf_view_search(line, start, "  "), last = end;
    while (last > start && line.bytes[last - 1] != ' ' && !rf_is_lower(line.bytes[last - 1]))
        last--;
    bool is_phrase = last == start || line.bytes[last - 1] != ' ' ||
                     (rf_key_class(rf_view_slice(line, start, end)) &&
                      !rf_key_class(rf_view_slice(line, last, end)));
    return is_phrase ? end : skip_word(line, start);
}

static void read_header(struct rf_aligned *table, struct rf_view line)
{
    struct names names = {0};
    table->is_drawn = find_bar(line, 0) < line.size;
    for (size_t at = skip_blanks(line, 0); at < line.size && !names.has_data;) {
        if (table->is_drawn) {
            note_name(table, &names, drawn_cell(line, &at), names.count, 0);
            continue;
        }
        size_t end = skip_name(line, at);
        note_name(table, &names, rf_view_slice(line, at, end), count_characters(line, at),
                  count_characters(line, end));
        at = skip_blanks(line, end);
    }
    if (names.has_data || names.count < 2)
        table->count = 0;
    bool is_evident = !names.has_lower || (names.known >= 2 && 2 * names.known >= names.count) ||
                      (names.capitalised == names.count && names.count > 3);
    table->needs_rule = !is_evident;
}

/* The words that start under a name's start, or the word that ends under its end. */
static struct rf_view aligned_cell(struct rf_view line, const struct rf_aligned_column *column)
{
    size_t start = advance(line, 0, column->start);
    size_t end = advance(line, start, column->end - column->start);
    if (rf_view_at(line, start) > ' ' && rf_view_at(line, start - 1) <= ' ') {
        size_t limit = advance(line, end, column->next - column->end);
        for (end = skip_word(line, start);
             rf_view_at(line, end + 1) > ' ' && skip_word(line, end + 1) <= limit;)
            end = skip_word(line, end + 1);
        return rf_view_slice(line, start, end);
    }
    start = end;
    while (rf_view_at(line, end) <= ' ' && rf_view_at(line, start - 1) > ' ')
        start--;
    return rf_view_slice(line, start, end);
}

static void read_row(struct rf_context *context, const struct rf_aligned *table,
                     struct rf_view line)
{
    size_t at = skip_blanks(line, 0), bars = 0;
    for (size_t i = 0; i < table->count; i++) {
        const struct rf_aligned_column *column = &table->columns[i];
        struct rf_view cell = table->is_drawn ? (struct rf_view){0} : aligned_cell(line, column);
        for (; table->is_drawn && bars <= column->start; bars++)
            cell = at < line.size ? drawn_cell(line, &at) : (struct rf_view){0};
        rf_value_revisit(context, cell,
                         (struct rf_view){.bytes = column->name, .size = column->name_size});
    }
}

/* Whether the text has more than one cell. Prose is turned away here, so it has to be quick. */
static bool has_gap(struct rf_view line, size_t reach)
{
    size_t start = skip_blanks(line, 0), end = rf_min(line.size, start + reach);
    for (size_t at = start + 1; at < end; at++)
        if ((line.bytes[at - 1] == ' ' && line.bytes[at] == ' ') ||
            (line.bytes[at - 1] == (uint8_t)bar[0] && line.bytes[at] == (uint8_t)bar[1]))
            return true;
    return false;
}

void rf_aligned_read(struct rf_context *context, struct rf_aligned *table, struct rf_view line,
                     bool may_be_header)
{
    if (table->count && is_rule(line)) {
        table->needs_rule = false;
        return;
    }
    struct rf_aligned fresh = {0};
    if (may_be_header && line.size <= LONGEST_HEADER_BYTES && has_gap(line, RF_ALIGNED_NAME_BYTES))
        read_header(&fresh, rf_view_slice(line, 0, skip_blanks(line, 0) + rf_view_trim(line).size));
    bool is_row = table->count && !table->needs_rule && has_gap(line, line.size);
    if (is_row && (fresh.count < 2 || fresh.needs_rule || table->is_drawn)) {
        table->rows += table->rows < UINT8_MAX;
        if (context->sheet)
            read_row(context, table, line);
    } else if (fresh.count) {
        *table = fresh;
    } else if (table->count) {
        *table = (struct rf_aligned){0};
    }
}
