#include "engine/rules/record.h"

#include "engine/rules/login.h"
#include "engine/rules/lookalike.h"
#include "engine/rules/shapes.h"

enum {
    CRYPT_BYTES = 13,
    MD5_DIGITS = 32,
    MAX_REALM_BYTES = 48,
};

/* login:hash, with the old crypt(3) hash that names no scheme, or login:id:LM:NT::: from Windows.
 */
static void find_hash_record(struct rf_scan *scan, const char *colon)
{
    const char *start = colon + 1, *end = start;
    while (end - start <= CRYPT_BYTES && (rf_is(*end, RF_ALNUM | RF_DOT) || *end == '/'))
        end++;
    if (*end == ':' && rf_all(start, end, RF_DIGIT) && rf_skip(end + 1, RF_HEX, 33) == end + 33 &&
        end[33] == ':' && rf_after(rf_skip(end + 34, RF_HEX, 32), ":::")) {
        start = end + 1;
        end = rf_skip(end + 34, RF_HEX, 32);
    } else if (end - start != CRYPT_BYTES || (end < scan->end && *end != ':') ||
               !rf_looks_random(start, end) || rf_count(start, end, RF_UPPER) < 2 ||
               rf_count(start, end, RF_LOWER) < 2 || rf_term_at(scan->start).field) {
        return;
    }
    rf_take_login(scan, scan->start, colon);
    rf_hide(scan, start, end, RF_CLASS_SECRET);
}

/* .pgpass: host:port:database:login:password */
static void find_database_record(struct rf_scan *scan)
{
    const char *starts[5] = {scan->start};
    for (size_t i = 1; i < 5; i++) {
        const char *at = starts[i - 1],
                   *end = *at == '*'
                              ? at + 1
                              : rf_skip(at, i == 2 ? RF_DIGIT : RF_DOTTED, RF_MAX_VALUE_BYTES);
        if (*end != ':' || end == at || (i == 2 && *at != '*' && end - at < 4) ||
            (i > 2 && rf_is(*at, RF_DIGIT)))
            return;
        starts[i] = end + 1;
    }
    const char *end = rf_skip(starts[4], RF_VISIBLE, RF_MAX_VALUE_BYTES);
    if (rf_skip_blanks(end) != scan->end || rf_is_placeholder(starts[4], end) ||
        rf_all(starts[2], starts[4] - 1, RF_HEX | RF_SYMBOL))
        return;
    rf_take_login(scan, starts[3], starts[4] - 1);
    rf_hide(scan, starts[4], end, RF_CLASS_SECRET);
}

/* .htdigest: login:realm:hash */
static void find_digest_record(struct rf_scan *scan, const char *colon)
{
    const char *realm_end = rf_skip(colon + 1, RF_DOTTED | RF_BLANK, MAX_REALM_BYTES);
    if (rf_is(colon[1], RF_LETTER) && *realm_end == ':' &&
        scan->end - realm_end == MD5_DIGITS + 1 && rf_all(realm_end + 1, scan->end, RF_HEX) &&
        !scan->keyed && !rf_follows(scan, realm_end, "md5 hash sum id key etag")) {
        rf_take_login(scan, scan->start, colon);
        rf_hide(scan, realm_end + 1, scan->end, RF_CLASS_SECRET);
    }
}

/* cookies.txt: domain, subdomains, path, secure, expiry, name and value, with tabs between. */
static void find_cookie_record(struct rf_scan *scan, const char *tab)
{
    const char *at = rf_after_listed(tab, "\ttrue\t/ \tfalse\t/");
    for (int field = 0; at && field < 4; field++) {
        at = rf_skip(at, RF_VISIBLE, RF_MAX_VALUE_BYTES);
        at = *at == '\t' ? at + 1 : NULL;
    }
    if (at && at < scan->end)
        rf_hide(scan, at, scan->end, RF_CLASS_SECRET);
}

/* chap-secrets: login * password * */
static void find_dial_in_record(struct rf_scan *scan, const char *login_end)
{
    const char *server = rf_skip_blanks(login_end);
    if (*server != '*' || !rf_is(server[1], RF_BLANK))
        return;
    const char *start = rf_skip_blanks(server + 1),
               *end = rf_skip(start, RF_VISIBLE, RF_MAX_VALUE_BYTES), *rest = rf_skip_blanks(end);
    if (*rest == '*' && rest + 1 == scan->end && end - start >= 4 && *scan->start != '#' &&
        rf_count(start, end, RF_LETTER) && rf_count(start, end, RF_DIGIT | RF_QUOTE)) {
        rf_take_login(scan, scan->start, login_end);
        rf_hide(scan, start, end, RF_CLASS_SECRET);
    }
}

/* PgBouncer's userlist.txt: "login" "password". Other files pair words too, so either the login is
 * a database's own, or the password is no word or quantity. */
static void find_pooler_record(struct rf_scan *scan, const char *pair_middle)
{
    const char *login = scan->start + 1, *login_end = pair_middle - 1,
               *start = rf_skip_blanks(pair_middle) + 1;
    if (*login_end != '"' || start[-1] != '"' || !rf_is(*login, RF_LOWER))
        return;
    const char *end = rf_skip(start, RF_UNQUOTED, RF_MAX_VALUE_BYTES);
    if (*end != '"' || rf_skip_blanks(end + 1) != scan->end || end - start < 6 ||
        rf_is_placeholder(start, end) || rf_is_path(start, end))
        return;
    bool is_mixed = rf_count(start, end, RF_LETTER) > 2 && rf_count(start, end, RF_DIGIT) &&
                    !rf_term_at(login).field;
    if (is_mixed || rf_is_listed(login, login_end, "postgres pgbouncer admin root")) {
        rf_take_login(scan, login, login_end);
        rf_hide(scan, start, end, RF_CLASS_SECRET);
    }
}

/* ipsec.secrets: login : EAP "password" */
static void find_tunnel_record(struct rf_scan *scan, const char *login_end)
{
    const char *method = rf_after(login_end, " : "),
               *start = method ? rf_skip(method, RF_UPPER, 6) : NULL;
    if (start && rf_is_listed(method, start, "eap xauth ntlm") && rf_after(start, " \"") &&
        scan->end - start > 3 && scan->end[-1] == '"') {
        rf_take_login(scan, scan->start, login_end);
        rf_hide(scan, start + 2, scan->end - 1, RF_CLASS_SECRET);
    }
}

/* Postfix's sasl_passwd: [host]:port login:password */
static void find_relay_record(struct rf_scan *scan)
{
    const char *host_end = rf_skip(scan->start + 1, RF_DOTTED, RF_MAX_VALUE_BYTES);
    if (*host_end != ']' || !rf_count(scan->start, host_end, RF_DOT) ||
        (host_end[1] != ':' && !rf_follows(scan, host_end, ".com .org .net")))
        return;
    const char *login = rf_skip_blanks(rf_skip(host_end, RF_VISIBLE, MAX_REALM_BYTES));
    const char *end = rf_skip(login, RF_VISIBLE, RF_MAX_VALUE_BYTES),
               *colon = memchr(login, ':', end - login);
    if (!colon || end != scan->end || !rf_is(*login, RF_LETTER) || end - colon <= 4 ||
        colon[1] == '/' || rf_all(colon + 1, end, RF_DIGIT) || rf_is_placeholder(colon + 1, end))
        return;
    if (rf_skip_login(login) == colon)
        rf_take_login(scan, login, colon);
    rf_hide(scan, colon + 1, end, RF_CLASS_SECRET);
}

/* HL7's patient segment. Its separators stay. */
static void find_patient_record(struct rf_scan *scan)
{
    static const uint8_t kinds[] = {
        [2] = RF_CLASS_GOV_ID,  [3] = RF_CLASS_GOV_ID,       [4] = RF_CLASS_GOV_ID,
        [5] = RF_CLASS_PERSON,  [6] = RF_CLASS_PERSON,       [7] = RF_CLASS_DATE_OF_BIRTH,
        [9] = RF_CLASS_PERSON,  [11] = RF_CLASS_ADDRESS,     [13] = RF_CLASS_PHONE,
        [14] = RF_CLASS_PHONE,  [18] = RF_CLASS_ACCOUNT_NUM, [19] = RF_CLASS_GOV_ID,
        [20] = RF_CLASS_GOV_ID,
    };
    size_t field = 0;
    for (const char *at = scan->start, *end; at < scan->end && field < sizeof kinds; at = end + 1) {
        for (end = at; end < scan->end && !rf_is_one_of(*end, "|^~");)
            end++;
        if (kinds[field] && end > at)
            rf_hide(scan, at, end, kinds[field]);
        field += *end == '|';
    }
}

void rf_find_record(struct rf_scan *scan)
{
    const char *start = scan->start,
               *end = rf_skip(start + (*start == '#'), RF_DOTTED | RF_QUOTE, RF_MAX_VALUE_BYTES);
    if (*end == ':' || *start == '*')
        find_database_record(scan);
    if (*end == ':' && rf_is(*start, RF_LETTER)) {
        find_hash_record(scan, end);
        find_digest_record(scan, end);
    } else if (*end == '|' && rf_after_listed(start, "pid|| pid|1|")) {
        find_patient_record(scan);
    } else if (rf_is(*end, RF_BLANK) && end > start) {
        if (*end == '\t')
            find_cookie_record(scan, end);
        if (*start == '"')
            find_pooler_record(scan, end);
        find_dial_in_record(scan, end);
        find_tunnel_record(scan, end);
    } else if (*start == '[') {
        find_relay_record(scan);
    } else if (!scan->keyed && !scan->wrapped && rf_shape_lone_key(start) == scan->end &&
               rf_looks_random(start, scan->end) &&
               rf_count(start, scan->end, RF_LETTER) > rf_count(start, scan->end, RF_HEX)) {
        rf_claim(scan, start, scan->end, RF_CLASS_SECRET);
    }
}
