#include "engine/rules/token.h"

#include "engine/rules/login.h"
#include "engine/rules/lookalike.h"
#include "engine/rules/shapes.h"

enum {
    FEWEST_BODY_BYTES = 32,
    FEWEST_MEMBER_BYTES = 22, /* 128 bits */
};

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
