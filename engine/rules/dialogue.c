#include "engine/rules/dialogue.h"

#include "engine/rules/login.h"
#include "engine/rules/lookalike.h"

enum {
    MAX_ACL_RULES = 32,
    MAX_TAG_BYTES = 8,
    MAX_RESPONSE_BYTES = 4096,
};

struct token {
    const char *start, *end; /* within any quotes; the same if there is no token */
};

static struct token token_after(const char *end)
{
    end += *end == '"';
    if (*end != ' ')
        return (struct token){end, end};
    const char *start = end + 1 + (end[1] == '"');
    end = rf_skip(start, RF_VISIBLE, RF_MAX_VALUE_BYTES);
    return (struct token){start, end - (end > start && end[-1] == '"')};
}

static bool is_last(const struct rf_scan *scan, struct token token)
{
    return rf_skip_blanks(token.end + (*token.end == '"')) == scan->end;
}

/* Whether it is a word of a message, or the name of a mechanism. */
static bool is_remark(struct token token)
{
    return token.start == token.end || rf_is_placeholder(token.start, token.end) ||
           rf_traits_of(token.start, token.end) & RF_TRAIT_COMMON ||
           rf_is_inflected(token.start, token.end) ||
           rf_is_listed(token.start, token.end,
                        "tls ssl plain gssapi ntlm cram-md5 digest-md5 xoauth2 external");
}

static void hide(struct rf_scan *scan, struct token token)
{
    rf_hide(scan, token.start, token.end, RF_CLASS_SECRET);
}

/* The last one or two words of the line are a password, or a login and its password. */
static void take_credentials(struct rf_scan *scan, const char *at, bool needs_login)
{
    struct token first = token_after(at), second = token_after(first.end);
    if (is_last(scan, first)) {
        if (!needs_login && !is_remark(first))
            hide(scan, first);
    } else if (is_last(scan, second) && !is_remark(second) &&
               rf_skip_login(first.start) == first.end &&
               (!is_remark(first) || rf_is_listed(first.start, first.end, "default"))) {
        rf_take_login(scan, first.start, first.end);
        hide(scan, second);
    }
}

/* user ann on >password ~keys +commands */
static void read_acl(struct rf_scan *scan, const struct rf_term *word)
{
    struct token login = token_after(word->end), rule = token_after(login.end);
    if (rf_is_listed(word->start, word->end, "user") &&
        !(rf_is_listed(rule.start, rule.end, "on off") && !rf_is(*word->start, RF_UPPER)))
        return;
    for (int count = 0; count < MAX_ACL_RULES && rule.end > rule.start;
         count++, rule = token_after(rule.end)) {
        bool is_hash = rf_is_one_of(*rule.start, "#!") && rule.end - rule.start == 65;
        if (is_hash || (rf_is_one_of(*rule.start, "><") && rule.end - rule.start > 1 &&
                        !rf_is_placeholder(rule.start + 1, rule.end) && rule.end[-1] != '>')) {
            rf_take_login(scan, login.start, login.end);
            hide(scan, (struct token){rule.start + 1, rule.end});
        } else if (rf_is(*rule.start, RF_ALNUM) &&
                   !rf_after_listed(rule.start, "on off all reset no sanitize skip")) {
            return;
        }
    }
}

/* SASL's first response holds the login and the password. */
static bool take_response(struct rf_scan *scan, const char *at)
{
    struct token mechanism = token_after(at), response = token_after(mechanism.end);
    if (!rf_is_listed(mechanism.start, mechanism.end, "plain login xoauth2"))
        return false;
    response.end = rf_skip(response.start, RF_ALNUM | RF_BASE64_SIGN, MAX_RESPONSE_BYTES);
    if (response.end - response.start >= 8 &&
        rf_count(response.start + 1, response.end, RF_UPPER) &&
        rf_count(response.start, response.end, RF_LOWER))
        rf_claim(scan, response.start, response.end, RF_CLASS_SECRET);
    return true;
}

/* Whether a client is shown to say what starts at `at`. */
static bool is_sent(const struct rf_scan *scan, const char *at)
{
    char before = rf_behind(scan, at, 1);
    return before == '"' || (before == ' ' && rf_follows(scan, at - 1, "> c: command: client:"));
}

/* IMAP numbers its commands: "a1 LOGIN ann x". */
static bool follows_tag(const struct rf_scan *scan, const char *at)
{
    if (rf_behind(scan, at, 1) != ' ')
        return false;
    const char *tag = rf_skip_back(scan, at - 1, RF_ALNUM, MAX_TAG_BYTES);
    return rf_is(*tag, RF_LETTER) && rf_is(at[-2], RF_DIGIT) &&
           rf_is_one_of(rf_behind(scan, tag, 1), " \n");
}

void rf_read_dialogue(struct rf_scan *scan, const struct rf_term *word)
{
    const char *start = word->start, *end = word->end;
    if (!rf_is_one_of(*end, " \"") || scan->wrapped)
        return;
    bool is_upper = rf_all(start, end, RF_UPPER);
    if (rf_is_listed(start, end, "user setuser")) {
        read_acl(scan, word);
    } else if (rf_is_listed(start, end, "auth authenticate")) {
        bool is_typed =
            rf_behind(scan, start, 2) == '>' && rf_is(rf_behind(scan, start, 3), RF_DIGIT);
        if (!take_response(scan, end) &&
            (is_typed || (is_upper && (start == scan->start || is_sent(scan, start)))))
            take_credentials(scan, end, false);
    } else if (is_upper && rf_is_listed(start, end, "pass")) {
        struct token password = token_after(end);
        if (is_sent(scan, start) && is_last(scan, password) && !is_remark(password))
            hide(scan, password);
    } else if (is_upper && rf_is_listed(start, end, "login") && follows_tag(scan, start)) {
        take_credentials(scan, end, true);
    }
}
