#include "engine/formats/json.h"

#include "engine/bounds.h"
#include "engine/formats/escape.h"

enum {
    LONGEST_LOOK_BYTES = 256 /* for the colon that makes a string a key */
};

struct parser {
    struct rf_context *context;
    struct rf_json *json;
    struct rf_view text;
    size_t at;
    size_t member;     /* where the key of the awaited value starts, or text.size */
    bool is_anonymous; /* the awaited value has a key that says nothing */
    bool is_in_string; /* of another format, which a new quote might end */
};

/* The closing quote at or after `from`; at least text.size if there is none. */
static size_t string_end(struct rf_view text, size_t from)
{
    for (size_t start = from; from <= text.size; from++) {
        size_t plain = from = rf_view_find(text, from, '"');
        while (plain > start && text.bytes[plain - 1] == '\\')
            plain--;
        if ((from - plain) % 2 == 0)
            break;
    }
    return from;
}

static uint8_t next_token(struct rf_view text, size_t from)
{
    return rf_view_at(text, rf_view_skip(text, from, rf_is_blank));
}

static bool is_bare(uint8_t byte)
{
    return rf_is_alnum(byte) || byte == '-' || byte == '+' || byte == '.';
}

static bool is_number(struct rf_view token)
{
    size_t start = rf_view_at(token, 0) == '-', at = rf_view_skip(token, start, rf_is_digit);
    if (at == start)
        return false;
    if (rf_view_at(token, at) == '.')
        at = rf_view_skip(token, at + 1, rf_is_digit);
    if (rf_view_has_at(token, at, "e"))
        at = rf_view_skip(token, at + 1 + rf_is_one_of(rf_view_at(token, at + 1), "+-"),
                          rf_is_digit);
    return at == token.size;
}

static bool is_literal(struct rf_view token)
{
    static const char *const words[] = {"true",     "false",     "null", "nan",
                                        "infinity", "-infinity", NULL};
    return rf_view_is_any(token, words);
}

bool rf_json_has_key_at(struct rf_view text, size_t at)
{
    if (rf_view_at(text, at) != '"')
        return false;
    text.size = rf_min(text.size, at + LONGEST_LOOK_BYTES);
    return next_token(text, string_end(text, at + 1) + 1) == ':';
}

bool rf_json_starts_text(struct rf_view text)
{
    size_t at = rf_view_skip(text, 0, rf_is_blank);
    uint8_t bracket = rf_view_at(text, at);
    if (bracket != '{' && bracket != '[')
        return false;
    at = rf_view_skip(text, at + 1, rf_is_blank);
    if (at == text.size || text.bytes[at] == '"')
        return true;
    if (rf_is_one_of(text.bytes[at], "}]"))
        return !next_token(text, at + 1);
    if (bracket == '{' || rf_is_one_of(text.bytes[at], "[{"))
        return bracket == '[';
    struct rf_view token = rf_view_slice(text, at, rf_view_skip(text, at, is_bare));
    at = rf_view_skip(text, at + token.size, rf_is_blank);
    bool goes_on = rf_view_at(text, at) == ']' ? !next_token(text, at + 1)
                                               : at == text.size || text.bytes[at] == ',';
    return goes_on && (is_number(token) || is_literal(token));
}

size_t rf_json_find(struct rf_view text, size_t from)
{
    while ((from = rf_view_find(text, from, '{')) < text.size &&
           !rf_json_has_key_at(text, rf_view_skip(text, from + 1, rf_is_blank)))
        from++;
    return from;
}

size_t rf_json_find_key(struct rf_view text)
{
    /* A word is JSON only inside a string, so the quote before it opens one. */
    for (size_t at = 2; (at = rf_view_find(text, at, '"')) < text.size; at++) {
        uint8_t before = text.bytes[at - 1 - (text.bytes[at - 1] == ' ')];
        if (rf_is_one_of(before, "{,") && rf_is_alnum(rf_view_at(text, at + 1)) &&
            rf_json_has_key_at(text, at))
            return at;
    }
    return text.size;
}

void rf_json_begin(struct rf_json *json, struct rf_view key, bool adrift)
{
    memset(json, 0, offsetof(struct rf_json, levels) + sizeof *json->levels);
    json->adrift = adrift;
    rf_key_set(&json->levels[0].key, key);
}

static struct rf_json_level *level(struct rf_json *json)
{
    return &json->levels[rf_min(json->depth, RF_JSON_LEVELS - 1)];
}

/* The nearest key above `from`, through any arrays. */
static struct rf_json_level *named_above(struct rf_json *json, struct rf_json_level *from)
{
    while (from > json->levels)
        if ((--from)->key.size)
            return from;
    return NULL;
}

static struct rf_view value_key(struct rf_json *json, struct rf_key_path *path)
{
    struct rf_json_level *own =
        level(json)->key.size ? level(json) : named_above(json, level(json));
    struct rf_json_level *parent = own ? named_above(json, own) : NULL;
    if (!parent)
        return own ? rf_key_view(&own->key) : (struct rf_view){0};
    return rf_key_join(&parent->key, &own->key, path);
}

static void take_key(struct parser *p, struct rf_view name, bool resumed)
{
    struct rf_json *json = p->json;
    struct rf_json_level *own = level(json);
    own->members += !resumed;
    rf_key_set(&own->key, name);
    p->is_anonymous = rf_key_is_anonymous(name);
    if (p->is_anonymous) {
        struct rf_json_level *parent = named_above(json, own);
        if (json->sibling.size && json->sibling_depth == json->depth &&
            rf_key_class(rf_key_view(&json->sibling)))
            own->key = json->sibling;
        else if (parent && rf_key_class(rf_key_view(&parent->key)))
            own->key.size = 0;
    }
    if (!p->context->sheet)
        return;
    /* The model would take too many identifiers for names. */
    bool is_identifier = true;
    for (size_t i = 0; i < name.size; i++)
        is_identifier &= name.bytes[i] != ' ' && name.bytes[i] < 0x80;
    struct rf_role role = {.audience = is_identifier ? RF_AUDIENCE_RULES : RF_AUDIENCE_ALL,
                           .serial = own->members};
    if (is_identifier && own > json->levels)
        role.key = rf_key_of_member(rf_key_view(&own[-1].key));
    rf_value_read(p->context, name, role);
}

/* Is this string the name of another value? */
static bool is_naming(struct rf_json *json, struct rf_view value)
{
    const struct rf_json_level *own = level(json);
    if (own->key.size)
        return rf_key_names_sibling(rf_key_view(&own->key));
    return !own->is_object && (own->members == 0 || rf_view_at(value, 0) == '-');
}

static void take_string(struct parser *p, struct rf_view value)
{
    struct rf_json *json = p->json;
    struct rf_json_level *own = level(json);
    struct rf_key_path path;
    struct rf_role role = {.key = p->context->sheet ? value_key(json, &path) : (struct rf_view){0}};
    bool in_list = !own->is_object && !own->key.size;
    if (in_list && json->sibling.size && json->sibling_depth == json->depth) {
        if (rf_key_class(rf_key_view(&json->sibling)) == RF_CLASS_SECRET && !rf_key_class(value) &&
            rf_view_at(value, 0) != '-' &&
            (json->sibling.bytes[0] == '-' || next_token(p->text, p->at) == ']'))
            rf_value_revisit(p->context, value, rf_key_view(&json->sibling));
        json->sibling.size = 0;
    }
    if (is_naming(json, value) && rf_key_is_label(value)) {
        rf_key_set(&json->sibling, value);
        json->sibling_depth = json->depth;
        rf_value_give_name(p->context, value);
        if (!in_list && rf_key_class(role.key) == RF_CLASS_PERSON)
            role.key.size = 0;
    }
    own->members += in_list;
    rf_value_read(p->context, value, role);
    if (p->is_anonymous)
        rf_value_await_name(p->context, value);
}

static void take_decoded(struct parser *p, struct rf_view inside, bool resumed)
{
    if (p->json->in_key)
        take_key(p, inside, resumed);
    else
        take_string(p, inside);
}

/* From inside a string to its end, or to the line's. */
static void read_string(struct parser *p, bool resumed)
{
    struct rf_json *json = p->json;
    size_t end = string_end(p->text, p->at + json->escaped);
    json->escaped = end > p->text.size;
    json->in_string = end >= p->text.size;
    struct rf_view inside = rf_view_slice(p->text, p->at, rf_min(end, p->text.size));
    p->at = rf_min(end + 1, p->text.size);
    json->in_key = json->wants_key || next_token(p->text, p->at) == ':';
    if (rf_view_find(inside, 0, '\\') == inside.size) {
        take_decoded(p, inside, resumed);
        return;
    }
    struct rf_layer *decoded = rf_layers_push(&p->context->layers, inside.size);
    if (!decoded)
        return;
    rf_escape_string(inside, true, 0, decoded);
    take_decoded(p, rf_layer_view(decoded), resumed);
    rf_layers_pop(&p->context->layers);
}

static bool read_bare(struct parser *p)
{
    struct rf_view token = rf_view_slice(p->text, p->at, rf_view_skip(p->text, p->at, is_bare));
    uint8_t next = next_token(p->text, p->at + token.size);
    if (p->json->wants_key || (next && !rf_is_one_of(next, ",]}")))
        return false;
    if (is_number(token)) {
        struct rf_key_path path;
        enum rf_form form = p->is_in_string ? RF_FORM_INNER_NUMBER : RF_FORM_JSON_NUMBER;
        if (p->context->sheet)
            rf_value_read(p->context, token,
                          (struct rf_role){.key = value_key(p->json, &path), .form = form});
    } else if (!is_literal(token)) {
        return false;
    }
    p->at += token.size;
    return true;
}

static void open_bracket(struct parser *p, bool is_object)
{
    struct rf_json *json = p->json;
    if (json->wants_key) /* the record before was cut short */
        rf_json_begin(json, (struct rf_view){0}, false);
    json->depth += json->depth < UINT32_MAX;
    struct rf_json_level *own = level(json);
    if (json->depth < RF_JSON_LEVELS)
        *own = (struct rf_json_level){.is_object = is_object};
    else
        own->is_object = false; /* shared from here down, so only a colon tells a key */
    json->wants_key = own->is_object;
    rf_value_give_name(p->context, (struct rf_view){0});
}

static void close_bracket(struct parser *p)
{
    struct rf_json *json = p->json;
    if (json->sibling_depth >= json->depth)
        json->sibling.size = 0;
    if (json->depth)
        json->depth--;
    else
        json->levels[0].key.size = 0;
    json->wants_key = false;
    rf_value_give_name(p->context, (struct rf_view){0});
}

/* False at a byte that cannot be JSON. */
static bool read_token(struct parser *p)
{
    struct rf_json *json = p->json;
    size_t start = p->at++;
    switch (p->text.bytes[start]) {
    case ' ':
    case '\t':
        return true;
    case ':':
        json->wants_key = false;
        return true;
    case '"':
        read_string(p, false);
        if (json->in_key) {
            p->member = start;
            return true;
        }
        break;
    case '{':
    case '[':
        open_bracket(p, p->text.bytes[start] == '{');
        break;
    case '}':
    case ']':
        close_bracket(p);
        break;
    case ',':
        json->wants_key = level(json)->is_object;
        break;
    default:
        p->at = start;
        if (!read_bare(p))
            return false;
    }
    p->member = p->text.size;
    return true;
}

/* What is wrapped around JSON is known to bear quotes only if some are there, as they are written.
 */
static bool is_in_string(const struct rf_context *context, struct rf_view text, size_t at)
{
    return text.origins || context->fence ||
           (context->wrappings && rf_view_find(text, at, '"') == text.size);
}

bool rf_json_read(struct rf_context *context, struct rf_json *json, const struct rf_line *line,
                  size_t *at)
{
    struct parser p = {.context = context,
                       .json = json,
                       .text = line->text,
                       .at = *at,
                       .member = line->text.size,
                       .is_in_string = is_in_string(context, line->text, *at)};
    if (json->in_string)
        read_string(&p, true);
    while ((p.at = rf_view_skip(p.text, p.at, rf_is_blank)) < p.text.size) {
        if (!read_token(&p)) {
            *at = rf_min(p.at, p.member); /* as text, the value needs its key beside it */
            return false;
        }
        if (!json->depth && !json->adrift)
            break;
    }
    *at = p.at;
    if (line->unfinished)
        return json->depth || json->adrift;
    return json->depth && !json->in_string;
}
