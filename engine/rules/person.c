#include "engine/rules/person.h"

#include "engine/rules/harmless.h"
#include "engine/rules/label_key.h"
#include "engine/rules/login.h"
#include "engine/rules/lookalike.h"

enum {
    MAX_NAME_WORDS = 6,
    MAX_NAME_BYTES = 96,
    MAX_RECORD_BYTES = 120, /* on each side of a name */
    KANJI_BYTES = 3,
    MAX_KANJI = 6,
};

struct name {
    const char *start, *end;
    size_t words;
    bool is_organisation;
};

static const char *skip_name_word(const char *at)
{
    const char *end = rf_skip(at, RF_LETTER | RF_FOREIGN, MAX_NAME_BYTES);
    for (int parts = 0;
         parts < 3 && end > at && rf_is_one_of(*end, "-'") && rf_is(end[1], RF_LETTER | RF_FOREIGN);
         parts++)
        end = rf_skip(end + 1, RF_LETTER | RF_FOREIGN, MAX_NAME_BYTES);
    return end;
}

/* Reads words in capitals, or in any case, with the particles and initials among them. */
static struct name read_name(const char *at, const char *limit, bool any_case)
{
    struct name name = {.start = at, .end = at};
    for (int count = 0; count < MAX_NAME_WORDS + 2; count++) {
        const char *end = skip_name_word(at);
        const char *term_end = rf_term_at(at).end;
        bool meets_key = name.words && *end == ':' && term_end < end &&
                         rf_term_at(term_end).field && !rf_traits_of(at, term_end) &&
                         !rf_term_at(at).field;
        end = meets_key ? term_end : end; /* Ann LeePhone: */
        term_end = term_end > end ? term_end : end;
        bool is_key = (*term_end == ':' || *term_end == '=') && term_end < limit;
        if (end == at || end > limit || is_key || (rf_is(*end, RF_IDENTIFIER) && !meets_key) ||
            *end == '@')
            break;
        uint32_t traits = rf_traits_of(at, end);
        bool is_title = traits & RF_TRAIT_TITLE && !name.words && end + 1 < limit;
        bool is_short = is_title || end - at == 1;
        if (!is_title && (any_case || !rf_is(*at, RF_LOWER))) {
            name.start = name.words++ ? name.start : at;
            name.end = end;
            name.is_organisation |= (traits & RF_TRAIT_ORGANISATION) != 0;
        } else if (!is_title && !(traits & RF_TRAIT_PARTICLE)) {
            break;
        }
        at = end + (is_short && *end == '.');
        if (*at == ',' && name.words == 1 && at[1] == ' ' &&
            (skip_name_word(at + 2) == limit || *at == '"'))
            at++; /* Lee, Ann */
        if (*at == '/' && name.words == 1 && end - name.start > 3 &&
            rf_all(name.start, end, RF_UPPER) && rf_all(at + 1, at + 4, RF_UPPER))
            at++; /* LEE/ANN on a ticket */
        if (*at != ' ' && at == end)
            break;
        at += *at == ' ';
    }
    return name;
}

bool rf_take_name(struct rf_scan *scan, const struct rf_label *label, size_t fewest_words)
{
    struct name name = read_name(label->value, label->limit, false);
    size_t weight =
        name.words + (name.words && (rf_is_wide(*name.start) || name.start > label->value));
    if (weight < fewest_words || name.words > MAX_NAME_WORDS || name.is_organisation ||
        name.end - name.start > (rf_is_wide(*name.start) ? 15 : MAX_NAME_BYTES) ||
        rf_is_one_of(*name.end, "(["))
        return false;
    const char *first_end = skip_name_word(name.start);
    if (rf_traits_of(name.start, name.end) & (RF_TRAIT_PLACEHOLDER | RF_TRAIT_SYSTEM) ||
        (first_end - name.start > 1 && !rf_is_listed(name.start, first_end, "will may an do") &&
         rf_traits_of(name.start, first_end) & (RF_TRAIT_COMMON | RF_TRAIT_ROLE)))
        return false;
    const char *rest = rf_skip_blanks(name.end);
    if (rest < label->limit && rf_is(*rest, RF_LOWER) && label->field != RF_FIELD_PERSON &&
        !rf_is_one_of(*rf_skip(rest, RF_DOTTED, 64), "=:@"))
        return false;
    rf_hide(scan, name.start, name.end, RF_CLASS_PERSON);
    return true;
}

/* A header's cell, or a prompt: "First name", "Date of birth". */
static bool is_label(const char *start, const char *end)
{
    struct rf_label label = rf_label_of_key(start, end);
    if (label.weak || label.head.start != start || label.field >= RF_FIELD_SERIAL)
        return false;
    return label.field == RF_FIELD_PERSON || label.field == RF_FIELD_NAME ||
           rf_count(start, end, RF_BLANK);
}

/* Under a key such as first_name, any words are a name. */
static void take_certain_name(struct rf_scan *scan, const struct rf_label *label)
{
    const char *start = label->value, *end = label->limit;
    if (label->syntax != RF_SYNTAX_DELIMITED) {
        end = label->in_query ? rf_skip(start, RF_LETTER | RF_FOREIGN | RF_DASH, MAX_NAME_BYTES)
                              : skip_name_word(start);
        if (rf_is_expression(scan, label, end) || rf_take_name(scan, label, 1) ||
            rf_is(*end, RF_IDENTIFIER) || rf_is_one_of(*end, ":=") ||
            rf_begins_sentence(label, end) ||
            (rf_traits_of(start, end) & RF_TRAIT_COMMON &&
             (rf_is(*start, RF_LOWER) || *end == ' ')))
            return;
        if (label->leads_line || *end == '+')
            end = *end == '+' ? skip_name_word(end + 1) : read_name(start, label->limit, true).end;
    }
    if (end - start <= MAX_NAME_BYTES && rf_is(*start, RF_LETTER | RF_FOREIGN) &&
        !rf_is_placeholder(start, end) &&
        !rf_count(start, end, RF_DIGIT | RF_UNDERSCORE | (label->in_query ? 0 : RF_BASE64_SIGN)) &&
        !is_label(start, end))
        rf_hide(scan, start, end, RF_CLASS_PERSON);
}

/* "WindowManager: Skipping Frame" */
static bool names_class(const struct rf_label *label)
{
    return label->qualified && label->syntax != RF_SYNTAX_DELIMITED &&
           rf_is(label->head.start[-1], RF_LETTER) && *label->head.end == ':';
}

/* vCard's N:Lee;Ann;Marie */
static void take_name_parts(struct rf_scan *scan, const char *at)
{
    for (int part = 0; part < 3; part++) {
        const char *end = rf_skip(at, RF_LETTER | RF_FOREIGN | RF_BLANK | RF_DASH, MAX_NAME_BYTES);
        if (*end == ';' || part)
            rf_hide(scan, at, end, RF_CLASS_PERSON);
        if (*end != ';')
            return;
        at = end + 1;
    }
}

bool rf_is_personal_key(const struct rf_term *word)
{
    if (word->traits & RF_TRAIT_WEAK)
        return rf_is_listed(word->start, word->end, "mobile");
    return word->field == RF_FIELD_EMAIL || word->field == RF_FIELD_PHONE ||
           word->field == RF_FIELD_BIRTH || word->field == RF_FIELD_GOV_ID;
}

static bool opens_personal_pair(const char *at)
{
    struct rf_term word = rf_term_at(at);
    return rf_is_personal_key(&word) &&
           rf_is_one_of(*rf_skip(rf_skip(word.end, RF_SLUG, 16), RF_QUOTE | RF_BLANK, 16), ":=");
}

static bool has_personal_pair_at(const char *line, const char *end, ptrdiff_t column,
                                 unsigned margin)
{
    return end - line > column && rf_all(line, line + column, RF_BLANK | RF_QUOTE | margin) &&
           opens_personal_pair(line + column);
}

/* The other keys of a record stand above or below this one, or else in its line. */
static bool is_of_person(const struct rf_scan *scan, const struct rf_label *label)
{
    if (label->apart || label->qualified || scan->wrapped)
        return label->of_person;
    const char *key = label->head.start;
    ptrdiff_t column = key - scan->start;
    if (label->leads_line && /* a dash begins a record */
        ((!rf_count(scan->start, key, RF_DASH) &&
          has_personal_pair_at(scan->above.start, scan->above.end, column, RF_DASH)) ||
         has_personal_pair_at(scan->below.start, scan->below.end, column, 0)))
        return true;
    for (const char *at = rf_skip_back(scan, key, RF_VISIBLE | RF_BLANK, MAX_RECORD_BYTES);
         at < scan->end && at - key < MAX_RECORD_BYTES; at++)
        if (rf_is(*at, RF_LETTER) && !rf_is(rf_behind(scan, at, 1), RF_DOTTED) &&
            opens_personal_pair(at))
            return true;
    return false;
}

/* In a person's record, a name may be in any case or script. */
static void take_name_of_record(struct rf_scan *scan, const struct rf_label *label)
{
    struct name name = read_name(label->value, label->limit, true);
    struct rf_term first = rf_term_at(name.start);
    bool is_delimited = label->syntax == RF_SYNTAX_DELIMITED;
    bool may_be_identifier =
        name.words == 1 && rf_is(*name.start, RF_LOWER) &&
        (!is_delimited || rf_count(name.start, name.end, RF_DASH) || first.traits);
    bool ends = name.end == label->limit ||
                (!is_delimited && (rf_is_one_of(*name.end, ",;&)}") ||
                                   (*name.end == ' ' && opens_personal_pair(name.end + 1))));
    if (name.words && ends && !name.is_organisation && !may_be_identifier &&
        !(first.field && first.end == name.end) &&
        !rf_after_listed(name.start, "unknown anonymous") &&
        !rf_is_placeholder(name.start, name.end) && !is_label(name.start, name.end) &&
        is_of_person(scan, label))
        rf_hide(scan, name.start, name.end, RF_CLASS_PERSON);
}

void rf_take_labelled_name(struct rf_scan *scan, const struct rf_label *label)
{
    if (rf_is_total(label->value, label->limit))
        return;
    if (label->syntax < RF_SYNTAX_ASSIGNED) {
        if (label->syntax == RF_SYNTAX_STATED &&
            (label->field == RF_FIELD_PERSON || (label->field == RF_FIELD_NAME && label->owned)))
            rf_take_name(scan, label, 1);
        return;
    }
    if (label->field == RF_FIELD_PERSON) {
        take_certain_name(scan, label);
    } else if (label->field == RF_FIELD_NAME) {
        take_name_of_record(scan, label);
        /* Things have names too, but forms that ask for one mean a person's. */
        bool is_form = label->leads_line && !label->qualified &&
                       rf_is(*label->head.start, RF_UPPER) && *label->head.end == ':';
        if (is_form && label->head.end - label->head.start == 1)
            take_name_parts(scan, label->value);
        else if (is_form)
            rf_take_name(scan, label, rf_after(label->head.start, "name") ? 2 : 1);
    } else if (!names_class(label) && !rf_take_name(scan, label, 2) &&
               label->field == RF_FIELD_ACTOR && !rf_is(*label->value, RF_UPPER)) {
        rf_take_labelled_login(scan, label);
    }
}

void rf_find_name_before(struct rf_scan *scan, const char *address)
{
    if (rf_behind(scan, address, 1) != '<')
        return;
    const char *end = rf_skip_back(scan, address - 1, RF_BLANK, 2);
    bool is_quoted = rf_behind(scan, end, 1) == '"';
    end -= is_quoted;
    const char *start = end;
    while (end - start < MAX_NAME_BYTES &&
           (rf_is(rf_behind(scan, start, 1), RF_LETTER | RF_FOREIGN | RF_DOT | RF_DASH) ||
            rf_is_one_of(rf_behind(scan, start, 1), is_quoted ? " '," : " '")))
        start--;
    const char *login = rf_skip_back(scan, end, RF_DOTTED, MAX_NAME_BYTES);
    if (rf_is(*login, RF_LOWER) && end + 1 < address && rf_behind(scan, login, 2) == ':' &&
        rf_follows(scan, login - 2, "-by author committer from to cc")) {
        rf_take_login(scan, login, end);
        return;
    }
    /* The name is the longest ending of these words that reads as one. */
    for (bool is_first = true; start < end; start++, is_first = false) {
        if (!is_first && start[-1] != ' ')
            continue;
        struct name name = read_name(start, end, false);
        if (name.end != end)
            continue;
        if (name.is_organisation)
            return;
        const struct rf_label label = {.field = RF_FIELD_PARTY, .value = start, .limit = end};
        if (!rf_term_at(start).field && rf_take_name(scan, &label, 2))
            return;
    }
}

void rf_find_device_owner(struct rf_scan *scan, const char *dash)
{
    if (!rf_after_listed(dash + 1, "iphone ipad imac macbook mbp mac-mini galaxy"))
        return;
    const char *start = rf_skip_back(scan, dash, RF_LETTER, MAX_NAME_BYTES);
    if (dash - start > 3 && !rf_traits_of(start, dash) &&
        !(rf_traits_of(start, dash - 1) & (RF_TRAIT_SYSTEM | RF_TRAIT_COMMON)))
        rf_hide(scan, start, dash, RF_CLASS_PERSON);
}

void rf_find_honoured_name(struct rf_scan *scan, const char *honorific)
{
    const char *start = honorific;
    while (honorific - start < (ptrdiff_t)MAX_KANJI * KANJI_BYTES &&
           (uint8_t)rf_behind(scan, start, KANJI_BYTES) >= 0xe4 &&
           (uint8_t)start[-KANJI_BYTES] <= 0xe9)
        start -= KANJI_BYTES;
    /* Customers, trades and ranks are honoured too, and 様 also ends common nouns. */
    if (honorific - start > KANJI_BYTES &&
        !rf_follows(scan, honorific, "客 皆 者 屋 員 長 社 婦 師 仕 同 多 模 異"))
        rf_hide(scan, start, honorific, RF_CLASS_PERSON);
}
