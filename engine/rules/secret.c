#include "engine/rules/secret.h"

#include "engine/rules/harmless.h"
#include "engine/rules/label_key.h"
#include "engine/rules/lookalike.h"
#include "engine/rules/shapes.h"

enum {
    FEWEST_SEED_WORDS = 12,
    MOST_SEED_WORDS = 24,
};

/* Whether the sign at `at` parts this value from the next pair or ends the text around it. */
static bool ends_value(const char *at, const struct rf_label *label)
{
    if (rf_is(*at, RF_QUOTE))
        return label->in_query || !rf_is(at[1], RF_ALNUM);
    if (*at == '&' && label->in_query)
        return true;
    if (rf_is_one_of(*at, "&;,|") || (*at == '?' && label->field == RF_FIELD_KEY))
        return rf_is(at[1], RF_QUOTE) ||
               (rf_is(at[1], RF_LETTER) &&
                *rf_skip_aside(rf_skip(at + 1, RF_DOTTED | RF_BLANK, 32)) == '=');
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

static bool is_password(const struct rf_scan *scan, const struct rf_label *label, const char *end)
{
    const char *start = label->value;
    bool is_common = rf_traits_of(start + (*start == '('), end) & RF_TRAIT_COMMON ||
                     rf_ends_with_listed(start, end, "n't");
    if (label->spoken && start[-1] == '`' && rf_after(label->head.start, "identified"))
        return false; /* a manual's sentence; SQL has other quotes */
    if (label->syntax == RF_SYNTAX_DELIMITED)
        return !rf_is_message(start, end) &&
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
        rf_after_listed(start, "sha md5 utf base64 pkcs rfc varchar nvarchar char("))
        return false;
    if (label->syntax == RF_SYNTAX_PROSE && rf_all(start, end, RF_DIGIT))
        return !label->weak && end - start >= (rf_after(label->head.start, "passcode") ? 4 : 6);
    if (label->syntax == RF_SYNTAX_PROSE)
        return end - start >= 6 && !label->weak && is_mixed(start, end) &&
               rf_count(start, end, RF_DIGIT) && !memchr(start, '=', end - start);
    bool is_captioned = label->leads_line && end == label->limit && start[-2] == ':' &&
                        !(rf_term_at(start).signs & RF_SIGN_OUTCOME) && *label->head.end == ' ' &&
                        rf_is_listed(label->head.end + 1, rf_skip(label->head.end + 1, RF_LOWER, 8),
                                     "for fur pour para voor");
    bool ends_clause = !rf_is(*end, RF_BLANK) || !rf_is(end[1], RF_LETTER);
    return end - start >= 4 &&
           (is_mixed(start, end) || rf_all(start, end, RF_DIGIT) ||
            (!label->weak && !is_common && !rf_is_inflected(start, end) &&
             rf_is(*start, RF_LETTER) &&
             (label->owned || is_captioned ||
              (ends_clause && start - label->head.end <= 5 && !rf_follows(scan, start - 1, "to")) ||
              rf_count(start, end, RF_DASH) >= 2)));
}

static bool is_token(const struct rf_scan *scan, const struct rf_label *label, const char *end)
{
    const char *start = label->value;
    size_t size = end - start;
    if ((rf_after(start, "0x") && size < 32) || rf_shape_time(start))
        return false;
    if (rf_count(start, end, RF_BLANK | RF_FOREIGN)) /* a passphrase, or any bytes at random */
        return !label->spoken && label->syntax == RF_SYNTAX_DELIMITED && size >= 8 &&
               !rf_is_message(start, end) && !rf_describes_object(start, end) &&
               (rf_is_listed(label->head.start, label->head.end, "secret") ||
                (rf_looks_random(start, end) && rf_count(start, end, RF_SYMBOL) > 1));
    bool is_random = rf_looks_random(start, end), has_digits = rf_count(start, end, RF_DIGIT);
    if (label->spoken)
        return size >= (label->syntax == RF_SYNTAX_PROSE ? 16 : 8) &&
               (is_random ||
                (has_digits && size >= 12 &&
                 (rf_all(start, end, RF_ALNUM) || rf_all(start, end, RF_DIGIT | RF_DASH)))) &&
               rf_all(start, end, RF_DOTTED | RF_BASE64_SIGN);
    if (rf_is_expression(scan, label, end) || rf_describes_object(start, end))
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

/* "Your code is 482019" */
static bool is_one_time_code(const struct rf_scan *scan, const struct rf_label *label,
                             const char *end)
{
    size_t digits = rf_count(label->value, end, RF_DIGIT);
    return digits >= 4 && digits <= 8 && rf_all(label->value, end, RF_DIGIT | RF_DASH) &&
           !label->apart && label->syntax > RF_SYNTAX_PROSE &&
           rf_is_listed(label->head.start, label->head.end, "code") &&
           rf_is_listed(scan->previous.start, scan->previous.end, "your ihr dein votre ton uw je");
}

/* Under a vague key, only a value that can be little else. */
static bool is_key(const struct rf_scan *scan, const struct rf_label *label, const char *end)
{
    const char *start = label->value;
    if (is_auth_setting(label, end) || is_one_time_code(scan, label, end))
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
    if (label->syntax == RF_SYNTAX_STATED && rf_follows(scan, label->head.end, "phrase")) {
        const char *stop = rf_skip(end, RF_LOWER | RF_BLANK, RF_MAX_VALUE_BYTES);
        return (*stop == '.' || stop == label->limit) && !rf_is_message(label->value, stop) ? stop
                                                                                            : end;
    }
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
    return rf_is_message(label->value, rest) ? end : rest;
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
    const char *start = label->value, *limit = rf_judged_end(start, label->limit);
    bool is_delimited = label->syntax == RF_SYNTAX_DELIMITED;
    const char *end = is_delimited ? limit : skip_value(label, start, limit);
    const char *template_end = rf_skip_template(start, limit);
    if (template_end) {
        rf_spare(scan, start, template_end);
        return;
    }
    if (rf_is_placeholder(start, end) || rf_after(start, "-----begin") ||
        (rf_is_path(start, end) &&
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

/* "Backup codes: 4821 9374, 1029 3847" */
static void take_codes(struct rf_scan *scan, const struct rf_label *label)
{
    const char *end = label->value;
    for (const char *at = end; at < label->limit && at - label->value < RF_MAX_VALUE_BYTES;) {
        const char *code_end = rf_skip(at, RF_ALNUM | RF_DASH, RF_MAX_VALUE_BYTES);
        if (code_end - at < 4 || !rf_count(at, code_end, RF_DIGIT) ||
            rf_is_one_of(*code_end, ":=") || rf_shape_time(at))
            break;
        end = code_end;
        at = rf_skip_blanks(end + (*end == ','));
    }
    if (rf_count(label->value, end, RF_BLANK))
        rf_claim(scan, label->value, end, RF_CLASS_SECRET);
    else
        take_value(scan, label);
}

void rf_take_labelled_secret(struct rf_scan *scan, const struct rf_label *label)
{
    if (label->field == RF_FIELD_AUTHORIZATION)
        take_authorization(scan, label);
    else if (label->field == RF_FIELD_TOKEN &&
             rf_after_listed(label->head.start, "backup recovery"))
        take_codes(scan, label);
    else if (label->field != RF_FIELD_COOKIE)
        take_value(scan, label);
    else if (label->syntax >= RF_SYNTAX_ASSIGNED)
        take_cookies(scan, label);
}
