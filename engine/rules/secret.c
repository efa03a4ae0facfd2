#include "engine/rules/secret.h"

#include "engine/rules/harmless.h"
#include "engine/rules/login.h"
#include "engine/rules/shapes.h"

#include <string.h>

enum {
    FEWEST_SEED_WORDS = 12,
    MOST_SEED_WORDS = 24,
    FEWEST_BODY_BYTES = 32,
    FEWEST_MEMBER_BYTES = 22, /* 128 bits */
};

static const char *judged_end(const char *start, const char *end)
{
    return end - start > RF_MAX_VALUE_BYTES ? start + RF_MAX_VALUE_BYTES : end;
}

bool rf_is_placeholder(const char *start, const char *end)
{
    if (start >= end)
        return true;
    char last = end[-1];
    end = judged_end(start, end);
    if (rf_after_listed(start,
                        "${ $( {{ %( %s %{ #{ <% your_ your- my_password enc[ vault: op:// arn:") ||
        rf_ends_with_listed(start, end, "_here -here ... xxxxxx ****") ||
        (*start == '<' && last == '>') ||
        (*start == '{' && last == '}' && rf_all(start + 1, end - 1, RF_DOTTED) &&
         !rf_looks_random(start, end)) ||
        (*start == '%' && (last == '%' || end - start == 2)))
        return true;
    if (*start == '$' && rf_all(start + 1, end, RF_IDENTIFIER) &&
        (!rf_count(start, end, RF_LOWER) || !rf_count(start, end, RF_DIGIT)))
        return true;
    while (start < end && rf_is(*start, RF_SYMBOL | RF_QUOTE))
        start++;
    while (end > start && rf_is(end[-1], RF_SYMBOL | RF_QUOTE))
        end--;
    return start + strspn(start, "xX") >= end || rf_traits_of(start, end) & RF_TRAIT_PLACEHOLDER;
}

bool rf_is_inflected(const char *start, const char *end)
{
    return end - start > 5 && rf_all(start, end, RF_LOWER | RF_DASH) &&
           rf_ends_with_listed(start, end, "ed ing ally tly ely tion tions ment able ible ive ous");
}

/* Whether a word of the text names a field up to `last`. */
static bool names_a_field(const char *at, const char *end, enum rf_field last)
{
    while (at < end) {
        struct rf_term word = rf_term_at(at);
        if (word.field && word.field <= last && word.end - at > 1)
            return true;
        at = word.end > at ? word.end : at + 1;
    }
    return false;
}

bool rf_is_expression(const struct rf_scan *scan, const struct rf_label *label, const char *end)
{
    const char *start = label->value;
    if (label->syntax == RF_SYNTAX_DELIMITED || label->in_query)
        return false;
    const char *name =
        start + (rf_is_one_of(*start, "&*!(") || (*start == '$' && label->like_code));
    const char *name_end = rf_skip(name, RF_IDENTIFIER | RF_DOT, RF_MAX_VALUE_BYTES);
    if (rf_is_one_of(*start, "[{(") && (label->like_code || rf_is(start[1], RF_QUOTE)))
        return true;
    if (!rf_is(*name, RF_LETTER | RF_UNDERSCORE)) /* a constant of an enumeration is one too */
        return label->like_code && rf_is(*name, RF_DIGIT) && rf_is_one_of(*name_end, ",;*");
    bool is_wordy = rf_count(name, name_end, RF_DIGIT) == 0;
    if ((rf_is_one_of(*name_end, label->like_code ? "([<" : "([") &&
         (is_wordy || label->like_code) && !rf_after(name_end, "(uid")) ||
        rf_after_listed(name_end, "-> ::") ||
        rf_after_listed(name, "self. this. args. os. config. settings. options. process.env"))
        return true;
    if (name_end < end || label->environment)
        return false;
    if (rf_looks_random(name, name_end))
        return false;
    /* People make passwords of the words that programmers name them with: mySecretPassword. */
    bool is_password = label->field <= RF_FIELD_TOKEN;
    bool is_named = is_wordy && names_a_field(name, name_end, RF_FIELD_COUNT);
    bool is_qualified = rf_count(name, name_end, RF_DOT) || !rf_count(name, name_end, RF_LOWER);
    if (label->like_code) { /* the lines of settings files end with the value */
        const char *rest = rf_skip_blanks(end);
        bool is_indented = rf_is(*scan->start, RF_BLANK);
        return !label->leads_line || (rest < scan->end && (is_indented || *rest != '#')) ||
               (is_wordy && is_indented &&
                (!is_password || label->weak || is_named || name_end - name < 6 ||
                 rf_count(name, name_end, RF_DOT | RF_UNDERSCORE))) ||
               (is_named &&
                (!is_password || is_qualified || rf_count(name, name_end, RF_UNDERSCORE)));
    }
    bool is_argument = rf_is_one_of(*name_end, ",)") || (*name_end == ';' && start[-1] == ' ') ||
                       rf_after_listed(name_end + (*name_end == ' '), "= | { }");
    return is_named && (is_argument || is_qualified ||
                        (!is_password && rf_count(name, name_end, RF_UNDERSCORE | RF_UPPER)));
}

bool rf_begins_sentence(const struct rf_label *label, const char *end)
{
    if (!rf_is(label->value[-1], RF_BLANK) || !rf_all(label->value, end, RF_LETTER) || *end != ' ')
        return false;
    const char *next_end =
        rf_skip(end + 1, rf_is(*label->value, RF_LOWER) ? RF_LETTER : RF_LOWER, 24);
    return rf_is_inflected(label->value, end) ||
           (next_end > end + 1 && !rf_is_one_of(*next_end, "=:_") &&
            rf_term_at(end + 1).field != RF_FIELD_PASSWORD &&
            !(rf_traits_of(end + 1, next_end) & RF_TRAIT_AFTER_LOGIN) &&
            !rf_is_listed(end + 1, next_end, "and"));
}

/* Whether the sign at `at` parts this value from the next pair or ends the text around it. */
static bool ends_value(const char *at, const struct rf_label *label)
{
    if (rf_is(*at, RF_QUOTE))
        return label->in_query || !rf_is(at[1], RF_ALNUM);
    if (*at == '&' && label->in_query)
        return true;
    if (rf_is_one_of(*at, "&;,|") || (*at == '?' && label->field == RF_FIELD_KEY))
        return rf_is(at[1], RF_QUOTE) ||
               (rf_is(at[1], RF_LETTER) && *rf_skip(at + 1, RF_DOTTED | RF_BLANK, 32) == '=');
    return (*at == '<' && at[1] == '/') ||
           (*at == '\\' && (at[1] == '"' || rf_after(at, "\\r\\n"))) ||
           (rf_is_wide(*at) && at > label->value && !rf_is(at[-1], RF_FOREIGN));
}

/* The end of an unquoted value, or `limit` if it goes on that far. */
static const char *skip_value(const struct rf_label *label, const char *at, const char *limit)
{
    int depth = 0;
    for (; at < limit && rf_is(*at, RF_VISIBLE) && (rf_is(*at, RF_ALNUM) || !ends_value(at, label));
         at++)
        depth += rf_is_one_of(*at, "([{<") - rf_is_one_of(*at, ")]}>");
    if (at == limit && limit < label->limit)
        return at;
    const char *stops = label->syntax < RF_SYNTAX_ASSIGNED ? ".,;:?"
                        : label->environment               ? ";"
                                                           : ",;";
    at -= at > label->value && at[-1] == '.' && *at == ' ';
    while (at > label->value &&
           (rf_is_one_of(at[-1], stops) || (rf_is_one_of(at[-1], ")]}>") && depth++ < 0)))
        at--;
    return at;
}

static bool is_path(const char *start, const char *end)
{
    return (rf_after_listed(start, "/ ./ ../ ~/") && !rf_looks_random(start, end)) ||
           rf_after_listed(start, "http:// https:// file:") ||
           rf_ends_with_listed(start, end, ".pem .key .json .txt .crt .yaml .yml .py .c .h");
}

/* Whether the text mixes its characters as passwords do and words do not. */
static bool is_mixed(const char *start, const char *end)
{
    size_t signs =
        rf_count(start, end, RF_SYMBOL) - rf_count(start, end, RF_DOT | RF_DASH | RF_UNDERSCORE);
    return rf_count(start, end, RF_LETTER | RF_FOREIGN) && !rf_is_one_of(*start, "([<-") &&
           (rf_count(start, end, RF_DIGIT) ||
            (signs && !rf_is_one_of(end[-1], "!)") && !memchr(start, '/', end - start) &&
             !memchr(start, '=', end - start)));
}

/* Whether several words make a prompt or a message, and not a passphrase. */
static bool is_message(const char *start, const char *end)
{
    size_t words = 0, common = 0, fillers = 0;
    for (const char *at = start; at < end; words++) {
        const char *word_end = rf_skip(at, RF_VISIBLE, end - at);
        uint32_t traits = rf_traits_of(at, word_end);
        fillers += (traits & RF_TRAIT_FILLER) != 0;
        common += traits & (RF_TRAIT_COMMON | RF_TRAIT_FILLER) || rf_is_inflected(at, word_end);
        at = word_end < end ? rf_skip_blanks(word_end + 1) : end;
    }
    return words > 1 &&
           (common == words || (fillers && 2 * common >= words) || rf_is_one_of(end[-1], ": ") ||
            (common && end[-1] == '.') ||
            (!rf_count(start, end, RF_DIGIT) && names_a_field(start, end, RF_FIELD_TOKEN) &&
             (common || rf_is(*start, RF_UPPER))));
}

static bool is_password(const struct rf_scan *scan, const struct rf_label *label, const char *end)
{
    const char *start = label->value;
    bool is_common =
        rf_traits_of(start, end) & RF_TRAIT_COMMON || rf_ends_with_listed(start, end, "n't");
    if (label->spoken && start[-1] == '`' && rf_after(label->head.start, "identified"))
        return false; /* a manual's sentence; SQL has other quotes */
    if (label->syntax == RF_SYNTAX_DELIMITED)
        return !is_message(start, end) &&
               !(label->weak &&
                 (is_common || end - start < 4 || (label->spoken && !is_mixed(start, end))));
    /* In a settings file, DB_PASSWORD=amazing is no remark about the password. */
    bool is_setting = label->leads_line && label->qualified && !label->weak &&
                      end == label->limit && !(rf_term_at(start).signs & RF_SIGN_OUTCOME) &&
                      !rf_is_listed(start, end, "encrypted unchanged generated inherited");
    if (label->syntax == RF_SYNTAX_ASSIGNED)
        return !is_common && !rf_is_one_of(end[-1], ":") && !rf_is_expression(scan, label, end) &&
               end - start >= (label->weak ? 4 : 3) && !rf_begins_sentence(label, end) &&
               (is_setting || !rf_is_inflected(start, end));
    bool is_constant = !rf_count(start, end, RF_LOWER) && rf_count(start, end, RF_UNDERSCORE);
    if (is_constant || *start == '\\' || rf_shape_time(start) ||
        (memchr(start, '@', end - start) && rf_ends_with_listed(start, end, ".com .org .net")) ||
        rf_after_listed(start, "sha md5 utf base64 pkcs rfc"))
        return false;
    if (label->syntax == RF_SYNTAX_PROSE && rf_all(start, end, RF_DIGIT))
        return !label->weak && end - start >= (rf_after(label->head.start, "passcode") ? 4 : 6);
    if (label->syntax == RF_SYNTAX_PROSE)
        return end - start >= 6 && !label->weak && is_mixed(start, end) &&
               rf_count(start, end, RF_DIGIT) && !memchr(start, '=', end - start);
    bool ends_clause = !rf_is(*end, RF_BLANK) || !rf_is(end[1], RF_LETTER);
    return end - start >= 4 &&
           (is_mixed(start, end) || rf_all(start, end, RF_DIGIT) ||
            (!label->weak && !is_common && !rf_is_inflected(start, end) &&
             rf_is(*start, RF_LETTER) &&
             (label->owned ||
              (ends_clause && start - label->head.end <= 5 && !rf_follows(scan, start - 1, "to")) ||
              rf_count(start, end, RF_DASH) >= 2)));
}

/* Token{a64f992, [Credential(user=x), android.os.Binder@2bd79ce */
static bool describes_object(const char *start, const char *end)
{
    const char *name = start + (*start == '['),
               *name_end = rf_skip(name, RF_LETTER | RF_DOT, end - name);
    return name_end - name >= 5 && name_end < end &&
           (rf_is_one_of(*name_end, "{([") ||
            (*name_end == '@' && rf_count(name, name_end, RF_DOT)));
}

static bool is_token(const struct rf_scan *scan, const struct rf_label *label, const char *end)
{
    const char *start = label->value;
    size_t size = end - start;
    if ((rf_after(start, "0x") && size < 32) || rf_shape_time(start))
        return false;
    if (rf_count(start, end, RF_BLANK | RF_FOREIGN)) /* a passphrase, or any bytes at random */
        return !label->spoken && label->syntax == RF_SYNTAX_DELIMITED && size >= 8 &&
               !is_message(start, end) && !describes_object(start, end) &&
               (rf_is_listed(label->head.start, label->head.end, "secret") ||
                (rf_looks_random(start, end) && rf_count(start, end, RF_SYMBOL) > 1));
    bool is_random = rf_looks_random(start, end), has_digits = rf_count(start, end, RF_DIGIT);
    if (label->spoken)
        return size >= (label->syntax == RF_SYNTAX_PROSE ? 16 : 8) &&
               (is_random || (has_digits && size >= 12 && rf_all(start, end, RF_ALNUM))) &&
               rf_all(start, end, RF_DOTTED | RF_BASE64_SIGN);
    if (rf_is_expression(scan, label, end) || describes_object(start, end))
        return false;
    bool is_plain_token =
        rf_is_listed(label->head.start, label->head.end, "token secrets credentials credential") &&
        !label->environment && !label->in_query;
    if (is_plain_token && !label->qualified)
        return size >= 6 &&
               (is_random || (has_digits && rf_count(start, end, RF_LETTER)) || size >= 24);
    return size >= 6 && (has_digits || is_random || size >= 16 ||
                         (!is_plain_token && is_password(scan, label, end)));
}

/* AUTH=ann:x and REDIS_AUTH=x1, but not the name of a method or a server. */
static bool is_auth_setting(const struct rf_label *label, const char *end)
{
    const char *start = label->value, *colon = memchr(start, ':', end - start);
    if (!label->environment || !rf_is_listed(label->head.start, label->head.end, "auth") ||
        end - start < 6 ||
        rf_after_listed(start, "oauth xoauth auth0 saml ntlm sha cram digest scram krb x509"))
        return false;
    return colon ? !rf_all(colon + 1, end, RF_DIGIT) && !memchr(start, '/', end - start)
                 : is_mixed(start, end);
}

/* Under a vague key, only a value that can be little else. */
static bool is_key(const struct rf_scan *scan, const struct rf_label *label, const char *end)
{
    const char *start = label->value;
    if (is_auth_setting(label, end))
        return true;
    bool is_vaguest =
        rf_is_listed(label->head.start, label->head.end, "key code") && !label->in_query;
    if (label->syntax < RF_SYNTAX_STATED ||
        end - start < (label->environment && label->qualified ? 10 : 16) ||
        (rf_shape_uuid(start) && !label->environment && !label->in_query) ||
        rf_after(start, "0x") || !rf_looks_random(start, end) || rf_is_expression(scan, label, end))
        return false;
    if (!is_vaguest || label->environment || label->owned ||
        (!label->apart &&
         rf_follows(scan, label->head.start - (label->head.start > scan->start), "the your")))
        return rf_all(start, end, RF_VISIBLE) && !memchr(start, ':', end - start);
    return rf_all(start, end, RF_ALNUM | RF_BASE64_SIGN) && rf_count(start, end, RF_DIGIT) &&
           rf_count(start, end, RF_UPPER) && rf_count(start, end, RF_LOWER);
}

/* A passphrase takes the rest of its line, or of its part of a connection string. */
static const char *skip_phrase(const struct rf_scan *scan, const struct rf_label *label,
                               const char *end)
{
    if (label->weak || label->syntax != RF_SYNTAX_ASSIGNED || *end != ' ')
        return end;
    bool in_connection_string = !label->apart && rf_behind(scan, label->head.start, 1) == ';';
    const char *rest = end;
    while (rest - end < RF_MAX_VALUE_BYTES &&
           (in_connection_string
                ? rf_is(*rest, RF_UNQUOTED | RF_BLANK) && !rf_is_one_of(*rest, ";=")
                : rf_is(*rest, RF_ALNUM | RF_BLANK | RF_FOREIGN)))
        rest++;
    if (in_connection_string ? *rest != ';' : !label->leads_line || rest != label->limit)
        return end;
    rest = rf_skip_back(scan, rest, RF_BLANK, rest - end);
    return is_message(label->value, rest) ? end : rest;
}

/* Past <your password>, ${NAME}, {{ name }} or a reference such as "!secret name"; or NULL. */
static const char *skip_template(const char *at, const char *limit)
{
    const char *name = rf_after_listed(at, "!secret !ref !env !sub @microsoft.keyvault");
    if (name && !rf_is(*name, RF_ALNUM))
        return rf_skip(name + (*name == ' '), RF_SLUG, limit - at);
    const char *type_end = rf_skip(at + 1, RF_LETTER, limit - at - 1); /* {string | Buffer} */
    if (*at == '{' && rf_after(type_end, " | "))
        return type_end;
    name = rf_after_listed(at, "< ${{ ${ {{");
    const char *end =
        name ? rf_skip(name, RF_LETTER | RF_BLANK | RF_DOT | RF_DASH | RF_UNDERSCORE, limit - at)
             : NULL;
    return end && end > name && *end == (*at == '<' ? '>' : '}') && !rf_is(end[1], RF_ALNUM)
               ? end + 1
               : NULL;
}

/* A wallet's seed: a dozen or more plain words. */
static bool take_seed(struct rf_scan *scan, const struct rf_label *label)
{
    const char *end = label->value;
    size_t words = 0;
    for (const char *at = end; words < MOST_SEED_WORDS && at < label->limit;
         words++, at = end + 1) {
        const char *word_end = rf_skip(at, RF_LOWER, 9);
        if ((words && *end != ' ') || word_end - at < 3 || word_end - at > 8)
            break;
        end = word_end;
    }
    if (words >= FEWEST_SEED_WORDS)
        rf_claim(scan, label->value, end, RF_CLASS_SECRET);
    return words >= FEWEST_SEED_WORDS;
}

static void take_value(struct rf_scan *scan, const struct rf_label *label)
{
    if (label->syntax > RF_SYNTAX_PROSE && take_seed(scan, label))
        return;
    const char *start = label->value, *limit = judged_end(start, label->limit);
    bool is_delimited = label->syntax == RF_SYNTAX_DELIMITED;
    const char *end = is_delimited ? limit : skip_value(label, start, limit);
    const char *template_end = skip_template(start, limit);
    if (template_end) {
        rf_spare(scan, start, template_end);
        return;
    }
    if (rf_is_placeholder(start, end) || rf_after(start, "-----begin") ||
        (is_path(start, end) &&
         (label->field != RF_FIELD_PASSWORD || label->weak || !is_mixed(start, end))))
        return;
    if (label->field == RF_FIELD_PASSWORD)
        end = skip_phrase(scan, label, end);
    if (label->field == RF_FIELD_PASSWORD ? !is_password(scan, label, end)
        : label->field == RF_FIELD_KEY    ? !is_key(scan, label, end)
                                          : !is_token(scan, label, end))
        return;
    if (end == limit)
        end = is_delimited ? label->limit : skip_value(label, end, label->limit);
    rf_claim(scan, start, end, RF_CLASS_SECRET);
    if (!is_delimited && !label->environment && !label->leads_line)
        rf_spare_next_key(scan, end);
}

static void take_authorization(struct rf_scan *scan, const struct rf_label *label)
{
    struct rf_label credential = *label;
    const char *scheme_end = rf_skip(label->value, RF_SLUG, 24);
    credential.field = RF_FIELD_TOKEN;
    if (*scheme_end == ' ' && scheme_end < label->limit && label->syntax >= RF_SYNTAX_ASSIGNED) {
        bool is_known =
            rf_is_listed(label->value, scheme_end,
                         "basic bearer token negotiate ntlm apikey api-key bot key ssws");
        credential.value = rf_skip_blanks(scheme_end);
        credential.syntax = is_known ? RF_SYNTAX_ASSIGNED : RF_SYNTAX_PROSE;
        credential.like_code = false;
        if (rf_is_listed(label->value, scheme_end, "digest oauth hawk")) {
            rf_claim(scan, credential.value, label->limit, RF_CLASS_SECRET);
            return;
        }
    }
    const char *end = rf_skip(credential.value, RF_VISIBLE, RF_MAX_VALUE_BYTES);
    if (rf_count(credential.value, end, RF_DIGIT | RF_UPPER | RF_SYMBOL) > 1 ||
        (credential.value > label->value && end >= label->limit))
        take_value(scan, &credential);
}

/* Hides each cookie's value, and keeps its name and attributes. */
static void take_cookies(struct rf_scan *scan, const struct rf_label *label)
{
    const char *at = label->value;
    while (at < label->limit) {
        const char *name_end = rf_skip(at, RF_DOTTED, RF_MAX_VALUE_BYTES);
        bool is_attribute = rf_is_listed(at, name_end,
                                         "path domain expires max-age samesite secure httponly "
                                         "priority version lang locale theme");
        if (name_end == at || (*name_end != '=' && !is_attribute) ||
            (*name_end == '=' && name_end[1] == '='))
            break;
        const char *start =
            name_end + (*name_end == '=') + (name_end[0] == '=' && name_end[1] == '"');
        const char *end = start;
        bool is_date = rf_after(at, "expires=");
        while (end < label->limit && !rf_is_one_of(*end, ";\\") &&
               (rf_is(*end, RF_UNQUOTED) || (is_date && *end == ' ' && end - start < 28)))
            end++;
        if (!is_attribute && end - start >= 3 && !rf_is_placeholder(start, end))
            rf_hide(scan, start, end, RF_CLASS_SECRET);
        else if (rf_after(at, "domain=") && rf_is(end[-1], RF_DIGIT))
            rf_hide(scan, start, end, RF_CLASS_IP_ADDRESS);
        rf_pass_over(scan, end);
        end += *end == '"' && end[1] == ';';
        if (*end != ';')
            return;
        at = rf_skip_blanks(end + 1);
    }
    if (at == label->value) {
        struct rf_label whole = *label;
        whole.field = RF_FIELD_KEY;
        take_value(scan, &whole);
    }
}

void rf_take_labelled_secret(struct rf_scan *scan, const struct rf_label *label)
{
    if (label->field == RF_FIELD_AUTHORIZATION)
        take_authorization(scan, label);
    else if (label->field != RF_FIELD_COOKIE)
        take_value(scan, label);
    else if (label->syntax >= RF_SYNTAX_ASSIGNED)
        take_cookies(scan, label);
}

/* Whether what follows a provider's prefix was generated, and is not words. */
static bool is_token_body(const char *body, const char *end)
{
    if (end - body < 16 || rf_is_placeholder(body, end))
        return false;
    if (rf_looks_random(body, end))
        return true;
    for (const char *part = body; part < end; part = rf_skip(part, RF_ALNUM, end - part) + 1)
        if (rf_skip(part, RF_ALNUM, 12) == part + 12)
            return rf_count(body, end, RF_DIGIT | RF_UPPER) && !rf_is(body[-1], RF_ALNUM);
    return false;
}

/* Past a prefix that no list knows, if a body follows that is too long and mixed for an id. */
static const char *after_unknown_prefix(const struct rf_scan *scan, const char *at)
{
    const char *joint = rf_skip(at, RF_LOWER, 10), *body = joint + 1;
    if (joint - at < 2 || !rf_is(*joint, RF_DOT | RF_DASH | RF_UNDERSCORE) ||
        !rf_is_one_of(rf_behind(scan, at, 1), " \t\n\"'`=(") || rf_called_serial(scan))
        return NULL;
    const char *end = rf_skip(body, RF_SLUG, RF_MAX_VALUE_BYTES);
    size_t size = end - body;
    return size >= FEWEST_BODY_BYTES && !rf_is(*end, RF_BASE64_SIGN) &&
                   4 * rf_count(body, end, RF_UPPER) >= size &&
                   4 * rf_count(body, end, RF_LOWER) >= size && rf_count(body, end, RF_DIGIT) > 1 &&
                   10 * rf_count(body, end, RF_SYMBOL) < size && rf_looks_random(body, end)
               ? body
               : NULL;
}

bool rf_find_shaped_token(struct rf_scan *scan, const char *at)
{
    const char *end = rf_shape_token(at);
    if (!end || rf_is(*end, RF_ALNUM) || rf_is_one_of(rf_behind(scan, at, 1), "-_"))
        return false;
    rf_claim(scan, at, end, RF_CLASS_SECRET);
    return true;
}

bool rf_find_token(struct rf_scan *scan, const char *at)
{
    const char *body = rf_shape_token_prefix(at);
    if (!body)
        body = after_unknown_prefix(scan, at);
    if (!body)
        return false;
    const char *end = rf_skip(body, RF_DOTTED, RF_MAX_VALUE_BYTES);
    bool is_key_id =
        *at == 'A' && body - at == 4 && rf_skip(body, RF_UPPER | RF_DIGIT, 17) == body + 16;
    if (!is_key_id && !is_token_body(body, end))
        return false;
    bool is_mere_json =
        rf_after(at, "eyj") && end - body < RF_MAX_VALUE_BYTES && !rf_count(body, end - 1, RF_DOT);
    if (is_mere_json)
        return false;
    for (end = rf_skip(end, RF_DOTTED, SIZE_MAX); *end == '='; end++)
        continue;
    rf_claim(scan, at, end - (end[-1] == '.'), RF_CLASS_SECRET);
    return true;
}

bool rf_find_password_hash(struct rf_scan *scan, const char *at)
{
    const char *body = rf_shape_password_hash(at), *end = body;
    if (*at == '*' && rf_skip(at + 1, RF_HEX, 41) == at + 41 && !rf_count(at, at + 41, RF_LOWER))
        end = body = at + 1; /* MySQL's */
    if (!body)
        return false;
    while (rf_is(*end, RF_DOTTED | RF_BASE64_SIGN) || *end == '$' ||
           (*end == ',' && rf_is(end[1], RF_LOWER) && end[2] == '=') ||
           (*end == ':' && *at != '$' && rf_is(end[1], RF_ALNUM)))
        end++;
    if (end - body < 16)
        return false;
    rf_claim(scan, at, end, RF_CLASS_SECRET);
    if (rf_behind(scan, at, 1) == ':' && rf_skip_back(scan, at - 1, RF_DOTTED, 32) == scan->start &&
        !scan->previous.field)
        rf_take_login(scan, scan->start, at - 1); /* a line of shadow or htpasswd */
    return true;
}

bool rf_is_private_member(const char *key, const char *start, const char *end)
{
    const char *dot = strrchr(key, '.'), *name = dot ? dot + 1 : key;
    return end - start >= FEWEST_MEMBER_BYTES &&
           rf_is_listed(name, name + strlen(name), "d p q dp dq qi k") &&
           rf_all(start, end, RF_SLUG) && rf_count(start, end, RF_UPPER) > 2 &&
           rf_count(start, end, RF_LOWER) > 2 && rf_looks_random(start, end);
}

void rf_take_armoured(struct rf_scan *scan, const char *at)
{
    const char *end = at = rf_skip_blanks(at);
    while (end < scan->end && !rf_after(end, "-----") &&
           (rf_is(*end, RF_DOTTED | RF_BASE64_SIGN | RF_BLANK) || rf_is_one_of(*end, "\\:,")))
        end++;
    scan->in_armour = end == scan->end;
    if (rf_count(at, end, RF_ALNUM) >= 4)
        rf_claim(scan, at, end, RF_CLASS_SECRET);
}

bool rf_find_private_key(struct rf_scan *scan, const char *at)
{
    const char *title = rf_after(at, "-----begin ");
    if (!title)
        return false;
    const char *title_end = rf_skip(title, RF_ALNUM | RF_BLANK, 48),
               *body = rf_after(title_end, "-----");
    if (!body || !memmem(title, title_end - title, "PRIVATE KEY", strlen("PRIVATE KEY")))
        return false;
    rf_pass_over(scan, body);
    rf_take_armoured(scan, body);
    return true;
}
