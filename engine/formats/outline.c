#include "engine/formats/outline.h"

#include "engine/bounds.h"
#include "engine/formats/base64.h"

enum {
    MOST_QUOTED_LINES = 100,
    SHORTEST_DATA_DIGITS = 8,
};

struct entry {
    size_t indent;
    bool is_item;
    struct rf_view key;   /* empty if the line has none */
    struct rf_view value; /* as it is written */
};

static bool is_quote(uint8_t byte)
{
    return byte == '"' || byte == '\'';
}

static struct entry parse(struct rf_view line)
{
    struct entry entry = {.indent = rf_view_skip(line, 0, rf_is_blank)};
    while (rf_view_has_at(line, entry.indent, "- ")) {
        entry.indent = rf_view_skip(line, entry.indent + 1, rf_is_blank);
        entry.is_item = true;
    }
    size_t start = entry.indent + (rf_view_has_at(line, entry.indent, "export ") ? 7 : 0);
    entry.value = rf_view_trim(rf_view_from(line, entry.indent));
    entry.indent = rf_min(entry.indent, UINT8_MAX);
    bool is_quoted = is_quote(rf_view_at(line, start));
    size_t end = rf_view_skip(line, start + is_quoted, rf_is_name_byte);
    size_t sign = rf_view_skip(line, end + is_quoted, rf_is_blank);
    bool has_colon = rf_view_at(line, sign) == ':' &&
                     (sign + 1 == line.size || rf_is_blank(line.bytes[sign + 1]));
    if (end > start + is_quoted && (has_colon || rf_view_at(line, sign) == '=')) {
        entry.key = rf_view_slice(line, start + is_quoted, end);
        entry.value = rf_view_trim(rf_view_from(line, sign + 1));
    }
    return entry;
}

/* Less its quotes, or its comment. */
static struct rf_view bare(struct rf_view value)
{
    uint8_t first = rf_view_at(value, 0);
    size_t comment = rf_min(rf_view_search(value, 0, " #"), rf_view_search(value, 0, " ;"));
    if (!is_quote(first))
        return rf_view_trim(rf_view_slice(value, 0, first == '#' ? 0 : comment));
    size_t end = value.size;
    while (--end && value.bytes[end] != first)
        continue;
    return rf_view_slice(value, 1, end ? end : value.size);
}

static struct rf_outline_level *top(struct rf_outline *outline)
{
    return outline->depth ? &outline->levels[outline->depth - 1] : NULL;
}

static void push(struct rf_outline *outline, const struct entry *entry, bool is_literal)
{
    if (outline->depth == RF_OUTLINE_LEVELS)
        memmove(outline->levels, outline->levels + 1, --outline->depth * sizeof *outline->levels);
    struct rf_outline_level *level = &outline->levels[outline->depth++];
    rf_key_set(&level->key, entry->key);
    level->indent = entry->indent;
    level->has_items = false;
    level->is_literal = is_literal && rf_key_class(entry->key);
}

static size_t find_closer(const struct rf_outline *outline, struct rf_view text, size_t from)
{
    char closer[4] = {0};
    memset(closer, outline->quote, outline->quote_size);
    return rf_view_search(text, from, closer);
}

static void read_quoted(struct rf_context *context, struct rf_outline *outline, struct rf_view line)
{
    size_t end = find_closer(outline, line, 0);
    rf_value_revisit(context, rf_view_trim(rf_view_slice(line, 0, end)),
                     rf_key_view(&top(outline)->key));
    if (end < line.size || ++outline->quoted_lines == MOST_QUOTED_LINES) {
        outline->quote = 0;
        outline->depth--;
    }
}

static bool opens_quote(struct rf_context *context, struct rf_outline *outline,
                        const struct entry *entry)
{
    struct rf_view value = entry->value;
    if (!is_quote(rf_view_at(value, 0)))
        return false;
    outline->quote = value.bytes[0];
    bool is_triple =
        value.size >= 3 && value.bytes[1] == outline->quote && value.bytes[2] == outline->quote;
    outline->quote_size = is_triple ? 3 : 1;
    outline->quoted_lines = 0;
    if (find_closer(outline, value, outline->quote_size) < value.size && !is_triple) {
        outline->quote = 0;
        return false;
    }
    if (!rf_key_class(entry->key)) {
        outline->quote = 0;
        return false;
    }
    push(outline, entry, true);
    read_quoted(context, outline, rf_view_from(value, outline->quote_size));
    return true;
}

static bool is_block_indicator(struct rf_view value)
{
    return value.size && value.size <= 3 && rf_is_one_of(value.bytes[0], "|>") &&
           (value.size == 1 || rf_is_one_of(value.bytes[1], "+-123456789"));
}

static void revisit_items(struct rf_context *context, struct rf_view list, struct rf_view key)
{
    if (!context->sheet || !rf_key_class(key))
        return;
    for (size_t at = 1, end; at < list.size; at = end + 1) {
        end = rf_min(rf_view_find(list, at, ','), list.size - 1);
        rf_value_revisit(context, bare(rf_view_trim(rf_view_slice(list, at, end))), key);
    }
}

/* Outside a section, "key = value" may be code: it is left to the line unless a parent adds news.
 */
static void revisit_under_parent(struct rf_context *context, struct rf_outline *outline,
                                 struct rf_view name, struct rf_view value)
{
    const struct rf_key *parent = outline->depth ? &top(outline)->key : &outline->section;
    struct rf_key key = {0};
    if (rf_key_is_anonymous(name))
        rf_value_await_name(context, value);
    else
        rf_key_set(&key, name);
    if (!parent->size)
        return;
    struct rf_key_path room;
    struct rf_view path = rf_key_join(parent, &key, &room);
    if (!outline->depth || rf_key_class(path) != rf_key_class(name))
        rf_value_revisit(context, value, path);
}

static void note_manifest(struct rf_outline *outline, struct rf_view key, struct rf_view value)
{
    if (rf_view_is(key, "apiversion") && outline->manifest != RF_MANIFEST_SECRET)
        outline->manifest = rf_view_is(value, "v1") ? RF_MANIFEST_UNTOLD : RF_MANIFEST_NONE;
    else if (rf_view_is(key, "kind") && rf_view_is(value, "secret"))
        outline->manifest = RF_MANIFEST_SECRET;
    else if (rf_view_is(key, "kind") && !outline->depth)
        outline->manifest = RF_MANIFEST_NONE;
}

/* A Secret's data is secret under any name. Of all kinds, only it has base64 there. */
static bool is_secret_data(struct rf_outline *outline, struct rf_view value)
{
    if (!outline->manifest || !outline->depth)
        return false;
    struct rf_view parent = rf_key_view(&top(outline)->key);
    if (!rf_view_is(parent, "data"))
        return rf_view_is(parent, "stringdata");
    return outline->manifest == RF_MANIFEST_SECRET ||
           (value.size >= SHORTEST_DATA_DIGITS && value.size % 4 == 0 && rf_base64_fills(value) &&
            (value.bytes[value.size - 1] == '=' || rf_base64_is_text(value)));
}

static void read_pair(struct rf_context *context, struct rf_outline *outline, struct entry entry)
{
    static const uint8_t secret[] = "password";
    struct rf_view value = bare(entry.value);
    note_manifest(outline, entry.key, value);
    bool is_named = outline->sibling.size &&
                    (rf_key_is_anonymous(entry.key) || rf_view_is(entry.key, "default"));
    if (is_named) {
        entry.key = rf_key_view(&outline->sibling);
    } else if (is_secret_data(outline, value)) {
        entry.key = (struct rf_view){.bytes = secret, .size = sizeof secret - 1};
        is_named = true;
    }
    if (opens_quote(context, outline, &entry))
        return;
    bool runs_on = entry.value.size > 1 && entry.value.bytes[entry.value.size - 1] == '\\';
    if (!entry.value.size || is_block_indicator(value) || rf_view_is(value, "[") || runs_on) {
        push(outline, &entry, runs_on || is_block_indicator(value));
    } else if (rf_view_at(entry.value, 0) == '[' && rf_view_at(value, value.size - 1) == ']') {
        revisit_items(context, value, entry.key);
    } else if (is_named) {
        rf_value_revisit(context, value, entry.key);
    } else if (rf_key_names_sibling(entry.key) && rf_key_is_label(value)) {
        rf_key_set(&outline->sibling, value);
        outline->sibling_indent = entry.indent;
        rf_value_give_name(context, value);
    } else if (context->sheet && !context->second_look) {
        revisit_under_parent(context, outline, entry.key, value);
    }
}

static void read_section(struct rf_outline *outline, struct rf_view text)
{
    if (!rf_is_one_of(text.bytes[0], "#;"))
        outline->section.size = 0; /* any line but a setting or a comment ends it */
    if (!rf_is_one_of(text.bytes[0], "[\"'"))
        return;
    text = bare(text);
    if (text.size < 3 || text.bytes[0] != '[' || text.bytes[text.size - 1] != ']')
        return;
    size_t start = text.bytes[1] == '[' ? 2 : 1;
    rf_key_set(&outline->section,
               rf_view_slice(text, start, rf_view_skip(text, start, rf_is_name_byte)));
    outline->depth = 0;
    outline->sibling.size = 0;
}

/* Terraform's variable "name" { names the default or value within it. */
static bool opens_variable(struct rf_outline *outline, const struct entry *entry)
{
    static const char opening[] = "variable \"";
    if (entry->key.size || !rf_view_has_at(entry->value, 0, opening))
        return false;
    struct rf_view rest = rf_view_from(entry->value, strlen(opening));
    rf_key_set(&outline->sibling, rf_view_slice(rest, 0, rf_view_find(rest, 0, '"')));
    outline->sibling_indent = rf_min(entry->indent + 1, UINT8_MAX);
    return true;
}

void rf_outline_read(struct rf_context *context, struct rf_outline *outline, struct rf_view line)
{
    if (outline->quote) {
        read_quoted(context, outline, line);
        return;
    }
    struct entry entry = parse(line);
    if (!entry.key.size && !entry.value.size)
        return;
    while (outline->depth && entry.indent <= top(outline)->indent)
        outline->depth--;
    if (entry.is_item ? entry.indent <= outline->sibling_indent
                      : entry.indent < outline->sibling_indent)
        outline->sibling.size = 0;

    if (entry.is_item || !entry.key.size)
        rf_value_give_name(context, (struct rf_view){0});
    if (opens_variable(outline, &entry))
        return;
    struct rf_outline_level *parent = top(outline);
    if (parent && entry.is_item)
        parent->has_items = true;
    else if (parent && !parent->has_items)
        rf_value_revisit(context, entry.key, rf_key_of_member(rf_key_view(&parent->key)));
    if (parent && parent->is_literal)
        rf_value_revisit(context, rf_view_trim(line), rf_key_view(&parent->key));
    else if (entry.key.size)
        read_pair(context, outline, entry);
    else if (parent)
        rf_value_revisit(context, bare(entry.value), rf_key_view(&parent->key));
    else
        read_section(outline, entry.value);
}
