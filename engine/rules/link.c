#include "engine/rules/link.h"

#include "engine/rules/login.h"
#include "engine/rules/lookalike.h"
#include "engine/rules/shapes.h"

enum {
    MAX_AUTHORITY_BYTES = 512,
    MAX_PASSWORD_BYTES = 64,
    MAX_HEADING_BYTES = 80,
};

static const char *skip_link(const char *at)
{
    const char *end = at;
    while (rf_is(*end, RF_UNQUOTED) && !rf_is_one_of(*end, "<>)]|\\") && !rf_is_wide(*end))
        end++;
    while (end > at && rf_is_one_of(end[-1], ".,;:!?"))
        end--;
    return end;
}

bool rf_find_data_source(struct rf_scan *scan, const char *sign)
{
    char joiner = rf_after(sign, "@tcp(") || rf_after(sign, "@unix(") ? ':' : '/';
    const char *password = sign;
    while (sign - password < MAX_PASSWORD_BYTES &&
           rf_is(rf_behind(scan, password, 1), RF_UNQUOTED) && password[-1] != joiner)
        password--;
    if (rf_behind(scan, password, 1) != joiner)
        return false;
    const char *login = rf_skip_back(scan, password - 1, RF_DOTTED, MAX_PASSWORD_BYTES);
    if (joiner == '/' && !rf_follows(scan, login - (login > scan->start),
                                     "thin oci sqlplus expdp impdp rman userid"))
        return false;
    rf_take_login(scan, login, password - 1);
    if (!rf_is_placeholder(password, sign))
        rf_hide(scan, password, sign, RF_CLASS_SECRET);
    const char *host_end = rf_skip(sign + 1, RF_DOTTED, MAX_AUTHORITY_BYTES);
    if (rf_is_one_of(*host_end, ":/("))
        rf_spare(scan, sign, host_end);
    return true;
}

/* On any site, /~ann and /@ann are a person's pages. */
static void find_own_page(struct rf_scan *scan, const char *colon)
{
    const char *path = rf_skip(colon + 3, RF_DOTTED, MAX_AUTHORITY_BYTES);
    if (*path != '/' || !rf_is_one_of(path[1], "~@") || !rf_is(path[2], RF_LETTER) ||
        !rf_follows(scan, colon, "http https"))
        return;
    const char *end = rf_skip_login(path + 2);
    if (*end != '/' || !rf_is(end[1], RF_ALNUM))
        rf_claim(scan, rf_skip_back(scan, colon, RF_LETTER, 5), end + (*end == '/'), RF_CLASS_URL);
}

/* Whether what follows an @ is surely a host, so that a later @ cannot end the password. */
static bool is_sure_host(const char *start, const char *end)
{
    const char *name_end = rf_skip(start, RF_DOTTED, end - start);
    return *start == '[' || rf_is_listed(start, name_end, "localhost") ||
           (*name_end == ':'
                ? name_end + 1 < end && rf_all(name_end + 1, end, RF_DIGIT)
                : name_end == end && end - start > 4 && rf_count(start + 1, end - 2, RF_DOT));
}

/* The @ that ends the credentials of the URL whose "://" is at `colon`, or NULL. People leave any
 * sign unescaped in a password, so a path may look like the rest of one. */
static const char *credentials_end(const struct rf_scan *scan, const char *colon)
{
    const char *start = colon + 3, *sign = NULL, *split = NULL;
    bool in_path = false;
    for (const char *at = start; at - start < MAX_AUTHORITY_BYTES && rf_is(*at, RF_VISIBLE); at++) {
        if (rf_is(*at, RF_QUOTE) &&
            !(split && !sign && rf_is(at[1], RF_ALNUM) && !rf_all(split + 1, at, RF_DIGIT)))
            break;
        if (rf_is_one_of(*at, "/?#,") && !in_path) {
            /* A port is all digits, but a database's name holds no @. */
            bool may_be_port =
                split && !sign && rf_all(split + 1, at, RF_DIGIT) &&
                !rf_follows(
                    scan, colon,
                    "postgres postgresql mysql mariadb mongodb +srv redis rediss amqp amqps mssql");
            if (!split || may_be_port || *start == '[' || at[-1] == ':' ||
                (sign && (split > sign || is_sure_host(sign + 1, at))))
                break;
            in_path = sign || rf_all(split + 1, at, RF_DIGIT);
        }
        if (in_path && (rf_is_one_of(*at, "=,;") || rf_after(at, "/@")))
            break;
        if (*at == ':' && !split)
            split = at;
        if (*at == '@') {
            sign = at;
            in_path = false;
        }
    }
    return sign;
}

void rf_read_url(struct rf_scan *scan, const char *colon)
{
    find_own_page(scan, colon);
    const char *start = colon + 3,
               *sign = scan->resume > colon ? NULL : credentials_end(scan, colon);
    if (!sign)
        return;
    const char *split = memchr(start, ':', sign - start);
    const char *login_end = split ? split : sign;
    if (login_end - start >= 20 && rf_looks_random(start, login_end))
        rf_hide(scan, start, login_end, RF_CLASS_SECRET);
    else if (!rf_is_listed(start, login_end,
                           "oauth2 x-access-token x-token-auth token gitlab-ci-token __token__"))
        rf_take_login(scan, start, login_end);
    if (split && !rf_is_placeholder(split + 1, sign) &&
        !rf_is_listed(split + 1, sign, "password pass passwd"))
        rf_hide(scan, split + 1, sign, RF_CLASS_SECRET);
    rf_spare(scan, sign, rf_skip(sign + 1, RF_DOTTED, MAX_AUTHORITY_BYTES));
    rf_pass_over(scan, sign + 1);
}

void rf_find_token_in_path(struct rf_scan *scan, const struct rf_term *word)
{
    const char *start = word->end + 1, *end = rf_skip(start, RF_SLUG, MAX_AUTHORITY_BYTES);
    if (end - start >= 20 && rf_looks_random(start, end) &&
        rf_ends_with_listed(
            word->start, word->end,
            "password reset token invite invitation magic verify confirm activate") &&
        rf_behind(scan, rf_skip_back(scan, word->start, RF_SLUG, 32), 1) == '/' && *end != '.')
        rf_hide(scan, start, end, RF_CLASS_SECRET);
}

static const char *link_start(const struct rf_scan *scan, const char *site)
{
    const char *start = rf_skip_back(scan, site, RF_DOTTED, 64);
    return rf_follows(scan, start, "://") ? rf_skip_back(scan, start - 3, RF_LETTER, 5) : start;
}

static bool is_profile(const struct rf_scan *scan, const char *site)
{
    if (rf_shape_profile_path(site))
        return true;
    /* On these sites a path of one part is a profile, and a longer one a project or a post. */
    const char *name = rf_shape_social_site(site);
    if (!name || rf_follows(scan, site, "gist. api. docs. help. developer. developers."))
        return false;
    const char *end = rf_skip_login(name);
    return end > name && !rf_ends_with_listed(name, end, ".php .html") &&
           !(*end == '/' && rf_is(end[1], RF_UNQUOTED) && !rf_is_one_of(end[1], "?.,)>")) &&
           !(rf_traits_of(name, end) & (RF_TRAIT_COMMON | RF_TRAIT_SYSTEM));
}

void rf_find_site_link(struct rf_scan *scan, const struct rf_term *word)
{
    if (*word->end != '.' || rf_is(rf_behind(scan, word->start, 1), RF_SLUG))
        return;
    const char *hook = rf_shape_hook_path(word->start);
    const char *name = rf_shape_social_site(word->start);
    if (hook && rf_is(*hook, RF_ALNUM))
        rf_claim(scan, hook, skip_link(hook), RF_CLASS_SECRET);
    else if (is_profile(scan, word->start))
        rf_claim(scan, link_start(scan, word->start), skip_link(word->start), RF_CLASS_URL);
    else if (name &&
             (rf_after(word->start, "github.") ? rf_follows(scan, word->start, "gist.")
                                               : rf_after_listed(word->start, "twitter. x.") &&
                                                     rf_after(rf_skip_login(name), "/status/")))
        rf_take_login(scan, name, rf_skip_login(name));
}

/* Whether the end of the text has a word such as "Ltd", "Company" or "Project". */
static bool names_organisation(const char *start, const char *end)
{
    for (const char *at = end - start > MAX_HEADING_BYTES ? end - MAX_HEADING_BYTES : start;
         at < end;) {
        const char *word_end = rf_skip(at, RF_LETTER, end - at);
        if (rf_is(*at, RF_UPPER) && rf_traits_of(at, word_end) & RF_TRAIT_ORGANISATION)
            return true;
        at = word_end + 1;
    }
    return false;
}

void rf_take_labelled_page(struct rf_scan *scan, const struct rf_label *label)
{
    const char *start = label->value, *after_at = rf_after(start, "at ");
    start = after_at ? after_at : start;
    const char *host_end = rf_skip(start, RF_DOTTED, 64);
    bool is_host = label->syntax > RF_SYNTAX_PROSE && host_end > start &&
                   rf_count(start, host_end - 1, RF_DOT) &&
                   !rf_is_expression(scan, label, host_end) && *host_end != '@';
    if (!is_host && !rf_after_listed(start, "http:// https:// www."))
        return;
    /* A form's "Website" means the person's, unless it points into a site or follows a firm. */
    const char *site = rf_after(host_end, "://"),
               *path = site ? rf_skip(site, RF_DOTTED, 64) : host_end;
    if (label->weak && (names_organisation(scan->start, start) ||
                        names_organisation(scan->above.start, scan->above.end)))
        rf_spare(scan, start, path);
    else if (!label->weak || (!label->spoken && !label->qualified && !scan->in_comment &&
                              !(*path == '/' && rf_is(path[1], RF_ALNUM))))
        rf_claim(scan, start, skip_link(start), RF_CLASS_URL);
}
