#include "engine/rules/email.h"

#include "engine/rules/code.h"
#include "engine/rules/harmless.h"
#include "engine/rules/login.h"
#include "engine/rules/person.h"

enum {
    MAX_LOCAL_BYTES = 96,
    MAX_LABEL_BYTES = 64,
    MAX_LABELS = 8,
};

/* Past letters of any script that has spaces, and bytes of the classes. */
static const char *skip_label(const char *at, unsigned classes)
{
    const char *end = at;
    while (end - at < MAX_LABEL_BYTES && rf_is(*end, classes | RF_FOREIGN) && !rf_is_wide(*end))
        end = rf_is(*end, RF_FOREIGN) ? rf_next_character(end) : end + 1;
    return end;
}

static const char *local_part_start(const struct rf_scan *scan, const char *end)
{
    const char *at = end;
    while (end - at < MAX_LOCAL_BYTES) {
        char before = rf_behind(scan, at, 1), second = rf_behind(scan, at, 2);
        bool is_escape = second == '\\' && rf_is_one_of(before, "nrt") && at < end;
        bool is_ellipsis = before == '.' && second == '.';
        bool is_inner_sign = rf_is_one_of(before, "+%'") && rf_is(second, RF_ALNUM) && at < end;
        if (before == '=' && at < end) { /* bounces+ann=example.org@, but not email=ann@ */
            const char *tag = rf_skip_back(scan, at - 1, RF_DOTTED, MAX_LOCAL_BYTES);
            is_inner_sign =
                rf_behind(scan, tag, 1) == '+' && rf_is(rf_behind(scan, tag, 2), RF_ALNUM);
        }
        if (rf_is(before, RF_FOREIGN) && (uint8_t)second >= 0xc2 && !rf_is_wide(second))
            at -= 2;
        else if ((rf_is(before, RF_DOTTED) && !is_escape && !is_ellipsis) || is_inner_sign)
            at--;
        else
            break;
    }
    while (at < end && rf_is(*at, RF_DOT | RF_DASH))
        at++;
    return at;
}

/* The end of the last label that could be a top-level domain, or NULL. */
static const char *domain_end(const char *at, const char **top)
{
    const char *end = NULL;
    for (int index = 0; index < MAX_LABELS; index++) {
        const char *label_end = skip_label(at, RF_SLUG), *letters_end = skip_label(at, RF_LETTER);
        if (label_end == at)
            break;
        if (end && rf_is_extension(at, letters_end) &&
            (end - *top == 2 || rf_is_listed(*top, end, "com org net edu gov info example")))
            break; /* a file is named after the address */
        const char *lower_end = rf_skip(at, RF_LOWER, 4);
        if (index && (lower_end - at == 2 || rf_is_listed(at, lower_end, "com org net")) &&
            rf_is(*lower_end, RF_UPPER) && *label_end != '.')
            letters_end = lower_end; /* a word is glued to it */
        bool starts_sentence = end && rf_is(at[0], RF_UPPER) && rf_is(at[1], RF_LOWER) &&
                               rf_is(end[-1], RF_LOWER) && letters_end - at > 3;
        if (index && letters_end - at >= 2 && !rf_is(*letters_end, RF_DIGIT) && !starts_sentence) {
            *top = at;
            end = rf_after(at, "xn--") ? label_end : letters_end;
        }
        if (*label_end != '.' || (end == letters_end && *end == '_'))
            break;
        at = label_end + 1;
    }
    return end;
}

static bool is_algorithm(const char *local, const char *sign, const char *end)
{
    return rf_is_listed(sign + 1, end, "openssh.com libssh.org") &&
           rf_count(local, sign, RF_DIGIT | RF_DASH);
}

static void find_handle(struct rf_scan *scan, const char *sign)
{
    const char *start = sign + 1, *end = rf_skip(start, RF_DOTTED, 40);
    while (end > start && rf_is(end[-1], RF_DOT | RF_DASH))
        end--;
    char before = rf_behind(scan, sign, 1);
    if (!rf_is_one_of(before, " \t\n(:,.\"") || rf_is_one_of(*end, "({/=[@") ||
        !rf_is(*start, RF_LETTER | RF_UNDERSCORE))
        return;
    /* Decorators, annotations and documentation tags lead their line, or a comment's text. */
    const char *margin = rf_skip_back(scan, sign, RF_BLANK, 80);
    bool leads = margin == scan->start, is_alone = rf_skip_blanks(end) >= scan->end;
    if ((leads && (is_alone || margin < sign)) ||
        rf_is_one_of(rf_behind(scan, margin, 1), "*/#=<;{"))
        return;
    bool is_constant = !rf_count(start, end, RF_LOWER) && rf_count(start, end, RF_UNDERSCORE);
    if (is_constant || rf_follows(scan, margin, "--") || rf_after(end, " decorator") ||
        (scan->in_comment && !rf_follows(scan, margin, "thanks cc ask ping author todo( credit") &&
         !rf_follows(scan, margin - (margin > scan->start), "thanks cc author")))
        return;
    rf_take_login(scan, start, end);
}

/* Kerberos writes its realms in capitals: ann@CORP, ann/admin@CORP, host/db.example.org@CORP.ORG */
static bool find_principal(struct rf_scan *scan, const char *local, const char *sign,
                           bool has_domain)
{
    const char *end = rf_skip(sign + 1, RF_DOTTED, 2 * MAX_LABEL_BYTES);
    if (end - sign <= 3 || !rf_is(sign[1], RF_UPPER) || rf_count(sign, end, RF_LOWER))
        return false;
    const char *primary = rf_behind(scan, local, 1) == '/'
                              ? rf_skip_back(scan, local - 1, RF_DOTTED, MAX_LOCAL_BYTES)
                              : local;
    if (rf_behind(scan, primary, 1) == '/')
        return false;
    if (primary < local && rf_is_listed(primary, local - 1,
                                        "host krbtgt kadmin http cifs nfs ldap dns imap smtp "
                                        "postgres mssqlsvc hdfs yarn hive hbase kafka zookeeper")) {
        rf_spare(scan, primary, end);
        return true;
    }
    if (primary < local && rf_is_listed(local, sign, "admin root")) {
        rf_take_login(scan, primary, local - 1);
        return true;
    }
    /* Linkers and version control put their own words there. */
    return !has_domain && rf_is(*local, RF_LOWER) &&
           rf_all(sign + 1, end - (end[-1] == '.'), RF_UPPER | RF_DASH) && *end != '@' &&
           !rf_after_listed(sign + 1, "plt got tls tpoff page head latest base") &&
           rf_take_login(scan, local, sign);
}

/* A repository's owner may be a firm, unless it is git@host:users/ann/ or has ann.github.io. */
static void find_repository_owner(struct rf_scan *scan, const char *path)
{
    const char *start = rf_after_listed(path, ":users/ :~"), *end;
    if (start) {
        rf_take_login(scan, start, rf_skip_login(start));
    } else if (*path == ':' && *(end = rf_skip_login(path + 1)) == '/' &&
               rf_after(rf_skip(end + 1, RF_SLUG, MAX_LABEL_BYTES), ".github.io")) {
        rf_take_login(scan, path + 1, end);
    }
}

/* MySQL's 'ann'@'host', and its slow log's "ann[ann] @ host". */
static void find_database_account(struct rf_scan *scan, const char *sign)
{
    bool is_quoted = rf_is(sign[1], RF_QUOTE) && rf_behind(scan, sign, 1) == sign[1];
    if (!is_quoted && !(rf_behind(scan, sign, 2) == ']' && sign[1] == ' '))
        return;
    const char *end = sign - (is_quoted ? 1 : 2),
               *start = rf_skip_back(scan, end, RF_DOTTED, RF_MAX_LOGIN_BYTES);
    if (is_quoted ? rf_behind(scan, start, 1) == *end
                  : rf_behind(scan, start, 1) == '[' && start - scan->start > end - start &&
                        memcmp(start, start - 1 - (end - start), end - start) == 0)
        rf_take_login(scan, start, end);
}

void rf_read_at_sign(struct rf_scan *scan, const char *sign)
{
    const char *local = local_part_start(scan, sign), *top = NULL,
               *end = domain_end(sign + 1, &top);
    if (local == sign && end && rf_behind(scan, sign, 1) == '"') { /* "ann lee"@example.org */
        local = rf_skip_back(scan, sign - 1, RF_DOTTED | RF_BLANK, MAX_LOCAL_BYTES);
        local = rf_behind(scan, local, 1) == '"' ? local - 1 : sign;
    }
    if (local == sign) {
        find_database_account(scan, sign);
        if (!rf_spare_at_word(scan, sign))
            find_handle(scan, sign);
        return;
    }
    if (find_principal(scan, local, sign, end))
        return;
    const char *host_end = rf_skip(sign + 1, RF_DOTTED, 2 * MAX_LABEL_BYTES);
    bool is_shell = (*host_end == ':' && rf_is_one_of(host_end[1], "~/")) ||
                    rf_after(host_end, " ~") ||
                    (*host_end == ' ' &&
                     rf_after(rf_skip(host_end + 1, RF_DOTTED, MAX_LABEL_BYTES), " % ") && !end);
    if (rf_is_listed(local, sign, "git"))
        find_repository_owner(scan, host_end);
    if (!end || is_shell) {
        bool is_host =
            rf_is_listed(sign + 1, host_end, "localhost") ||
            (sign[1] == '[' && rf_is(sign[2], RF_DIGIT)) ||
            (rf_count(sign, host_end, RF_DOT) == 3 && !rf_count(sign, host_end, RF_LETTER));
        if ((is_shell || is_host) && rf_behind(scan, local, 1) != '$')
            rf_take_login(scan, local, sign);
        else if (rf_count(sign, host_end, RF_DIGIT) && rf_all(sign + 1, host_end, RF_HEX | RF_DOT))
            rf_spare(scan, local, host_end); /* a package's version, or an object's hash */
        return;
    }
    if (rf_is_extension(top, end) || is_algorithm(local, sign, end) ||
        rf_is_listed(local, sign, "git") || scan->cue.field == RF_FIELD_MESSAGE_ID) {
        rf_spare(scan, local, end);
        return;
    }
    rf_claim(scan, local, end, RF_CLASS_EMAIL);
    rf_find_name_before(scan, local);
}

/* Past a dot, as such or spelt out, or NULL. */
static const char *skip_dot(const char *at, bool *is_spelt)
{
    if (*at == '.')
        return at + 1;
    const char *open = at + (*at == ' ');
    bool is_bracketed = rf_is_one_of(*open, "[({<");
    const char *word = open + is_bracketed, *end = rf_skip(word, RF_LETTER, 6);
    end += end == word && is_bracketed && *end == '.';
    if (word == at || !rf_is_listed(word, end, ". dot punto punkt point ponto punt kropka") ||
        !rf_is_one_of(*end, is_bracketed ? "])}>" : " "))
        return NULL;
    *is_spelt = true;
    return end + 1 + (is_bracketed && end[1] == ' ');
}

static const char *spelt_local_start(const struct rf_scan *scan, const char *end)
{
    const char *start = local_part_start(scan, end);
    for (int parts = 0; parts < 3; parts++) {
        const char *dot = start;
        bool is_spelt = false;
        while (dot > scan->start && start - dot < 10 &&
               !(rf_is(dot[-1], RF_ALNUM) && skip_dot(dot, &is_spelt) == start && dot < start))
            dot--;
        if (dot == scan->start || start - dot == 10)
            break;
        start = local_part_start(scan, dot);
    }
    return start;
}

void rf_find_spelt_email(struct rf_scan *scan, const struct rf_term *word)
{
    char opener = rf_behind(scan, word->start, 1);
    bool is_bracketed = rf_is_one_of(opener, "[({<_-") && rf_is_one_of(*word->end, "])}>_-");
    if (!is_bracketed && (opener != ' ' || *word->end != ' '))
        return;
    const char *local_end = rf_skip_back(scan, word->start - 1, RF_BLANK, is_bracketed);
    const char *at = word->end + 1 + (is_bracketed && word->end[1] == ' '), *end = NULL;
    bool is_spelt = false;
    for (int index = 0; at && index < MAX_LABELS; index++) {
        const char *label_end = rf_skip(at, RF_ALNUM | RF_DASH, MAX_LABEL_BYTES);
        if (label_end == at)
            break;
        bool is_top =
            label_end - at == 2 ||
            rf_is_listed(at, label_end, "com org net edu gov info biz dev app name example");
        if (index && is_top && rf_all(at, label_end, RF_LETTER))
            end = label_end;
        at = skip_dot(label_end, &is_spelt);
    }
    if (!end || rf_is_one_of(*end, "/(_") ||
        rf_traits_of(word->end + 1, rf_skip(word->end + 1, RF_LETTER, 8)) & RF_TRAIT_FILLER)
        return;
    const char *local = spelt_local_start(scan, local_end);
    /* "Hosted at example.org" has the same form, so something else must show the intent. */
    bool is_evident =
        (is_bracketed && !rf_is_one_of(opener, "_-")) || is_spelt ||
        rf_is(*word->start, RF_UPPER | RF_SYMBOL) || rf_is_one_of(rf_behind(scan, local, 1), "<") ||
        rf_after_listed(word->end + 1, "gmail. yahoo. hotmail. outlook. protonmail. gmx.");
    if (local < local_end && is_evident)
        rf_claim(scan, local, end, RF_CLASS_EMAIL);
}
