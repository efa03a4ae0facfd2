#include "engine/rules/label.h"

#include "engine/rules/label_key.h"

enum {
    MAX_KEY_BYTES = 64,
    MAX_ENCLOSED_BYTES = 4096,
    MAX_WORDS_BEFORE_COPULA = 7,
};

/* Past the quotes, brackets and emphasis that close a key. */
static const char *skip_closers(const char *at)
{
    for (int count = 0; count < 6; count++, at++)
        if (!rf_is(*at, RF_QUOTE) && *at != ']' && *at != '*' &&
            !(*at == '\\' && rf_is_one_of(at[1], "\"'\\")))
            break;
    return at;
}

/* Past the parameters of a vCard property: TEL;TYPE=cell: */
static const char *skip_parameters(const char *at)
{
    const char *end = at;
    if (*at == ';' && rf_is(at[1], RF_LETTER))
        while (end - at < MAX_KEY_BYTES && rf_is(*end, RF_VISIBLE) && *end != ':')
            end++;
    return *end == ':' ? end : at;
}

static const char *find_near(const char *at, const char *limit, char sign)
{
    return memchr(at, sign, limit - at < MAX_ENCLOSED_BYTES ? limit - at : MAX_ENCLOSED_BYTES);
}

static bool opens_quote(const char *at)
{
    return rf_is(*at, RF_QUOTE) || (*at == '\\' && rf_is(at[1], RF_QUOTE));
}

/* As in dpkg's qemu-user:amd64, where the package's name is no key. */
static bool names_architecture(const char *colon)
{
    if (*colon != ':')
        return false;
    const char *end = rf_skip(colon + 1, RF_LOWER | RF_DIGIT, 12);
    return (!rf_is(*end, RF_UNQUOTED) || *end == ',') &&
           rf_is_listed(colon + 1, end, "amd64 arm64 armel armhf i386 ppc64el riscv64 s390x");
}

/* Where the value starts if an operator follows the key, or NULL. */
static const char *after_operator(const char *key_end, struct rf_label *label)
{
    const char *aside_end = rf_skip_aside(key_end);
    bool is_process =
        rf_count(key_end, aside_end, RF_DIGIT) > (rf_after(label->head.start, "login[") ? 0 : 3);
    const char *closed = skip_closers(is_process ? key_end : aside_end);
    if (closed > aside_end &&
        rf_after(key_end, "()")) /* a function's name, as in a manual's links */
        return NULL;
    if (label->leads_line)
        closed = skip_parameters(closed);
    closed += *closed == '.' && closed[1] == ':'; /* Tel.: */
    const char *at = rf_skip_blanks(closed);
    if ((*at != ':' && *at != '=') ||
        (*at == ':' && (at[1] == ':' || (at[1] == '/' && at[2] == '/'))))
        return NULL;
    label->like_code = *at == '=' && at > closed;
    if (at > closed && label->weak && label->qualified && rf_is(label->head.start[-1], RF_LETTER))
        return NULL; /* class LoopPass : Base */
    const char *end = at + 1;
    if (*end == '=' || (*at == '=' && *end == '>')) {
        end += 1 + (end[1] == '=');
        label->like_code = *key_end != ']'; /* PHP prints [key] => value */
    }
    const char *type_end = rf_skip(end + (*end == ' '), RF_LETTER, 16);
    if (*at == ':' && rf_after(type_end, " = ") && opens_quote(type_end + 3)) /* key: str = "x" */
        return type_end + 3;
    if (end[0] == '*' && end[1] == '*' && end[2] == ' ') /* **Password:** x */
        end += 2;
    if (end[-1] == '=' && !label->like_code && rf_is(*end, RF_BLANK) && !label->leads_line)
        return end; /* logfmt's empty value */
    return rf_skip_blanks(end);
}

/* "ENV KEY value" in a Dockerfile, "set -x KEY value" in fish, "npm config set key value". */
static bool follows_setter(const struct rf_scan *scan, const char *key)
{
    const char *end = rf_skip_back(scan, key, RF_BLANK, 1);
    const char *key_end = rf_skip(key, RF_UPPER | RF_UNDERSCORE, MAX_KEY_BYTES);
    if (rf_follows(scan, end, "#define"))
        return rf_follows(scan, key_end, "_pass _pwd _pw") && *rf_skip_blanks(key_end) == '"';
    return end < key && !scan->in_comment &&
           rf_is_listed(rf_skip_back(scan, end, RF_SLUG, 12), end,
                        "env setenv setx set -x -gx -ux config --global");
}

/* Whether the line is a key and one value with only space between, as in .netrc or ssh_config. */
static bool is_directive(const struct rf_scan *scan, const char *key, const char *key_end,
                         const struct rf_label *label)
{
    if (!rf_is(*key_end, RF_BLANK) ||
        (label->field > RF_FIELD_TOKEN && label->field != RF_FIELD_LOGIN) ||
        !(label->leads_line || ((label->qualified || rf_count(key, key_end, RF_UNDERSCORE)) &&
                                follows_setter(scan, key))))
        return false;
    const char *end = rf_skip(rf_skip_blanks(key_end), RF_VISIBLE, RF_MAX_VALUE_BYTES);
    bool is_heading =
        key == scan->start && rf_is(*key, RF_UPPER) && !rf_count(key, key_end, RF_UNDERSCORE);
    return !is_heading && rf_skip_blanks(end) == scan->end && !rf_is_one_of(end[-1], ".,:;)");
}

/* Whether two quoted strings are a key and its value: set("token", "x"), define('DB_USER', 'x'),
 * or as Rails logs what it binds, [["first_name", "x"], ...]. A list of keys is none. */
static bool is_pair(const struct rf_scan *scan, const char *first, const char *second,
                    const struct rf_label *label)
{
    const char *opened = rf_skip_back(scan, first, RF_BLANK, 1);
    if (rf_behind(scan, opened, 1) == '(')
        return label->field <= RF_FIELD_COOKIE || rf_follows(scan, opened, "define(");
    const char *close = find_near(second + 1, scan->end, *second);
    return rf_behind(scan, opened, 1) == '[' && close && close[1] == ']' &&
           (rf_follows(scan, opened, "[[") ||
            (rf_behind(scan, opened, 4) == ']' && rf_behind(scan, opened, 3) == ',')) &&
           !(rf_all(second + 1, close, RF_LETTER | RF_UNDERSCORE) &&
             rf_label_of_key(second + 1, close).field);
}

/* Where the value starts if the key is a flag, an argument, an attribute or a cell, or NULL. */
static const char *after_layout(const struct rf_scan *scan, const char *key, const char *key_end,
                                struct rf_label *label)
{
    const char *closed = skip_closers(key_end), *next = rf_skip_blanks(closed);
    char opener = rf_behind(scan, key, 1);
    bool is_flag = *key == '-' && rf_is(key[1], RF_LETTER | RF_DASH) && !rf_is(opener, RF_ALNUM);
    if (*closed == '>' &&
        (closed == key_end ? opener == '<' : rf_follows(scan, key, "name=\" key=\""))) {
        const char *close = find_near(closed, scan->end, '<');
        if (!close || close[1] != '/')
            return NULL;
        label->syntax = RF_SYNTAX_DELIMITED;
        label->limit = close;
        return closed + 1;
    }
    if (closed > key_end && rf_is(opener, RF_QUOTE)) {
        const char *attribute = rf_after(next, "value=");
        if (attribute)
            return attribute;
        const char *second = *next == ',' ? rf_skip_blanks(next + 1) : next;
        if (second > next && opens_quote(second) &&
            (is_flag || is_pair(scan, key - 1, second, label)))
            return second;
    }
    if (opener == '(' && rf_after(key_end, ")=(")) { /* PostgreSQL's Key (name)=(value) */
        const char *close = find_near(key_end + 1, scan->end, ')');
        label->syntax = RF_SYNTAX_DELIMITED;
        label->limit = close ? close : scan->end;
        return key_end + 3;
    }
    if (is_directive(scan, key, key_end, label))
        return next;
    if (*key_end == '(' && opens_quote(key_end + 1) &&
        (rf_after_listed(key, "set with") || rf_follows(scan, key_end, ").password") ||
         rf_follows(scan, label->head.start, ".set .with >set .set_")))
        return key_end + 1;
    const char *quoted = rf_after(next, "by "); /* IDENTIFIED WITH caching_sha2_password BY 'x' */
    if (quoted && label->field == RF_FIELD_PASSWORD && label->qualified && opens_quote(quoted))
        return quoted;
    const char *list = rf_after(next, "in (");
    if (list && next > closed && opens_quote(list)) {
        label->listed = true;
        return list - 1;
    }
    if (is_flag && *key_end == ' ' && *next != '-' &&
        !rf_all(next, rf_skip(next, RF_VISIBLE, MAX_KEY_BYTES), RF_UPPER | RF_UNDERSCORE))
        return next;
    return NULL;
}

/* Where the value starts if "is" or its like comes soon: "the password for the VPN is x". */
static const char *after_copula(const char *at, struct rf_label *label)
{
    int budget = label->field <= RF_FIELD_KEY && !label->weak ? MAX_WORDS_BEFORE_COPULA : 1;
    for (int words = 0; words < budget; words++) {
        at += *at == ' ';
        struct rf_term word = rf_term_at(at);
        const char *end =
            rf_is_wide(*at) ? word.end : rf_skip(at, RF_DOTTED | RF_FOREIGN, MAX_KEY_BYTES);
        if (*end == '@')
            end = rf_skip(end + 1, RF_DOTTED, MAX_KEY_BYTES);
        if (end == at || end[-1] == '.')
            break;
        bool is_copula = word.end == end && word.traits & RF_TRAIT_COPULA;
        if (is_copula && (label->field > RF_FIELD_KEY || label->weak) &&
            rf_is_listed(at, end, "to be"))
            break;
        if (is_copula || (words && *end == ':' && end[1] == ' ' && rf_is(*at, RF_LETTER))) {
            label->syntax = RF_SYNTAX_STATED;
            label->owned &= words == 0;
            const char *value = rf_skip_blanks(end + (*end == ':')),
                       *adverb = rf_skip(value, RF_LOWER, 12);
            if (*adverb == ' ' && rf_is_listed(value, adverb, "now still just currently"))
                return adverb + 1;
            return value;
        }
        at = end;
    }
    return NULL;
}

/* Past what a language puts before a value: b"x", N'x', md5('x'), PHP's string(1) "x", and YAML's
 * "&anchor x". */
static const char *skip_dressing(const char *at)
{
    if (rf_is_one_of(*at, "burNEL@") && rf_is_one_of(at[1], "'\"") && rf_is(at[2], RF_VISIBLE) &&
        memchr(at + 2, at[1],
               rf_skip(at + 2, RF_VISIBLE | RF_BLANK, RF_MAX_VALUE_BYTES) - (at + 2)))
        return at + 1;
    const char *end = rf_skip(at + (*at == '&'), RF_IDENTIFIER, 24);
    if (*at == '&' && end > at + 1 && *end == ' ' && rf_is(end[1], RF_ALNUM | RF_QUOTE))
        return end + 1;
    if (*end == '(' && rf_is(end[1], RF_QUOTE) &&
        rf_is_listed(
            at, end,
            "crypt md5 sha sha1 sha2 sha256 password password_hash make_password hash btoa lower"))
        return end + 1;
    const char *dumped = rf_after(at, "string(") ? rf_skip(end + 1, RF_DIGIT, 6) : NULL;
    if (dumped && rf_after(dumped, ") \""))
        return dumped + 2;
    return rf_after(at, "!!str ") ? at + strlen("!!str ") : at;
}

/* If the value is quoted, makes the label a delimited one for what is inside. */
static void unquote(struct rf_label *label)
{
    const char *at = label->value;
    if (label->syntax == RF_SYNTAX_DELIMITED)
        return;
    label->listed = (*at == '[' || (*at == '(' && label->listed)) && rf_is(at[1], RF_QUOTE);
    label->value = at = label->listed ? at + 1 : skip_dressing(at);
    if (*at == '{' && label->field == RF_FIELD_PASSWORD &&
        !rf_is(at[1], RF_QUOTE | RF_BLANK)) { /* ODBC's quoting */
        const char *close = find_near(at, label->limit, '}');
        if (close && (close[1] == ';' || !rf_is(close[1], RF_VISIBLE))) {
            label->limit = close + 1;
            label->syntax = RF_SYNTAX_DELIMITED;
        }
        return;
    }
    size_t escapes = *at == '\\';
    char quote = at[escapes];
    if (!rf_is(quote, RF_QUOTE))
        return;
    const char *start = at + escapes + 1, *close = start;
    for (; close < label->limit; close++) {
        bool is_doubled = *close == quote && quote == '\'' && close > start;
        bool is_escaped = *close == '\\' && !escapes && close - start < RF_MAX_VALUE_BYTES;
        if ((is_doubled || is_escaped) && close[1] == quote)
            close++;
        else if (*close == quote)
            break;
    }
    label->value = start;
    if (close >= label->limit)
        return;
    label->limit = close - (escapes && close > start);
    label->syntax = RF_SYNTAX_DELIMITED;
}

bool rf_label_next_item(const struct rf_scan *scan, struct rf_label *label)
{
    if (label->syntax != RF_SYNTAX_DELIMITED || label->limit[1] != ',')
        return false;
    label->value = rf_skip_blanks(label->limit + 2);
    label->limit = scan->end;
    label->syntax = RF_SYNTAX_ASSIGNED;
    unquote(label);
    return label->listed = label->syntax == RF_SYNTAX_DELIMITED;
}

static void describe_key(const struct rf_scan *scan, const char *key, const struct rf_term *head,
                         struct rf_label *label)
{
    const char *margin = rf_skip_back(scan, key, RF_BLANK | RF_DASH | RF_QUOTE, MAX_KEY_BYTES);
    char opener = rf_behind(scan, key, 1);
    label->head = *head;
    label->qualified = rf_count(key, head->start, RF_LETTER);
    label->leads_line = margin == scan->start && !scan->wrapped;
    label->in_query = opener == '?' || opener == '&';
    label->environment = !rf_count(key, head->end, RF_LOWER) && *head->end == '=';
    label->owned = rf_previous_traits(scan, head->start, 1) & RF_TRAIT_POSSESSIVE;
}

bool rf_label_read(const struct rf_scan *scan, const struct rf_term *head, struct rf_label *label)
{
    const struct rf_term *previous = &scan->previous;
    bool adjacent = previous->end && rf_skip_joiner(previous->end) == head->start;
    *label = (struct rf_label){
        .field = rf_field_after(head, adjacent ? previous : NULL),
        .syntax = RF_SYNTAX_ASSIGNED,
        .weak = head->traits & RF_TRAIT_WEAK,
        .limit = scan->end,
    };
    if (!label->field)
        return false;
    /* In capitals and with an owner, it is no pin of a chip. */
    if (label->field == RF_FIELD_PIN && rf_is(head->end[-1], RF_UPPER) && adjacent &&
        previous->traits & RF_TRAIT_FILLER)
        label->weak = false;
    bool follows_value =
        scan->resume == head->start && head->start > scan->start && rf_label_is_glued(head->start);
    const char *key =
        follows_value ? head->start : rf_skip_back(scan, head->start, RF_DOTTED, MAX_KEY_BYTES);
    const char *key_end = rf_skip_key_tail(head->end, label);
    if (label->field > RF_FIELD_COOKIE && names_architecture(key_end))
        return false;
    describe_key(scan, key, head, label);
    if (scan->in_comment && rf_behind(scan, key, 1) == '@') /* a parameter and its description */
        return false;

    label->value = after_operator(key_end, label);
    if (!label->value)
        label->value = after_layout(scan, key, key_end, label);
    if (!label->value) {
        if (label->field < RF_FIELD_PIN && label->field > RF_FIELD_KEY)
            key_end = head->end;
        bool goes_on = rf_is(*key_end, RF_LETTER | RF_UNDERSCORE) ||
                       (rf_is_one_of(*key_end, ".-") && rf_is(key_end[1], RF_LETTER));
        if (goes_on || (rf_behind(scan, key, 1) == '/' && label->field < RF_FIELD_PIN))
            return false;
        bool is_symbol = label->qualified && rf_count(key, head->end, RF_UPPER) > 1 &&
                         (label->weak || !rf_is(*head->end, RF_DIGIT));
        if ((rf_is(rf_behind(scan, head->start, 1), RF_DIGIT) && !follows_value) ||
            (is_symbol && label->field < RF_FIELD_SERIAL &&
             (label->weak || label->field > RF_FIELD_TOKEN || rf_count(key, head->end, RF_LOWER))))
            return false;
        label->syntax = RF_SYNTAX_PROSE;
        label->spoken = true;
        if (label->field < RF_FIELD_PIN && !(*key_end == ' ' && opens_quote(key_end + 1)))
            label->value = after_copula(key_end, label);
        if (!label->value)
            label->value = rf_skip_blanks(key_end);
        if (label->field == RF_FIELD_PASSWORD && rf_is_one_of(*label->value, "07") &&
            label->value[1] == ' ')
            label->value += 2; /* a router's configuration gives the encoding first */
        if (label->field >= RF_FIELD_PIN || label->value == key_end)
            return true;
    }
    unquote(label);
    return true;
}
