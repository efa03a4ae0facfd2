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

struct parser {
    struct rf_element_reader reader;
    struct rf_markup *markup;
    struct rf_view text;
    size_t at;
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

static bool begins_section(struct parser *p, const char *opener, enum place place)
{
    if (!rf_view_has_at(p->text, p->at, opener))
        return false;
    rf_element_flush(&p->reader);
    p->at += strlen(opener);
    p->markup->place = place;
    return true;
}

static bool begins_instruction(struct parser *p)
{
    if (!begins_section(p, "<?", IN_INSTRUCTION))
        return false;
    size_t end = rf_view_skip(p->text, p->at, is_in_name);
    if (end == p->text.size || rf_is_one_of(p->text.bytes[end], " \t?"))
        p->at = end; /* its target */
    return true;
}

static bool begins_declaration(struct parser *p)
{
    static const char *const keywords[] = {"doctype", "entity",   "element",
                                           "attlist", "notation", NULL};
    if (!rf_view_has_at(p->text, p->at, "<!"))
        return false;
    struct rf_view keyword =
        rf_view_slice(p->text, p->at + 2, rf_view_skip(p->text, p->at + 2, is_in_name));
    if (!rf_view_is_any(keyword, keywords) && rf_view_at(p->text, p->at + 2) != '[')
        return false;
    begins_section(p, "<!", IN_DECLARATION);
    p->at += keyword.size;
    p->markup->declares_entity = rf_view_is(keyword, "entity");
    p->markup->elements.attribute.size = 0;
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
        rf_element_close(&p->reader, name, rf_view_at(p->text, p->at) == '<');
        if (end == p->text.size) /* its ">" is on a later line */
            markup->place = IN_DECLARATION;
        return true;
    }
    if (begins_section(p, "<![cdata[", IN_CDATA))
        return true;
    if (markup->elements.in_script)
        return false;
    if (name.size) {
        p->at += 1 + name.size;
        markup->place = IN_TAG;
        rf_element_begin_tag(&p->reader, name);
        return true;
    }
    if (begins_section(p, "<?xml ", IN_TAG)) {
        rf_element_begin_prologue(&p->reader, rf_view_of("xml"));
        return true;
    }
    markup->elements.is_html |= rf_view_has_at(p->text, p->at, "<!doctype html");
    return begins_section(p, "<!--", IN_COMMENT) || begins_instruction(p) || begins_declaration(p);
}

static void read_text(struct parser *p)
{
    if (p->text.bytes[p->at] == '<' && read_opener(p))
        return;
    size_t end = rf_view_find(p->text, p->at + 1, '<');
    bool may_hold_elements = p->markup->entities_hold_elements || p->markup->entity.quote;
    rf_entity_decode(rf_view_slice(p->text, p->at, end),
                     may_hold_elements ? RF_REFERENCES_PREDEFINED : RF_REFERENCES_ALL,
                     p->reader.run);
    p->at = end;
}

static void read_section(struct parser *p, const char *closer)
{
    size_t end = rf_view_search(p->text, p->at, closer);
    struct rf_view inside = rf_view_slice(p->text, p->at, end);
    if (p->markup->place == IN_CDATA)
        rf_element_take_text(&p->reader, inside);
    else
        rf_value_read(p->reader.context, rf_view_trim(inside), (struct rf_role){.is_prose = true});
    p->at = rf_min(end + strlen(closer), p->text.size);
    if (end < p->text.size)
        p->markup->place = p->markup->in_subset ? IN_DECLARATION : IN_TEXT;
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
        rf_element_take_attribute(&p->reader, written);
    } else if ((decoded = rf_layers_push(&p->reader.context->layers, written.size))) {
        rf_entity_decode(written, RF_REFERENCES_ALL, decoded);
        rf_element_take_attribute(&p->reader, rf_layer_view(decoded));
        rf_layers_pop(&p->reader.context->layers);
    }
    if (end < p->text.size || !markup->quote) {
        markup->place = markup->elements.tag.name.size ? IN_TAG : IN_DECLARATION;
        markup->elements.attribute.size = 0;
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
        markup->place = IN_TEXT;
        rf_element_finish_tag(&p->reader, byte != '>');
    } else {
        size_t start = p->at + rf_is_one_of(byte, "@#"); /* as in templates */
        size_t end = rf_view_skip(text, start, is_in_name);
        size_t next = rf_view_skip(text, end, rf_is_blank);
        bool is_set = next == text.size || text.bytes[next] == '=';
        bool is_flag =
            rf_is_lower(byte) && (next > end || rf_is_one_of(rf_view_at(text, end), "/>"));
        if (end == start || !(is_set || is_flag)) {
            markup->place = IN_TEXT; /* malformed: it was no tag after all */
            rf_layer_copy(p->reader.run, text, p->at, p->at + 1);
            p->at++;
            return;
        }
        rf_key_set(&markup->elements.attribute,
                   rf_element_local_name(rf_view_slice(text, start, end)));
        p->at = end;
    }
}

static void begin_entity_value(struct parser *p)
{
    struct rf_markup *markup = p->markup;
    markup->entity = (struct rf_entity_value){.outer_depth = markup->elements.depth,
                                              .quote = p->text.bytes[p->at++],
                                              .in_subset = markup->in_subset};
    markup->in_subset = markup->declares_entity = false;
    markup->place = IN_TEXT;
    rf_element_open_named(&markup->elements, &markup->elements.attribute);
}

/* Without <?xml the document would end with its DOCTYPE's line, and this be forgotten. */
static void note_entity_elements(struct rf_markup *markup)
{
    markup->entities_hold_elements = markup->elements.is_declared = true;
}

static void take_declared_name(struct rf_markup *markup, struct rf_view name)
{
    if (markup->declares_entity && markup->elements.attribute.size) { /* SYSTEM or PUBLIC */
        markup->declares_entity = false;
        note_entity_elements(markup);
    }
    rf_key_set(&markup->elements.attribute, name);
}

/* <!DOCTYPE …>, <!ENTITY …> and the like, where only what is quoted is a value. */
static void read_in_declaration(struct parser *p)
{
    static const char signs[] = " \t()|,*+?#%;[]>\"'";
    struct rf_markup *markup = p->markup;
    uint8_t byte = p->text.bytes[p->at];
    size_t end = rf_view_skip(p->text, p->at, is_in_name);
    if (end < p->text.size && !rf_is_one_of(p->text.bytes[end], signs)) {
        markup->place = IN_TEXT;
        markup->in_subset &= byte == '<';
        markup->declares_entity = false;
    } else if (end > p->at) {
        take_declared_name(markup, rf_view_slice(p->text, p->at, end));
        p->at = end;
    } else if (!rf_is_one_of(byte, "\"'")) {
        p->at++;
        if (rf_is_one_of(byte, "[]"))
            markup->in_subset = byte == '[';
        if (byte == '>' && !markup->in_subset)
            markup->place = IN_TEXT;
    } else if (markup->declares_entity && !markup->entity.quote) {
        begin_entity_value(p);
    } else {
        rf_element_begin_prologue(&p->reader, (struct rf_view){0});
        begin_value(p);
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

static void end_entity_value(struct parser *p)
{
    struct rf_markup *markup = p->markup;
    rf_element_flush(&p->reader);
    markup->elements.depth = markup->entity.outer_depth;
    markup->elements.in_script = false;
    markup->in_subset = markup->entity.in_subset;
    markup->entity.quote = 0;
    markup->place = IN_DECLARATION;
    p->at++;
}

/* Once its numeric references are replaced, an entity's value is markup like any other. */
static void read_entity_value(struct parser *p)
{
    struct rf_layers *layers = &p->reader.context->layers;
    size_t end = rf_view_find(p->text, p->at, p->markup->entity.quote);
    struct rf_layer *replaced = rf_layers_push(layers, end - p->at);
    if (replaced) {
        rf_entity_decode(rf_view_slice(p->text, p->at, end), RF_REFERENCES_NUMERIC, replaced);
        struct parser inner = {p->reader, p->markup, rf_layer_view(replaced), 0};
        if (rf_view_find(inner.text, 0, '<') < inner.text.size)
            note_entity_elements(p->markup);
        while (inner.at < inner.text.size)
            step(&inner);
        rf_layers_pop(layers);
    }
    p->at = end;
    if (end < p->text.size)
        end_entity_value(p);
}

bool rf_markup_read(struct rf_context *context, struct rf_markup *markup,
                    struct rf_columns *columns, const struct rf_line *line)
{
    struct rf_layer *run = rf_layers_push(&context->layers, line->text.size);
    if (!run)
        return false;
    struct parser p = {{context, &markup->elements, columns, run}, markup, line->text, 0};
    while (p.at < p.text.size)
        (markup->entity.quote ? read_entity_value : step)(&p);
    rf_element_flush(&p.reader);
    rf_layers_pop(&context->layers);
    return line->unfinished || markup->elements.depth || markup->elements.inline_depth ||
           markup->place != IN_TEXT || markup->elements.is_declared || markup->entity.quote;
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
                             rf_element_local_name(name));
    }
}
