#include "engine/rules/login.h"

#include "engine/rules/lookalike.h"
#include "engine/rules/person.h"
#include "engine/rules/shapes.h"

enum {
    MAX_REPEATED_LOGINS = 4,
    MAX_LISTED_LOGINS = 64,
};

static bool is_system_account(const char *start, const char *end)
{
    const char *stem_end = end;
    while (stem_end > start && rf_is(stem_end[-1], RF_DIGIT))
        stem_end--;
    if (*start == '_' || *end == '$' || rf_after(end, "[bot]") ||
        rf_traits_of(start, end) & RF_TRAIT_SYSTEM ||
        (end - stem_end <= 1 && rf_traits_of(start, stem_end) & RF_TRAIT_SYSTEM))
        return true;
    for (const char *at = start; at < end;) {
        const char *part_end = rf_skip(at, RF_ALNUM | RF_FOREIGN, end - at);
        if (rf_traits_of(at, part_end) & RF_TRAIT_SERVICE)
            return true;
        at = part_end + 1;
    }
    return false;
}

bool rf_take_login(struct rf_scan *scan, const char *start, const char *end)
{
    if (end - start < 2 || *start == '.' || end - start > RF_MAX_LOGIN_BYTES ||
        !rf_count(start, end, RF_LETTER | RF_FOREIGN) || rf_is_placeholder(start, end) ||
        rf_shape_uuid(start) || rf_after(start, "0x") ||
        (end - start >= 16 && rf_all(start, end, RF_HEX)))
        return false;
    if (is_system_account(start, end)) {
        rf_spare(scan, start, end);
        return false;
    }
    rf_hide(scan, start, end, RF_CLASS_USERNAME);
    return true;
}

const char *rf_skip_login(const char *at)
{
    const char *end = at;
    bool is_wide = rf_is_wide(*at);
    while (end - at <= RF_MAX_LOGIN_BYTES && rf_is(*end, RF_DOTTED | RF_FOREIGN) &&
           rf_is_wide(*end) == is_wide)
        end = rf_is(*end, RF_FOREIGN) ? rf_next_character(end) : end + 1;
    while (end > at && rf_is(end[-1], RF_DOT | RF_DASH))
        end--;
    return end;
}

/* Whether what follows a word makes a login of it, in a sentence that only may name one. */
static bool reads_as_login(const struct rf_scan *scan, const struct rf_label *label,
                           const char *start, const char *end)
{
    bool has_marks = rf_count(start, end, RF_DIGIT | RF_DOT | RF_UNDERSCORE);
    struct rf_term next = rf_term_at(end + (*end == ' '));
    bool is_logged = *end == ' ' && next.traits & RF_TRAIT_AFTER_LOGIN;
    bool is_host =
        rf_count(start, end, RF_DOT) > 1 || rf_ends_with_listed(start, end, ".com .org .net");
    if (is_host || (rf_is_inflected(start, end) && !has_marks))
        return false;
    if (label->field == RF_FIELD_LOGIN_MESSAGE) {
        bool ends_message = end + rf_is_one_of(*end, ".;:") >= label->limit ||
                            (*end == ':' && rf_after(label->head.start, "password")) ||
                            rf_is_one_of(end[*end == ' '], "([");
        return !scan->in_comment &&
               (has_marks || is_logged || ends_message ||
                (*end == ' ' && (rf_all(next.start, next.start + 2, RF_UPPER) ||
                                 rf_is_one_of(*rf_skip(next.start, RF_HEX, 4), ".:"))));
    }
    if (label->syntax == RF_SYNTAX_STATED && (!label->weak || label->owned))
        return true;
    if (label->field != RF_FIELD_LOGIN || !rf_is(*start, RF_LOWER) || scan->in_comment ||
        rf_count(start, end, RF_UNDERSCORE) > 1)
        return false;
    bool has_article =
        rf_is_listed(scan->previous.start, scan->previous.end, "the a an each any per");
    return has_marks ? !rf_is_one_of(*end, "(=")
                     : is_logged && !has_article &&
                           !rf_is_listed(next.start, next.end, "by on via password");
}

static void take_list(struct rf_scan *scan, const char *at)
{
    for (int count = 0; count < MAX_LISTED_LOGINS && rf_is_one_of(*at, "[,"); count++) {
        const char *start = rf_skip(at + 1, RF_BLANK | RF_QUOTE, 4), *end = rf_skip_login(start);
        at = rf_skip(end, RF_BLANK | RF_QUOTE, 4);
        if (rf_is_one_of(*at, ",]/") && !rf_after(at, "]\\"))
            rf_take_login(scan, start, end);
    }
    if (rf_after(at, "]\\[")) { /* Samba's [DOMAIN]\[ann] */
        rf_take_login(scan, at + 3, rf_skip_login(at + 3));
    } else if (*at == '/' && at[1] != '<') { /* RADIUS's [ann/password] */
        const char *end = memchr(at, ']', rf_skip(at, RF_VISIBLE, RF_MAX_VALUE_BYTES) - at);
        if (end && rf_after(end, "] (from"))
            rf_hide(scan, at + 1, end, RF_CLASS_SECRET);
    }
}

/* "AllowUsers ann bo", "valid users = ann, bo" */
static void take_roll(struct rf_scan *scan, const char *at)
{
    for (int count = 0; count < MAX_LISTED_LOGINS; count++) {
        const char *end = rf_skip_login(at);
        if (rf_is_unknown_login(at, end))
            rf_take_login(scan, at, end);
        while (end - at < RF_MAX_VALUE_BYTES && rf_is(*end, RF_VISIBLE) && *end != ',')
            end++;
        if (!rf_is_one_of(*end, " ,"))
            return;
        at = rf_skip_blanks(end + 1);
    }
}

void rf_take_labelled_login(struct rf_scan *scan, const struct rf_label *label)
{
    if (*label->value == '[' && !rf_is(rf_behind(scan, label->value, 1), RF_LETTER) &&
        !label->like_code && label->field != RF_FIELD_USER_ID) {
        take_list(scan, label->value);
        return;
    }
    if (label->field == RF_FIELD_LOGIN && label->leads_line && !label->weak && !label->apart &&
        rf_follows(scan, label->head.end, "users") &&
        (label->syntax == RF_SYNTAX_ASSIGNED ||
         !rf_count(label->head.start, label->head.end, RF_BLANK))) {
        take_roll(scan, label->value);
        return;
    }
    const char *start =
        label->value +
        (*label->value == '@' || (*label->value == '<' && label->syntax == RF_SYNTAX_ASSIGNED &&
                                  rf_after(label->value - 1, "=<")));
    if (label->field == RF_FIELD_LOGIN_MESSAGE && rf_after(start, "name=")) /* useradd */
        start += sizeof "name=" - 1;
    const char *end = rf_skip_login(start);
    if (*end == '\\' && end > start && !rf_count(start, end, RF_LOWER)) { /* DOMAIN\ann */
        start = end + 1 + (end[1] == '\\');
        end = rf_skip_login(start);
    }
    if (end > label->limit || (*end == '@' && rf_skip(end + 1, RF_SLUG, 64)[0] == '.'))
        return;
    if (label->field != RF_FIELD_USER_ID && *end == ' ' && label->syntax >= RF_SYNTAX_ASSIGNED &&
        rf_take_name(scan, label, 2))
        return;
    bool is_windows_event = rf_after(label->head.start, "account name:\t") && end == label->limit;
    if (label->field == RF_FIELD_USER_ID && !is_windows_event &&
        (rf_count(start, end, RF_DIGIT) > 2 || label->qualified ||
         label->syntax < RF_SYNTAX_ASSIGNED || rf_count(start, end, RF_UPPER)))
        return;
    if (label->syntax == RF_SYNTAX_DELIMITED) {
        bool is_vague = label->spoken && (label->field == RF_FIELD_USER_ID || scan->in_comment);
        /* A map of users may hold settings too, and manuals put any identifier in backquotes. */
        bool may_be_other =
            label->apart ? rf_after(label->head.start, "users") != NULL
                         : label->spoken && start[-1] == '`' && label->field == RF_FIELD_ACTOR;
        if (may_be_other && !rf_is_unknown_login(start, end))
            return;
        if (!is_vague && (end == label->limit || *end == '@'))
            rf_take_login(scan, start, end);
        return;
    }
    uint32_t traits = rf_traits_of(start, end);
    struct rf_term word = rf_term_at(start);
    bool is_outcome = word.signs & RF_SIGN_OUTCOME && word.end == end;
    bool is_key =
        (*end == '=' || *end == '/') ||
        (*end == ':' && label->syntax == RF_SYNTAX_ASSIGNED && rf_is(start[-1], RF_BLANK));
    bool is_placed = label->field == RF_FIELD_LOGIN_MESSAGE && rf_after(end, " from ") &&
                     rf_is(end[strlen(" from ")], RF_DIGIT) &&
                     rf_follows(scan, label->head.end, "user");
    if (is_key || is_outcome ||
        (traits & RF_TRAIT_COMMON && !(traits & RF_TRAIT_SYSTEM) && !is_placed))
        return;
    if (label->syntax == RF_SYNTAX_ASSIGNED
            ? !rf_is_expression(scan, label, end) && !rf_begins_sentence(label, end)
            : reads_as_login(scan, label, start, end))
        rf_take_login(scan, start, end);
}

bool rf_is_unknown_login(const char *start, const char *end)
{
    if (end - start < 3 || !rf_is(*start, RF_LOWER) || rf_is_inflected(start, end) ||
        !rf_all(start, end, RF_LOWER | RF_DIGIT | RF_DOT | RF_DASH | RF_UNDERSCORE) ||
        rf_count(start, end, RF_DIGIT) > 4)
        return false;
    for (const char *at = start; at < end; at++) {
        const char *word = at;
        at = rf_skip(at, RF_LOWER, end - at);
        struct rf_term term = rf_term_at(word);
        if (at - word > 2 && term.end >= at &&
            (term.field ||
             term.traits & (RF_TRAIT_COMMON | RF_TRAIT_SECTION | RF_TRAIT_PLACEHOLDER)))
            return false;
    }
    return true;
}

/* A program's login is often the name of its database too, also in a link. */
static bool names_database(const struct rf_scan *scan, const char *at)
{
    const char *key_end = rf_skip_back(scan, at, RF_BLANK | RF_QUOTE | RF_SYMBOL, 3);
    return rf_follows(scan, key_end, "db dbname database -d");
}

void rf_find_repeated_logins(struct rf_scan *scan, size_t first)
{
    size_t count = scan->found->count;
    for (size_t i = first, logins = 0; i < count && logins < MAX_REPEATED_LOGINS; i++) {
        struct rf_span span = scan->found->items[i];
        const char *login = scan->start + span.start;
        size_t size = span.end - span.start;
        if (span.kind != RF_CLASS_USERNAME || rf_behind(scan, login, 1) == '@' ||
            rf_follows(scan, login, "://") || !rf_is_unknown_login(login, login + size))
            continue;
        logins++;
        for (const char *at = scan->start; (at = memmem(at, scan->end - at, login, size));
             at += size)
            if (at != login && !rf_is(rf_behind(scan, at, 1), RF_ALNUM) &&
                !rf_is(at[size], RF_ALNUM) && !names_database(scan, at))
                rf_hide(scan, at, at + size, RF_CLASS_USERNAME);
    }
}
