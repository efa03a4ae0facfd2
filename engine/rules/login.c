#include "engine/rules/login.h"

#include "engine/rules/person.h"
#include "engine/rules/secret.h"
#include "engine/rules/shapes.h"

#include <string.h>

enum {
    MAX_LOGIN_BYTES = 64,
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
    if (end - start < 2 || *start == '.' || end - start > MAX_LOGIN_BYTES ||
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
    while (end - at <= MAX_LOGIN_BYTES && rf_is(*end, RF_DOTTED | RF_FOREIGN) &&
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
        bool ends_message =
            end + rf_is_one_of(*end, ".;:") >= label->limit || rf_is_one_of(end[*end == ' '], "([");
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
        if (rf_is_one_of(*at, ",]"))
            rf_take_login(scan, start, end);
    }
}

void rf_take_labelled_login(struct rf_scan *scan, const struct rf_label *label)
{
    if (*label->value == '[' && !rf_is(rf_behind(scan, label->value, 1), RF_LETTER) &&
        !label->like_code && label->field != RF_FIELD_USER_ID) {
        take_list(scan, label->value);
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
    if (label->field == RF_FIELD_USER_ID &&
        (rf_count(start, end, RF_DIGIT) > 2 || label->qualified ||
         label->syntax < RF_SYNTAX_ASSIGNED || rf_count(start, end, RF_UPPER)))
        return;
    if (label->syntax == RF_SYNTAX_DELIMITED) {
        bool is_vague = label->spoken && (label->field == RF_FIELD_USER_ID || scan->in_comment);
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
    if (is_key || is_outcome || (traits & RF_TRAIT_COMMON && !(traits & RF_TRAIT_SYSTEM)))
        return;
    if (label->syntax == RF_SYNTAX_ASSIGNED
            ? !rf_is_expression(scan, label, end) && !rf_begins_sentence(label, end)
            : reads_as_login(scan, label, start, end))
        rf_take_login(scan, start, end);
}

static void take_directory(struct rf_scan *scan, const char *start, bool may_have_spaces)
{
    const char *end = rf_skip_login(start);
    if (may_have_spaces && *end == ' ' && *rf_skip_login(end + 1) == '\\')
        end = rf_skip_login(end + 1);
    bool is_file =
        rf_ends_with_listed(start, end, ".html .htm .php .js .css .json .txt .png .jpg .py .aspx");
    if (!is_file && !(rf_traits_of(start, end) & RF_TRAIT_COMMON))
        rf_take_login(scan, start, end);
}

void rf_find_home(struct rf_scan *scan, const struct rf_term *word)
{
    const char *end = word->end + (*word->end == '$'); /* a hidden share */
    char slash = *end;
    if (!rf_is_one_of(slash, "/\\") || rf_behind(scan, word->start, 1) != slash)
        return;
    const char *start = end + 1 + (end[1] == '\\');
    bool is_nested =
        rf_is(rf_behind(scan, word->start, 2), RF_ALNUM) &&
        !rf_follows(scan, word->start, "/usr/ /export/ /var/ /mnt/ /data/ /nfs/ /c/ /u/");
    if (rf_is_listed(word->start, word->end, "mail crontabs")) {
        if (rf_follows(scan, word->start, "/var/ /spool/ /cron/"))
            take_directory(scan, start, false);
        return;
    }
    if (rf_is_listed(word->start, word->end, "media")) { /* /media/ann/VOLUME, and no web path */
        end = rf_skip_login(start);
        if (rf_follows(scan, word->start, "/run/") ||
            (!is_nested && *end == '/' && rf_all(end + 1, end + 3, RF_UPPER | RF_DIGIT) &&
             rf_count(end + 1, end + 3, RF_UPPER)))
            take_directory(scan, start, false);
        return;
    }
    bool is_route = rf_after(word->start, "users") && *word->start == 'u' && slash == '/';
    if (is_route ? rf_count(start, rf_skip_login(start), RF_DOT)
                 : !is_nested || *word->start == 'U' || slash == '\\')
        take_directory(scan, start, slash == '\\');
}

void rf_find_tilde_home(struct rf_scan *scan, const char *sign)
{
    if (rf_is(sign[1], RF_LOWER) && rf_is_one_of(rf_behind(scan, sign, 1), "/ \n\"'=") &&
        *rf_skip_login(sign + 1) == '/')
        take_directory(scan, sign + 1, false);
}

static bool is_terminal(const struct rf_term *word)
{
    return rf_after_listed(word->start, "pts/ tty") &&
           rf_is(word->end[*word->end == '/'], RF_DIGIT);
}

/* "ann   pts/0" as who and last print it, and "(to root) ann on pts/0" as su does. */
static const char *terminal_user_end(const struct rf_scan *scan, const char *terminal)
{
    const char *end = rf_skip_back(scan, terminal, RF_BLANK, MAX_LOGIN_BYTES);
    bool is_su = end - scan->start > 3 && rf_after(end - 3, " on ");
    end -= is_su ? 3 : 0;
    const char *start = rf_skip_back(scan, end, RF_DOTTED, MAX_LOGIN_BYTES);
    return end < terminal && (is_su ? rf_behind(scan, start, 2) == ')' : start == scan->start)
               ? end
               : NULL;
}

/* "sudo:   ann : ", with or without a process id. */
static const char *sudo_user_end(const char *at)
{
    if (*at == '[')
        at = rf_after(rf_skip(at + 1, RF_DIGIT, 10), "]");
    const char *end = at && *at == ':' ? rf_skip_login(rf_skip_blanks(at + 1)) : NULL;
    return end && rf_after(end, " : ") ? end : NULL;
}

void rf_find_login_before(struct rf_scan *scan, const struct rf_term *word)
{
    const char *end = NULL;
    if (rf_after(word->start, "uid=") && rf_behind(scan, word->start, 1) == '(')
        end = word->start - 1;
    else if (rf_after_listed(word->start, "tty= pwd=") && rf_behind(scan, word->start, 2) == ':' &&
             rf_behind(scan, word->start, 3) == ' ')
        end = word->start - 3;
    else if (is_terminal(word))
        end = terminal_user_end(scan, word->start);
    else if (rf_behind(scan, word->start, 2) == ')'
                 ? rf_after(word->start, "cmd (") != NULL
                 : rf_behind(scan, word->start, 2) == '\'' && rf_follows(scan, word->end, "group"))
        end = word->start - 2;
    else if (rf_after_listed(word->start, "imap( pop3(") && *rf_skip_login(word->end + 1) == ')')
        end = rf_skip_login(word->end + 1);
    else if (rf_after(word->start, "sudo"))
        end = sudo_user_end(word->end);
    if (end)
        rf_take_login(scan, rf_skip_back(scan, end, RF_DOTTED, MAX_LOGIN_BYTES), end);
    if (rf_after(word->start, "uid=") && rf_is(word->end[1], RF_DIGIT)) { /* uid=1000(ann) */
        const char *open = rf_skip(word->end + 1, RF_DIGIT, 10);
        if (*open == '(')
            rf_take_login(scan, open + 1, rf_skip_login(open + 1));
    }
}

void rf_find_console_login(struct rf_scan *scan, const struct rf_term *word)
{
    if (!rf_all(word->start, word->end, RF_UPPER) || *word->end != ' ')
        return;
    const char *from = rf_skip_back(scan, word->start, RF_VISIBLE | RF_BLANK, MAX_LOGIN_BYTES);
    const char *start = word->end + 1 + (word->end[1] == '\'');
    if (rf_is(*start, RF_LOWER) && memmem(from, word->start - from, "LOGIN ", strlen("LOGIN ")))
        rf_take_login(scan, start, rf_skip_login(start));
}

void rf_find_domain_login(struct rf_scan *scan, const char *sign)
{
    const char *domain = rf_skip_back(scan, sign, RF_UPPER | RF_DIGIT | RF_DASH, 16);
    const char *start = sign + 1 + (sign[1] == '\\'), *end = rf_skip_login(start);
    bool may_be_escape =
        start == sign + 1 && rf_is_one_of(*start, "nrt") && rf_traits_of(start + 1, end);
    if (sign - domain >= 3 && rf_is(*domain, RF_UPPER) &&
        rf_is_one_of(rf_behind(scan, domain, 1), " \t\n'(=[") &&
        rf_all(start, start + 3, RF_LOWER | RF_DOT) && *end != '\\' && !may_be_escape)
        rf_take_login(scan, start, end);
}

void rf_find_listed_login(struct rf_scan *scan)
{
    const char *start = scan->start, *end = rf_skip(start, RF_DOTTED, MAX_LOGIN_BYTES),
               *id = rf_after(end, ":x:");
    if (id && rf_is(*id, RF_DIGIT)) {
        if (rf_skip(id, RF_DIGIT, 10) - id >= 4) /* people's numbers start at 1000 */
            rf_take_login(scan, start, end);
    } else if (rf_is(*start, RF_LOWER) && rf_is(*end, RF_BLANK) && rf_shape_process(end)) {
        rf_take_login(scan, start, end);
    } else if (end - start >= 10 && rf_is_one_of(*start, "-dl") &&
               rf_after_listed(start + 1, "rw r-")) {
        const char *links = rf_skip_blanks(rf_skip(end, RF_SYMBOL, 1));
        const char *owner = rf_skip_blanks(rf_skip(links, RF_DIGIT, 6)),
                   *owner_end = rf_skip_login(owner);
        const char *group = rf_skip_blanks(owner_end);
        if (rf_is(*links, RF_DIGIT) && rf_take_login(scan, owner, owner_end) &&
            strncmp(owner, group, owner_end - owner) == 0)
            rf_take_login(scan, group, rf_skip_login(group));
    }
}

void rf_find_access_log_login(struct rf_scan *scan, const char *at)
{
    const char *start = rf_after(at, " - "), *end = start ? rf_skip_login(start) : NULL;
    if (end && rf_after(end, " [") && rf_is(end[2], RF_DIGIT))
        rf_take_login(scan, start, end);
}
