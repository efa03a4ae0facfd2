#include "engine/rules/scan.h"

#include "engine/rules/address.h"
#include "engine/rules/afterthought.h"
#include "engine/rules/birth.h"
#include "engine/rules/code.h"
#include "engine/rules/command.h"
#include "engine/rules/dialogue.h"
#include "engine/rules/email.h"
#include "engine/rules/harmless.h"
#include "engine/rules/home.h"
#include "engine/rules/label_key.h"
#include "engine/rules/link.h"
#include "engine/rules/listing.h"
#include "engine/rules/login.h"
#include "engine/rules/network.h"
#include "engine/rules/number.h"
#include "engine/rules/person.h"
#include "engine/rules/phone.h"
#include "engine/rules/record.h"
#include "engine/rules/token.h"
#include "engine/rules/value.h"

enum {
    MAX_IDENTIFIER_BYTES = 64 /* a longer run is data, not words */
};

/* Letters and digits with nothing between them. */
struct run {
    const char *start, *end;
    unsigned some, all; /* the classes of any of its bytes, and of each */
};

static struct run read_run(const char *at)
{
    struct run run = {.start = at, .all = ~0U};
    for (unsigned classes; (classes = rf_byte_classes[(uint8_t)*at]) & RF_ALNUM; at++) {
        run.some |= classes;
        run.all &= classes;
    }
    run.end = at;
    return run;
}

/* Counts a word or number that is not the awaited value against the cue. */
static void age_cue(struct rf_scan *scan, const char *at, uint32_t traits)
{
    struct rf_cue *cue = &scan->cue;
    if (!cue->field || at < cue->from)
        return;
    uint32_t free_traits = cue->field >= RF_FIELD_SERIAL ? RF_TRAIT_COPULA : RF_TRAIT_FILLER;
    if (traits & free_traits || (cue->field == RF_FIELD_MESSAGE_ID && !rf_is(*at, RF_FOREIGN) &&
                                 !rf_is(rf_behind(scan, at, 1), RF_BLANK)))
        return;
    cue->distant = true;
    if (cue->slack-- == 0)
        cue->field = RF_FIELD_NONE;
}

static bool find_machine_form(struct rf_scan *scan, const struct run *run)
{
    const char *at = run->start;
    size_t size = run->end - at;
    if (run->all & RF_HEX && size <= 4 && rf_is_one_of(*run->end, ":-._") &&
        (rf_find_mac(scan, at) ||
         (*run->end == ':' && (size > 2 || run->end[1] == ':' || *at == '0') &&
          rf_find_ipv6(scan, at))))
        return true;
    if (run->all & RF_HEX && size == 2 && *run->end == ' ' && !scan->cue.field)
        rf_spare_byte_dump(scan, at);
    bool may_be_time =
        size >= 6 ? !scan->cue.field || rf_called_serial(scan) : rf_is(*run->end, RF_SYMBOL);
    if (rf_is(*at, RF_DIGIT) && may_be_time && rf_spare_time(scan, at))
        return true;
    if (run->all & RF_DIGIT && (size <= 3 || size == 12) && rf_find_ipv4(scan, at)) {
        rf_find_login_beside_address(scan, at, scan->resume);
        return true;
    }
    return (size >= 8 || at[1] == 'x') && run->some & RF_HEX && rf_spare_hex(scan, at);
}

static bool find_number(struct rf_scan *scan, const struct run *run)
{
    const char *at = run->start;
    bool may_be_long = run->end - at >= 8 || (rf_is_one_of(*run->end, " -./(") &&
                                              rf_is(run->end[1], RF_DIGIT | RF_SYMBOL | RF_BLANK));
    if (may_be_long && (rf_find_card(scan, at) || rf_value_arrives(scan, at) ||
                        rf_find_national_id(scan, at) || rf_find_phone(scan, at)))
        return true;
    return (!may_be_long && rf_value_arrives(scan, at)) ||
           (*run->end == ':' && rf_find_token(scan, at)) || rf_find_numbered_address(scan, at) ||
           (*run->end == '.' && rf_spare_version(scan, at));
}

static bool find_lettered_form(struct rf_scan *scan, const struct run *run)
{
    const char *at = run->start;
    if ((run->end - at >= 12 || rf_is(*run->end, RF_DOT | RF_DASH | RF_UNDERSCORE)) &&
        rf_find_token(scan, at))
        return true;
    if (run->some & RF_DIGIT &&
        (rf_find_iban(scan, at) || (*at == 'v' && rf_spare_version(scan, at))))
        return true;
    if (rf_is_one_of(*run->end, "_:-") &&
        (rf_find_password_hash(scan, at) || rf_spare_integrity(scan, at)))
        return true;
    if (scan->cue.field && rf_value_arrives(scan, at))
        return true;
    return !(run->some & RF_LOWER) && (rf_find_national_id(scan, at) || rf_find_postcode(scan, at));
}

static bool find_form(struct rf_scan *scan, const struct run *run)
{
    if (scan->cue.field == RF_FIELD_BIRTH && rf_value_arrives(scan, run->start))
        return true;
    size_t size = run->end - run->start;
    if ((size >= 14 || *run->end == '~' || (size == 3 && *run->end == '-')) &&
        rf_find_shaped_token(scan, run->start))
        return true;
    if ((run->some & RF_DIGIT || run->all & RF_HEX) && find_machine_form(scan, run))
        return true;
    return rf_is(*run->start, RF_DIGIT) ? find_number(scan, run) : find_lettered_form(scan, run);
}

static void read_label(struct rf_scan *scan, const struct rf_term *head)
{
    struct rf_label label;
    if (rf_label_read(scan, head, &label)) {
        if (!label.spoken && !label.weak && !label.qualified && label.field < RF_FIELD_SERIAL)
            rf_spare(scan, head->start, *head->end == ';' ? label.value : head->end);
        rf_value_take(scan, &label);
        if (label.spoken)
            rf_find_value_before(scan, &label);
        while (label.listed && rf_label_next_item(scan, &label))
            rf_value_take(scan, &label);
    }
    /* "The password for ann is x" announces both. */
    const char *end =
        head->field == RF_FIELD_LOGIN_MESSAGE ? rf_after(head->start, "password") : NULL;
    if (end)
        read_label(scan,
                   &(struct rf_term){.start = head->start, .end = end, .field = RF_FIELD_PASSWORD});
}

/* A rule that may start at a word of a plain sentence needs its trait in RF_TRAITS_THAT_ACT. */
static void read_word(struct rf_scan *scan, struct rf_term *word)
{
    age_cue(scan, word->start, word->traits);
    if (!word->field && rf_is_one_of(*word->end, "=:\"'"))
        rf_label_split_compound(word);
    if (word->traits & RF_TRAIT_HOME)
        rf_find_home(scan, word);
    if (word->field)
        read_label(scan, word);
    if (word->program)
        rf_read_command(scan, word);
    if (word->signs &&
        (!scan->wrapped || scan->cue.field)) /* a seam's harmless forms are dropped */
        rf_spare_by_signs(scan, word);
    if (*word->end == '/')
        rf_find_token_in_path(scan, word);
    if (word->traits & RF_TRAIT_SITE)
        rf_find_site_link(scan, word);
    if (word->traits & RF_TRAIT_AT)
        rf_find_spelt_email(scan, word);
    if (word->traits & RF_TRAIT_BESIDE_LOGIN) {
        rf_find_login_beside_word(scan, word);
        rf_read_dialogue(scan, word);
    }
    if (word->traits & RF_TRAIT_CONSOLE)
        rf_find_console_login(scan, word);
    if (word->traits & (RF_TRAIT_STREET_FIRST | RF_TRAIT_POST_BOX | RF_TRAIT_UNIT) ||
        *word->end == '/' || rf_is(*rf_skip(word->end, RF_DOT | RF_BLANK, 2), RF_DIGIT))
        rf_find_named_address(scan, word);
    scan->about_versions |= word->field == RF_FIELD_VERSION && word->end - word->start > 6;
    scan->previous = *word;
}

/* Finds a value whose digits start at `at`, after letters of the same run. */
static bool find_glued_number(struct rf_scan *scan, const struct run *run, const char *at)
{
    return (at - run->start > 2 && rf_find_iban(scan, at - 2)) || rf_value_arrives(scan, at) ||
           rf_find_ipv4(scan, at) ||
           ((rf_is_plain_word(run->start, at) || scan->previous.field == RF_FIELD_CARD) &&
            (rf_find_card(scan, at) || (*run->end == '-' && rf_find_national_id(scan, at)) ||
             rf_find_phone(scan, at)));
}

/* Each of the read functions returns where to go on. */
static const char *read_letters_and_digits(struct rf_scan *scan, const char *at)
{
    struct run run = read_run(at);
    if (find_form(scan, &run)) {
        /* Lists of values are common: "Tel. 555 0100 or 555 0101". */
        if (scan->cue.field != RF_FIELD_PHONE || at < scan->cue.from)
            age_cue(scan, at, 0);
        if (scan->cue.field != RF_FIELD_PHONE && at >= scan->cue.from)
            scan->cue.slack = 0;
        return scan->resume > at && rf_label_is_glued(scan->resume) ? scan->resume : run.end;
    }
    if (run.all & RF_DIGIT || run.end - at > MAX_IDENTIFIER_BYTES ||
        (run.all & RF_HEX && run.some & RF_DIGIT && run.end - at > 3 &&
         !(rf_after(at, "cc") && rf_all(at + 2, run.end, RF_DIGIT)))) {
        if (run.all & RF_DIGIT)
            rf_spare_digits(scan, at, run.end);
        age_cue(scan, at, 0);
        return run.end;
    }
    while (at < run.end && at >= scan->resume) {
        struct rf_term word = rf_term_at(at);
        if (rf_is(*at, RF_DIGIT) && at > run.start && find_glued_number(scan, &run, at))
            break;
        read_word(scan, &word);
        at = word.end;
    }
    return at;
}

/* A plain word has no form to look for, and most have no meaning to any rule either. */
static const char *read_prose(struct rf_scan *scan, const char *at)
{
    struct rf_term word = rf_next_plain_term(at, scan->start, scan->end, &scan->previous);
    if (!word.end)
        return rf_is(*word.start, RF_ALNUM) ? read_letters_and_digits(scan, word.start)
                                            : word.start;
    read_word(scan, &word);
    return word.end;
}

static const char *read_foreign(struct rf_scan *scan, const char *at)
{
    struct rf_term word = rf_term_at(at);
    if (word.traits & RF_TRAIT_HONORIFIC)
        rf_find_honoured_name(scan, at);
    if (!(word.traits & RF_TRAIT_MONTH && rf_value_arrives(scan, at)))
        read_word(scan, &word);
    return word.end;
}

static void read_sign(struct rf_scan *scan, const char *at)
{
    switch (*at) {
    case '@':
        if (!rf_find_data_source(scan, at) && !rf_spare_array(scan, at))
            rf_read_at_sign(scan, at);
        if (rf_behind(scan, at, 1) == ' ' || rf_is_one_of(rf_behind(scan, at, 1), "[("))
            rf_find_spelt_email(scan, &(struct rf_term){.start = at, .end = at + 1});
        break;
    case '+':
    case '(':
        if (!rf_is(at[1], RF_DIGIT) && at[1] != '+')
            rf_spare_call(scan, at);
        else if (scan->cue.field != RF_FIELD_PHONE || !rf_value_arrives(scan, at))
            rf_find_phone(scan, at);
        break;
    case ':':
        if (at[1] == '/' && at[2] == '/')
            rf_read_url(scan, at);
        else if (at[1] == ':' && !rf_find_ipv6(scan, at))
            rf_spare_scope(scan, at);
        break;
    case '$':
    case '{':
        rf_find_password_hash(scan, at);
        break;
    case '-':
        if (at[1] == '-')
            rf_find_private_key(scan, at);
        else if (rf_behind(scan, at, 1) == 's')
            rf_find_device_owner(scan, at);
        break;
    case '/':
        rf_spare_shell(scan, at);
        scan->in_comment |= at[1] == '/' && rf_behind(scan, at, 1) == ' ';
        break;
    case '#':
        scan->in_comment |=
            at[1] == ' ' && rf_behind(scan, at, 1) == ' ' && rf_behind(scan, at, 2) == ' ';
        break;
    case '*':
        if (rf_is(at[1], RF_HEX))
            rf_find_password_hash(scan, at);
        scan->in_comment |= rf_behind(scan, at, 1) == '/' && rf_is_one_of(at[1], " *");
        break;
    case '\\':
        rf_find_domain_login(scan, at);
        break;
    case '<':
        if (rf_behind(scan, at, 1) == '=')
            rf_find_local_recipient(scan, at);
        rf_find_here_string(scan, at);
        break;
    case '=':
        rf_spare_variable(scan, at);
        break;
    case '~':
        rf_find_tilde_home(scan, at);
        break;
    case '.':
    case ';':
        if (at[1] == ' ' && at >= scan->cue.from && scan->previous.end &&
            scan->previous.end - scan->previous.start > 4)
            scan->cue.slack = 0; /* the sentence has ended */
        break;
    default:
        break;
    }
}

static bool is_comment(const char *line)
{
    const char *at = rf_skip_blanks(line);
    return (*at == '/' && rf_is_one_of(at[1], "/*")) || (*at == '*' && at > line) ||
           (*at == '#' && at[1] == ' ');
}

void rf_scan_line(struct rf_scan *scan)
{
    size_t first = scan->found->count;
    scan->in_comment = is_comment(scan->start);
    rf_find_record(scan);
    rf_find_listed_login(scan);
    if (scan->in_armour)
        rf_take_armoured(scan, scan->start);
    for (const char *at = scan->resume; at < scan->end;) {
        if (scan->ahead.end && at >= scan->ahead.start) {
            rf_pass_over(scan, scan->ahead.end);
            scan->ahead.end = NULL;
        } else if (rf_is(*at, RF_ALNUM)) {
            bool is_at_rest = !scan->cue.field && !scan->ahead.end;
            at = is_at_rest && rf_is(*at, RF_LETTER) && !rf_is(rf_behind(scan, at, 1), RF_ALNUM)
                     ? read_prose(scan, at)
                     : read_letters_and_digits(scan, at);
        } else if (rf_is(*at, RF_FOREIGN)) {
            at = read_foreign(scan, at);
        } else {
            if (*at != ' ')
                read_sign(scan, at);
            at++;
        }
        at = at < scan->resume ? scan->resume : at;
    }
    if (!scan->wrapped && scan->found->count > first) {
        rf_spare_extensions(scan, first);
        rf_find_birth_cell(scan, first);
        rf_find_repeated_logins(scan, first);
    }
}
