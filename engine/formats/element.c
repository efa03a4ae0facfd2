#include "engine/formats/element.h"

enum tag_kind {
    PLAIN,
    INLINE, /* HTML that may start or end in the middle of a name */
    EMPTY,
    PROLOGUE,
    SCRIPT,
    ROW,
    CELL,
    HEAD_CELL,
    TABLE,
};

struct rf_view rf_element_local_name(struct rf_view name)
{
    size_t colon = rf_view_find(name, 0, ':');
    return colon + 1 < name.size ? rf_view_from(name, colon + 1) : name;
}

static enum tag_kind judge_tag(struct rf_elements *elements, struct rf_view name)
{
    static const char *const telling[] = {"html", "p",  "div", "br", "td",   "th", "tr",
                                          "li",   "dl", "h1",  "h2", "span", NULL};
    static const char *const inline_tags[] = {"a",      "b",    "i",    "u",     "em",
                                              "strong", "span", "font", "small", "sub",
                                              "sup",    "mark", "wbr",  NULL};
    static const char *const empty_tags[] = {"br", "hr", "img", "input", "meta", "link", NULL};
    elements->is_html |= rf_view_is_any(name, telling);
    if (!elements->is_html)
        return rf_view_is(name, "table") ? TABLE : PLAIN;
    return rf_view_is_any(name, inline_tags)                         ? INLINE
           : rf_view_is_any(name, empty_tags)                        ? EMPTY
           : rf_view_is(name, "script") || rf_view_is(name, "style") ? SCRIPT
           : rf_view_is(name, "tr")                                  ? ROW
           : rf_view_is(name, "td") || rf_view_is(name, "dd")        ? CELL
           : rf_view_is(name, "th")                                  ? HEAD_CELL
           : rf_view_is(name, "table")                               ? TABLE
                                                                     : PLAIN;
}

/* `up` levels above the innermost open element; NULL if that is not known. */
static struct rf_element *element(struct rf_elements *elements, size_t up)
{
    if (up >= elements->depth || up >= RF_ELEMENT_LEVELS)
        return NULL;
    return &elements->open[(elements->depth - 1 - up) % RF_ELEMENT_LEVELS];
}

static void push(struct rf_elements *elements, struct rf_element opened)
{
    if (elements->depth < UINT32_MAX)
        elements->open[elements->depth++ % RF_ELEMENT_LEVELS] = opened;
}

void rf_element_open_named(struct rf_elements *elements, const struct rf_key *name)
{
    push(elements, (struct rf_element){.name = *name, .is_renamed = true});
}

static struct rf_view text_key(struct rf_elements *elements, struct rf_key_path *path)
{
    const struct rf_element *own = element(elements, 0), *parent = element(elements, 1);
    if (!own)
        return (struct rf_view){0};
    struct rf_view name = rf_key_view(&own->name);
    if (own->is_renamed || (elements->is_html && rf_key_class(name)))
        return name;
    if (elements->is_html)
        return (struct rf_view){0};
    if (parent && rf_key_is_anonymous(name))
        return rf_key_view(&parent->name);
    return parent ? rf_key_join(&parent->name, &own->name, path) : name;
}

void rf_element_take_text(const struct rf_element_reader *reader, struct rf_view text)
{
    struct rf_elements *elements = reader->elements;
    text = rf_view_trim(text);
    if (!text.size)
        return;
    const struct rf_element *own = element(elements, 0);
    bool may_name = elements->is_html || (own && rf_key_names_sibling(rf_key_view(&own->name)));
    bool is_label = may_name && rf_key_is_label(text);
    rf_key_set(&elements->label, is_label ? text : (struct rf_view){0});
    if (!reader->context->sheet)
        return;
    struct rf_key_path path;
    struct rf_view key = text_key(elements, &path);
    if (is_label && rf_key_class(key) == RF_CLASS_PERSON)
        key.size = 0;
    rf_value_read(reader->context, text, (struct rf_role){.key = key, .is_prose = !key.size});
}

void rf_element_flush(const struct rf_element_reader *reader)
{
    rf_element_take_text(reader, rf_layer_view(reader->run));
    reader->run->size = 0;
}

static uint16_t hash_name(struct rf_view name)
{
    return rf_view_hash(name) >> 16;
}

static void rename_tag(struct rf_elements *elements, struct rf_view name)
{
    rf_key_set(&elements->tag.name, name);
    elements->tag.is_renamed = true;
}

/* Gives a cell of an HTML table its column's name, or the label before it. */
static void place_in_table(const struct rf_element_reader *reader)
{
    struct rf_elements *elements = reader->elements;
    if (elements->tag_kind == TABLE)
        rf_columns_clear(reader->columns);
    if (elements->tag_kind == ROW) {
        rf_row_begin(&elements->row);
        elements->label.size = 0;
        if (reader->columns->count == 1) /* the heads are those of rows */
            rf_columns_clear(reader->columns);
    }
    if (elements->tag_kind != CELL || elements->tag.is_renamed)
        return;
    struct rf_view name = reader->columns->count > 1
                              ? rf_row_take(&elements->row, reader->columns, (struct rf_view){0})
                              : (struct rf_view){0};
    rf_row_advance(&elements->row, reader->columns);
    if (elements->label.size && !rf_key_class(name))
        name = rf_key_view(&elements->label);
    if (name.size)
        rename_tag(elements, name);
}

void rf_element_finish_tag(const struct rf_element_reader *reader, bool is_empty)
{
    struct rf_elements *elements = reader->elements;
    if (elements->tag_kind == INLINE && !elements->tag.is_renamed) {
        elements->inline_depth += !is_empty;
        return;
    }
    rf_element_flush(reader);
    place_in_table(reader);
    if (elements->label.size && !elements->tag.is_renamed &&
        rf_key_is_anonymous(rf_key_view(&elements->tag.name)))
        rename_tag(elements, rf_key_view(&elements->label));
    if (is_empty || elements->tag_kind == EMPTY)
        return;
    push(elements, elements->tag);
    elements->in_script = elements->tag_kind == SCRIPT && !elements->is_declared;
}

void rf_element_close(const struct rf_element_reader *reader, struct rf_view name, bool tag_follows)
{
    struct rf_elements *elements = reader->elements;
    enum tag_kind kind = judge_tag(elements, name);
    uint16_t hash = hash_name(name);
    size_t up = 0;
    while (element(elements, up) && element(elements, up)->hash != hash)
        up++;
    bool is_open = element(elements, up);
    if (kind == INLINE && elements->inline_depth &&
        !(is_open && up == 0 && element(elements, 0)->is_renamed)) {
        elements->inline_depth--;
        if (tag_follows) /* the next element is another value */
            rf_element_flush(reader);
        return;
    }
    if (kind == HEAD_CELL) {
        struct rf_view head = rf_view_trim(rf_layer_view(reader->run));
        rf_columns_add(reader->columns, head.size ? head : rf_key_view(&elements->label));
        rf_row_advance(&elements->row, reader->columns);
    }
    rf_element_flush(reader);
    if (is_open)
        elements->depth -= up + 1;
    else if (!elements->is_html && elements->depth)
        elements->depth--;
    elements->in_script = false;
    elements->is_declared &= elements->depth > 0;
}

static void begin_tag(const struct rf_element_reader *reader, struct rf_view name,
                      enum tag_kind kind)
{
    struct rf_elements *elements = reader->elements;
    elements->tag_kind = kind;
    elements->tag.is_renamed = false;
    elements->tag.hash = hash_name(name);
    rf_key_set(&elements->tag.name, rf_element_local_name(name));
    rf_value_give_name(reader->context, (struct rf_view){0});
}

void rf_element_begin_tag(const struct rf_element_reader *reader, struct rf_view name)
{
    begin_tag(reader, name, judge_tag(reader->elements, name));
}

void rf_element_begin_prologue(const struct rf_element_reader *reader, struct rf_view name)
{
    begin_tag(reader, name, PROLOGUE);
    reader->elements->is_declared |= name.size > 0;
}

static bool names_tag(const struct rf_elements *elements, struct rf_view value)
{
    static const char *const html_names[] = {"class", "id", "itemprop", NULL};
    struct rf_view attribute = rf_key_view(&elements->attribute);
    if (rf_view_is_any(attribute, html_names)) /* a "password" box holds a prompt */
        return rf_key_is_label(value) && rf_key_class(value) != RF_CLASS_SECRET;
    return rf_key_names_sibling(attribute) && rf_key_is_label(value);
}

void rf_element_take_attribute(const struct rf_element_reader *reader, struct rf_view value)
{
    static const char *const fixed[] = {"version", "encoding", "standalone", "public", NULL};
    struct rf_elements *elements = reader->elements;
    struct rf_view attribute = rf_key_view(&elements->attribute);
    if (elements->tag_kind == PROLOGUE && rf_view_is_any(attribute, fixed))
        return;
    struct rf_key_path path;
    struct rf_role role = {.key = attribute};
    if (names_tag(elements, value)) {
        rename_tag(elements, value);
        rf_value_give_name(reader->context, value);
        role.key.size = 0;
    } else if (rf_key_is_anonymous(attribute)) {
        role.key = rf_key_view(&elements->tag.name);
        rf_value_await_name(reader->context, value);
    } else if (!elements->is_html) {
        role.key = rf_key_join(&elements->tag.name, &elements->attribute, &path);
    } else if (rf_view_is(attribute, "name")) {
        role.key.size = 0; /* of a field, not of a person */
    }
    rf_value_read(reader->context, value, role);
}
