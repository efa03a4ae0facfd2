#include "engine/formats/markup.h"

#include "engine/bounds.h"
#include "engine/formats/entity.h"

enum place {
    IN_TEXT,
    IN_TAG,
    BEFORE_VALUE,
    IN_VALUE,
    IN_COMMENT,
    IN_CDATA,
    IN_INSTRUCTION,
    IN_DECLARATION,
};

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

struct parser {
    struct rf_context *context;
    struct rf_markup *markup;
    struct rf_columns *columns;
    struct rf_view text;
    size_t at;
    struct rf_layer *run; /* the text since the last tag that was not inline */
};

static bool is_in_name(uint8_t byte)
{
    return rf_is_name_byte(byte) || byte == ':';
}

/* The name of a tag at `at`; empty if what follows the "<" is text, such as an address. */
static struct rf_view tag_name(struct rf_view text, size_t at)
{
    uint8_t first = rf_view_at(text, at);
    size_t end = rf_view_skip(text, at, is_in_name);
    bool is_tag = (rf_is_letter(first) || rf_is_one_of(first, "_:") || first >= 0x80) &&
                  (end == text.size || rf_is_one_of(text.bytes[end], " \t>") ||
                   rf_view_has_at(text, end, "/>"));
    return is_tag ? rf_view_slice(text, at, end) : (struct rf_view){0};
}

static struct rf_view local_name(struct rf_view name)
{
    size_t colon = rf_view_find(name, 0, ':');
    return colon + 1 < name.size ? rf_view_from(name, colon + 1) : name;
}

bool rf_markup_starts_line(struct rf_view line)
{
    line = rf_view_trim(line);
    if (rf_view_at(line, 0) != '<')
        return false;
    if (rf_view_at(line, 1) == '?')
        return rf_is_letter(rf_view_at(line, 2)) && !rf_view_has_at(line, 2, "php");
    if (rf_view_has_at(line, 1, "!doctype") || rf_view_has_at(line, 1, "!--"))
        return true;
    size_t end = 1 + tag_name(line, 1).size;
    if (end == 1)
        return false;
    if (rf_view_at(line, end) == '>') /* but in a chat log, "<ann> hello" */
        return rf_view_at(line, end + 1) != ' ' || rf_view_search(line, end, "</") < line.size;
    end = rf_view_skip(line, end, rf_is_blank);
    size_t after = rf_view_skip(line, rf_view_skip(line, end, is_in_name), rf_is_blank);
    return end == line.size || line.bytes[end] == '/' || rf_view_at(line, after) == '=';
}

static enum tag_kind judge_tag(struct rf_markup *markup, struct rf_view name)
{
    static const char *const telling[] = {"html", "p",  "div", "br", "td",   "th", "tr",
                                          "li",   "dl", "h1",  "h2", "span", NULL};
    static const char *const inline_tags[] = {"a",      "b",    "i",    "u",     "em",
                                              "strong", "span", "font", "small", "sub",
                                              "sup",    "mark", "wbr",  NULL};
    static const char *const empty_tags[] = {"br", "hr", "img", "input", "meta", "link", NULL};
    markup->is_html |= rf_view_is_any(name, telling);
    if (!markup->is_html)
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
static struct rf_element *element(struct rf_markup *markup, size_t up)
{
    if (up >= markup->depth || up >= RF_MARKUP_LEVELS)
        return NULL;
    return &markup->open[(markup->depth - 1 - up) % RF_MARKUP_LEVELS];
}

static struct rf_view text_key(struct rf_markup *markup, struct rf_key_path *path)
{
    const struct rf_element *own = element(markup, 0), *parent = element(markup, 1);
    if (!own)
        return (struct rf_view){0};
    struct rf_view name = rf_key_view(&own->name);
    if (own->is_renamed || (markup->is_html && rf_key_class(name)))
        return name;
    if (markup->is_html)
        return (struct rf_view){0};
    if (parent && rf_key_is_anonymous(name))
        return rf_key_view(&parent->name);
    return parent ? rf_key_join(&parent->name, &own->name, path) : name;
}

static void take_text(struct parser *p, struct rf_view text)
{
    struct rf_markup *markup = p->markup;
    text = rf_view_trim(text);
    if (!text.size)
        return;
    const struct rf_element *own = element(markup, 0);
    bool may_name = markup->is_html || (own && rf_key_names_sibling(rf_key_view(&own->name)));
    bool is_label = may_name && rf_key_is_label(text);
    rf_key_set(&markup->label, is_label ? text : (struct rf_view){0});
    if (!p->context->sheet)
        return;
    struct rf_key_path path;
    struct rf_view key = text_key(markup, &path);
    if (is_label && rf_key_class(key) == RF_CLASS_PERSON)
        key.size = 0;
    rf_value_read(p->context, text, (struct rf_role){.key = key, .is_prose = !key.size});
}

static void flush(struct parser *p)
{
    take_text(p, rf_layer_view(p->run));
    p->run->size = 0;
}

static uint16_t hash_name(struct rf_view name)
{
    return rf_view_hash(name) >> 16;
}

static void rename_tag(struct rf_markup *markup, struct rf_view name)
{
    rf_key_set(&markup->tag.name, name);
    markup->tag.is_renamed = true;
}

/* Gives a cell of an HTML table its column's name, or the label before it. */
static void place_in_table(struct parser *p)
{
    struct rf_markup *markup = p->markup;
    if (markup->tag_kind == TABLE)
        rf_columns_clear(p->columns);
    if (markup->tag_kind == ROW) {
        rf_row_begin(&markup->row);
        markup->label.size = 0;
        if (p->columns->count == 1) /* the heads are those of rows */
            rf_columns_clear(p->columns);
    }
    if (markup->tag_kind != CELL || markup->tag.is_renamed)
        return;
    struct rf_view name = p->columns->count > 1
                              ? rf_row_take(&markup->row, p->columns, (struct rf_view){0})
                              : (struct rf_view){0};
    rf_row_advance(&markup->row, p->columns);
    if (markup->label.size && !rf_key_class(name))
        name = rf_key_view(&markup->label);
    if (name.size)
        rename_tag(markup, name);
}

static void finish_tag(struct parser *p, bool is_empty)
{
    struct rf_markup *markup = p->markup;
    markup->place = IN_TEXT;
    if (markup->tag_kind == INLINE && !markup->tag.is_renamed) {
        markup->inline_depth += !is_empty;
        return;
    }
    flush(p);
    place_in_table(p);
    if (markup->label.size && !markup->tag.is_renamed &&
        rf_key_is_anonymous(rf_key_view(&markup->tag.name)))
        rename_tag(markup, rf_key_view(&markup->label));

    if (is_empty || markup->tag_kind == EMPTY || markup->depth == UINT32_MAX)
        return;
    markup->open[markup->depth++ % RF_MARKUP_LEVELS] = markup->tag;
    markup->in_script = markup->tag_kind == SCRIPT && !markup->is_declared;
}

static void close_element(struct parser *p, struct rf_view name)
{
    struct rf_markup *markup = p->markup;
    enum tag_kind kind = judge_tag(markup, name);
    uint16_t hash = hash_name(name);
    size_t up = 0;
    while (element(markup, up) && element(markup, up)->hash != hash)
        up++;
    bool is_open = element(markup, up);
    if (kind == INLINE && markup->inline_depth &&
        !(is_open && up == 0 && element(markup, 0)->is_renamed)) {
        markup->inline_depth--;
        if (rf_view_at(p->text, p->at) == '<') /* the next element is another value */
            flush(p);
        return;
    }
    if (kind == HEAD_CELL) {
        struct rf_view head = rf_view_trim(rf_layer_view(p->run));
        rf_columns_add(p->columns, head.size ? head : rf_key_view(&markup->label));
        rf_row_advance(&markup->row, p->columns);
    }
    flush(p);
    if (is_open)
        markup->depth -= up + 1;
    else if (!markup->is_html && markup->depth)
        markup->depth--;
    markup->in_script = false;
    markup->is_declared &= markup->depth > 0;
}

static void begin_tag(struct parser *p, struct rf_view name, enum tag_kind kind)
{
    struct rf_markup *markup = p->markup;
    markup->place = IN_TAG;
    markup->tag_kind = kind;
    markup->tag.is_renamed = false;
    markup->tag.hash = hash_name(name);
    rf_key_set(&markup->tag.name, local_name(name));
    rf_value_give_name(p->context, (struct rf_view){0});
}

static bool begins_section(struct parser *p, const char *opener, enum place place)
{
    if (!rf_view_has_at(p->text, p->at, opener))
        return false;
    flush(p);
    p->at += strlen(opener);
    p->markup->place = place;
    return true;
}

/* At a "<". False if it is only text. */
static bool read_opener(struct parser *p)
{
    struct rf_markup *markup = p->markup;
    bool closes = rf_view_at(p->text, p->at + 1) == '/';
    struct rf_view name = tag_name(p->text, p->at + 1 + closes);
    if (closes && name.size) {
        size_t end = rf_view_skip(p->text, p->at + 2 + name.size, rf_is_blank);
        if (end < p->text.size && p->text.bytes[end] != '>')
            return false;
        p->at = rf_min(end + 1, p->text.size);
        close_element(p, name);
        if (end == p->text.size) /* its ">" is on a later line */
            markup->place = IN_DECLARATION;
        return true;
    }
    if (begins_section(p, "<![cdata[", IN_CDATA))
        return true;
    if (markup->in_script)
        return false;
    if (name.size) {
        p->at += 1 + name.size;
        begin_tag(p, name, judge_tag(markup, name));
        return true;
    }
    if (begins_section(p, "<?xml ", IN_TAG)) {
        begin_tag(p, rf_view_of("xml"), PROLOGUE);
        markup->is_declared = true;
        return true;
    }
    markup->is_html |= rf_view_has_at(p->text, p->at, "<!doctype html");
    if (begins_section(p, "<!--", IN_COMMENT))
        return true;
    if (!begins_section(p, "<?", IN_INSTRUCTION) && !begins_section(p, "<!", IN_DECLARATION))
        return false;
    p->at = rf_view_skip(p->text, p->at, is_in_name);
    return true;
}

static void read_text(struct parser *p)
{
    if (p->text.bytes[p->at] == '<' && read_opener(p))
        return;
    size_t end = rf_view_find(p->text, p->at + 1, '<');
    rf_entity_decode(rf_view_slice(p->text, p->at, end), p->run);
    p->at = end;
}

static void read_section(struct parser *p, const char *closer)
{
    size_t end = rf_view_search(p->text, p->at, closer);
    struct rf_view inside = rf_view_slice(p->text, p->at, end);
    if (p->markup->place == IN_CDATA)
        take_text(p, inside);
    else
        rf_value_read(p->context, rf_view_trim(inside), (struct rf_role){.is_prose = true});
    p->at = rf_min(end + strlen(closer), p->text.size);
    if (end < p->text.size)
        p->markup->place = p->markup->in_subset ? IN_DECLARATION : IN_TEXT;
}

static bool names_tag(const struct rf_markup *markup, struct rf_view value)
{
    static const char *const html_names[] = {"class", "id", "itemprop", NULL};
    struct rf_view attribute = rf_key_view(&markup->attribute);
    if (rf_view_is_any(attribute, html_names)) /* a "password" box holds a prompt */
        return rf_key_is_label(value) && rf_key_class(value) != RF_CLASS_SECRET;
    return rf_key_names_sibling(attribute) && rf_key_is_label(value);
}

static void take_attribute(struct parser *p, struct rf_view value)
{
    static const char *const fixed[] = {"version", "encoding", "standalone", "public", NULL};
    struct rf_markup *markup = p->markup;
    struct rf_view attribute = rf_key_view(&markup->attribute);
    if (markup->tag_kind == PROLOGUE && rf_view_is_any(attribute, fixed))
        return;
    struct rf_key_path path;
    struct rf_role role = {.key = attribute};
    if (names_tag(markup, value)) {
        rename_tag(markup, value);
        rf_value_give_name(p->context, value);
        role.key.size = 0;
    } else if (rf_key_is_anonymous(attribute)) {
        role.key = rf_key_view(&markup->tag.name);
        rf_value_await_name(p->context, value);
    } else if (!markup->is_html) {
        role.key = rf_key_join(&markup->tag.name, &markup->attribute, &path);
    } else if (rf_view_is(attribute, "name")) {
        role.key.size = 0; /* of a field, not of a person */
    }
    rf_value_read(p->context, value, role);
}

static bool is_in_bare_value(uint8_t byte)
{
    return !rf_is_blank(byte) && byte != '>';
}

static void read_value(struct parser *p)
{
    struct rf_markup *markup = p->markup;
    size_t end = markup->quote ? rf_view_find(p->text, p->at, markup->quote)
                               : rf_view_skip(p->text, p->at, is_in_bare_value);
    struct rf_view written = rf_view_slice(p->text, p->at, end);
    struct rf_layer *decoded;
    if (rf_view_find(written, 0, '&') == written.size) {
        take_attribute(p, written);
    } else if ((decoded = rf_layers_push(&p->context->layers, written.size))) {
        rf_entity_decode(written, decoded);
        take_attribute(p, rf_layer_view(decoded));

        rf_layers_pop(&p->context->layers);
    }
    if (end < p->text.size || !markup->quote) {
        markup->place = markup->tag.name.size ? IN_TAG : IN_DECLARATION;
        markup->attribute.size = 0;
    }
    p->at = rf_min(end + (markup->quote != 0), p->text.size);
}

static void begin_value(struct parser *p)
{
    uint8_t byte = p->text.bytes[p->at];
    if (rf_is_blank(byte)) {
        p->at++;
        return;
    }
    p->markup->quote = rf_is_one_of(byte, "\"'") ? byte : 0;
    p->at += p->markup->quote != 0;
    p->markup->place = IN_VALUE;
}

static void read_in_tag(struct parser *p)
{
    struct rf_markup *markup = p->markup;
    struct rf_view text = p->text;
    uint8_t byte = text.bytes[p->at];
    if (rf_is_blank(byte) || byte == '=') {
        markup->place = byte == '=' ? BEFORE_VALUE : IN_TAG;
        p->at++;
    } else if (byte == '>' || (rf_is_one_of(byte, "/?") && rf_view_at(text, p->at + 1) == '>')) {
        p->at += byte == '>' ? 1 : 2;
        finish_tag(p, byte != '>');
    } else {
        size_t start = p->at + rf_is_one_of(byte, "@#"); /* as in templates */
        size_t end = rf_view_skip(text, start, is_in_name);
        size_t next = rf_view_skip(text, end, rf_is_blank);
        bool is_set = next == text.size || text.bytes[next] == '=';
        bool is_flag =
            rf_is_lower(byte) && (next > end || rf_is_one_of(rf_view_at(text, end), "/>"));
        if (end == start || !(is_set || is_flag)) {
            markup->place = IN_TEXT; /* malformed: it was no tag after all */
            rf_layer_copy(p->run, text, p->at, p->at + 1);
            p->at++;
            return;
        }
        rf_key_set(&markup->attribute, local_name(rf_view_slice(text, start, end)));
        p->at = end;
    }
}

/* <!DOCTYPE …>, <!ENTITY …> and the like, where only what is quoted is a value. */
static void read_in_declaration(struct parser *p)
{
    struct rf_markup *markup = p->markup;
    uint8_t byte = p->text.bytes[p->at];
    size_t end = rf_view_skip(p->text, p->at, is_in_name);
    if (rf_is_one_of(byte, "\"'")) {
        markup->tag = (struct rf_element){0};
        markup->tag_kind = PROLOGUE;
        begin_value(p);
    } else if (end > p->at) {
        rf_key_set(&markup->attribute, rf_view_slice(p->text, p->at, end));
        p->at = end;
    } else if (rf_is_one_of(byte, " \t()|,*+?#%;")) {
        p->at++;
    } else if (rf_is_one_of(byte, "[]>")) {
        p->at++;
        markup->in_subset = byte == '>' ? markup->in_subset : byte == '[';
        markup->place = byte == '>' && !markup->in_subset ? IN_TEXT : IN_DECLARATION;
    } else {
        markup->place = IN_TEXT;
        markup->in_subset &= byte == '<';
    }
}

static void step(struct parser *p)
{
    switch (p->markup->place) {
    case IN_TEXT:
        read_text(p);
        break;
    case IN_TAG:
        read_in_tag(p);
        break;
    case BEFORE_VALUE:
        begin_value(p);
        break;
    case IN_VALUE:
        read_value(p);
        break;
    case IN_COMMENT:
        read_section(p, "-->");
        break;
    case IN_CDATA:
        read_section(p, "]]>");
        break;
    case IN_INSTRUCTION:
        read_section(p, "?>");
        break;
    default:
        read_in_declaration(p);
    }
}

bool rf_markup_read(struct rf_context *context, struct rf_markup *markup,
                    struct rf_columns *columns, const struct rf_line *line)
{
    struct parser p = {
        .context = context, .markup = markup, .columns = columns, .text = line->text};
    p.run = rf_layers_push(&context->layers, p.text.size);
    if (!p.run)
        return false;
    while (p.at < p.text.size)
        step(&p);
    flush(&p);
    rf_layers_pop(&context->layers);
    return line->unfinished || markup->depth || markup->inline_depth || markup->place != IN_TEXT ||
           markup->is_declared;
}

void rf_markup_revisit(struct rf_context *context, struct rf_view text)
{
    size_t done = 0;
    for (size_t at; (at = rf_view_search(text, done, "</")) < text.size; done = at + 2) {
        size_t start = at;
        while (start > done && text.bytes[start - 1] != '>')
            start--;
        struct rf_view name = tag_name(text, at + 2);
        if (start > done && name.size)
            rf_value_revisit(context, rf_view_trim(rf_view_slice(text, start, at)),
                             local_name(name));
    }
}
