/* Reading a policy file: what is refused, what paths match, and what enters the identities. */
#include "engine/policy/policy.h"
#include "tests/support/redaction.h"
#include "tests/support/test.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define V "version: 1\n"

static void assert_refused(const char *text, size_t line, const char *cause)
{
    struct rf_policy *policy;
    struct rf_problem problem = {0};
    int error = rf_policy_create((const uint8_t *)text, strlen(text), &policy, &problem);
    if (error != -EINVAL || problem.line != line || !strstr(problem.cause, cause) ||
        strstr(problem.cause, "sesame"))
        fail_msg("%.200s\ngave %d, line %zu: %s", text, error, problem.line, problem.cause);
}

static void mistakes_name_their_line_and_cause(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        size_t line;
        const char *cause;
    } mistakes[] = {
        {"", 1, "'version: 1' is missing"},
        {"keep: EMAIL\n", 1, "'version: 1' is missing"},
        {"\nversion: 2\n", 2, "version '2'"},
        {"version = 1\n", 1, "expected 'key: value'"},
        {V "\n# note\nkepe: [EMAIL]\n", 4, "unknown key 'kepe'"},
        {V "kepe:\n", 2, "unknown key 'kepe'"},
        {V "keep:\r\n  - EMAIL\r\n  - NAME\r\n", 4, "unknown class 'NAME'"},
        {V "keep: BINARY\n", 2, "unknown class 'BINARY'"},
        {V "keep: EMAIL\nkeep: PHONE\n", 3, "given twice"},
        {V "keep: EMAIL\nhide: email\n", 3, "EMAIL is both kept and hidden"},
        {V "keep: {EMAIL: yes}\n", 2, "not keys"},
        {V "style: blur\n", 2, "unknown style 'blur'"},
        {V "style: [mask, label]\n", 2, "only one style"},
        {V "allow: [Sesame]\ndeny: [sesame]\n", 3, "both allowed and denied"},
        {V "deny:\n  sesame\n  open\n", 3, "one line"},
        {V "deny: sesame, open\n", 2, "[brackets]"},
        {V "deny:\n  - #sesame\n", 3, "empty value"},
        {V "deny: [' ']\n", 2, "blank"},
        {V "deny:\n  - !sesame\n", 3, "quotes"},
        {V "deny:\n  - &sesame open\n", 3, "quotes"},
        {V "deny: [\"a\\0sesame\"]\n", 2, "NUL"},
        {V "deny:\n\t- sesame\n", 3, "indent with spaces"},
        {V "deny:\n  - s\xe9same\n", 3, "UTF-8"},
        {V "deny:\n  THING:\n", 3, "unknown class 'THING'"},
        {V "deny: [[[[sesame]]]]\n", 2, "nested"},
        {V "patterns: [sesame]\n", 2, "under a class"},
        {V "patterns:\n  CARD: 'sesame('\n", 3, "missing closing parenthesis"},
        {V "patterns:\n  CARD: \"\\bsesame\"\n", 3, "single quotes"},
        {V "patterns:\n  CARD: 'sesame\\C'\n", 3, "bad pattern"},
        {V "paths: [sesame]\n", 2, "under hide"},
        {V "paths:\n  show: [sesame]\n", 3, "unknown action 'show'"},
        {V "paths:\n  hide:\n    - *.pem\n", 4, "quotes"},
        {V "paths:\n  hide:\n    - *sesame\n", 4, "quotes"},
        {V "paths:\n  hide: '*.{pem,key}'\n", 3, "{a,b}"},
        {V "paths:\n  hide: 'keys\\sesame'\n", 3, "not \\"},
        {V "paths:\n  hide: ../sesame\n", 3, "'..'"},
        {V "paths:\n  hide: '!sesame'\n", 3, "cannot start"},
        {V "paths:\n  hide: /\n", 3, "names nothing"},
        {V "---\ndeny: sesame\n", 2, "one document"},
    };
    for (size_t i = 0; i < COUNT(mistakes); i++)
        assert_refused(mistakes[i].text, mistakes[i].line, mistakes[i].cause);
}

static void assert_too_many(const char *head, const char *item, size_t count, size_t line)
{
    struct rf_buffer text = {0};
    rf_buffer_append_text(&text, head);
    while (count--)
        rf_buffer_append_text(&text, item);
    rf_buffer_append(&text, "", 1);
    assert_refused((const char *)text.bytes, line, "more than");
    rf_buffer_fini(&text);
}

static void limits_are_stated(void **state)
{
    (void)state;
    assert_too_many(V "patterns:\n CARD:\n", " - a\n", 300, 4 + RF_POLICY_MAX_PATTERNS);
    assert_too_many(V "paths:\n hide:\n", " - a\n", 1100, 4 + RF_POLICY_MAX_GLOBS);
    assert_too_many(V "deny: ", "a ", 129, 2);
}

static enum rf_action decide(const char *paths, const char *path, bool loose)
{
    char text[256];
    snprintf(text, sizeof text, V "paths: {%s}", paths);
    struct rf_policy *policy = rf_rig_policy(text);
    enum rf_action action = loose ? rf_policy_decide_loose(policy, path)
                                  : rf_policy_decide(policy, path, path[strlen(path) - 1] == '/');
    rf_policy_destroy(policy);
    return action;
}

static void globs_match_as_documented(void **state)
{
    (void)state;
    static const struct {
        const char *glob, *matches[4], *others[4];
    } globs[] = {
        {"*.pem", {"a.pem", "x/y/.b.pem", "A.PEM", "a.pem/inner"}, {"a.pem.txt", "pem"}},
        {".git", {".git", ".git/", "a/.git/HEAD"}, {".gitignore", "a.git"}},
        {"keys/", {"keys/", "keys/a", "x/keys/a"}, {"keys", "x/keys"}},
        {"/keys", {"keys", "keys/a"}, {"x/keys"}},
        {"./keys", {"keys"}, {"x/keys"}},
        {"a/*.log", {"a/x.log"}, {"a/b/x.log", "b/a/x.log", "a/"}},
        {"a/**", {"a/x", "a/b/c"}, {"a/", "b/a/x"}},
        {"**/a/b", {"a/b", "a/a/b", "x/y/a/b/c"}, {"a/x/b", "b"}},
        {"a/**/b/**/c", {"a/b/c", "a/b/b/x/c", "a/x/b/y/c"}, {"a/c/b", "a/b"}},
        {"log.[0-9]?", {"log.1a"}, {"log.1", "log.aa"}},
        {"\\*\\{", {"*{"}, {"a{"}},
    };
    for (size_t g = 0; g < COUNT(globs); g++) {
        char paths[64];
        snprintf(paths, sizeof paths, "hide: '%s'", globs[g].glob);
        for (size_t i = 0; i < 4; i++) {
            const char *match = globs[g].matches[i], *other = globs[g].others[i];
            if (match && decide(paths, match, false) != RF_ACTION_HIDE)
                fail_msg("%s misses %s", globs[g].glob, match);
            if (other && decide(paths, other, false) != RF_ACTION_REDACT)
                fail_msg("%s takes %s", globs[g].glob, other);
        }
    }
}

static void the_most_hidden_action_wins(void **state)
{
    (void)state;
    const char *paths = "pass: [pub/, '*.png', /top], redact: '*.csv', hide: /old/*.png";
    assert_int_equal(decide(paths, "pub/a.txt", false), RF_ACTION_PASS);
    assert_int_equal(decide(paths, "PUB/a.txt", false), RF_ACTION_REDACT);
    assert_int_equal(decide(paths, "pub/a.CSV", false), RF_ACTION_REDACT);
    assert_int_equal(decide(paths, "old/a.png", false), RF_ACTION_HIDE);
    assert_int_equal(decide(paths, "src/old/a.png", false), RF_ACTION_PASS);
    assert_int_equal(decide(paths, "src/old/a.png", true), RF_ACTION_HIDE);
    assert_int_equal(decide(paths, "top", true), RF_ACTION_PASS);
    assert_int_equal(decide(paths, "src/top", true), RF_ACTION_REDACT);
}

struct identities {
    struct rf_hash model, view;
};

static struct identities identify(const char *text, enum rf_style style, uint8_t key)
{
    struct rf_rig rig;
    struct rf_policy *policy = text ? rf_rig_policy(text) : NULL;
    rf_rig_init(&rig, RF_RIG_SILENT, style, NULL);
    rf_rig_configure(&rig, (struct rf_engine_config){
                               .policy = policy, .style = style, .pseudonym_key = {{key}}});
    struct identities made = {*rf_engine_model_identity(rig.engine),
                              *rf_engine_view_identity(rig.engine)};
    rf_rig_fini(&rig);
    rf_policy_destroy(policy);
    return made;
}

static void assert_same_identities(const char *a, const char *b)
{
    struct identities first = identify(a, RF_STYLE_MASK, 0), second = identify(b, RF_STYLE_MASK, 1);
    assert_memory_equal(&first, &second, sizeof first);
}

static void spelling_does_not_change_the_identities(void **state)
{
    (void)state;
    assert_same_identities(NULL, V "hide: EMAIL\nallow:\ndeny: []\nstyle: label\n");
    assert_same_identities(
        V "keep: [URL, EMAIL]\nallow: [Ann Lee, Zoë]\ndeny: [x]\n"
          "patterns: {CARD: [a, b]}\npaths: {hide: [a, /b], pass: c}\n",
        "\xef\xbb\xbf# Ours\r\n---\r\nPaths:\r\n  - Pass: c\r\n"
        "  - hide: [./b, '**/a']\r\n\r\nPATTERNS:\r\n  card: [b, a, b] # twice\r\n"
        "deny: {secret: X}\r\nallow:\r\n- ZOË\r\n- 'ann  lee'\r\n"
        "keep: [email, Url]\r\nversion: '1'");
    assert_same_identities(V "keep: all\nhide: [PERSON, EMAIL, PHONE, ADDRESS, CARD, SECRET]\n", V
                           "keep: [ACCOUNT_NUM, GOV_ID, DATE_OF_BIRTH, IP_ADDRESS, USERNAME, URL]");
}

static void meaning_changes_the_view_and_kept_classes_the_model(void **state)
{
    (void)state;
    static const char *const texts[] = {
        V,
        V "allow: a",
        V "allow: a b",
        V "allow: [a, b]",
        V "deny: a",
        V "deny: {PERSON: a}",
        V "patterns: {PERSON: a}",
        V "patterns: {PERSON: A}",
        V "patterns: {CARD: a}",
        V "paths: {hide: a}",
        V "paths: {hide: a/}",
        V "paths: {hide: /a}",
        V "paths: {pass: a}",
        V "keep: URL",
        V "keep: EMAIL",
    };
    struct identities all[COUNT(texts) + 2];
    for (size_t i = 0; i < COUNT(all); i++) {
        const char *text = i < COUNT(texts) ? texts[i] : V;
        all[i] = identify(text, i < COUNT(texts) ? RF_STYLE_LABEL : RF_STYLE_PSEUDONYM, i);
        for (size_t earlier = 0; earlier < i; earlier++)
            assert_memory_not_equal(&all[i].view, &all[earlier].view, RF_HASH_BYTES);
        assert_int_equal(memcmp(&all[i].model, &all[0].model, RF_HASH_BYTES) != 0,
                         strstr(text, "keep") != NULL);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_name_their_line_and_cause),
        cmocka_unit_test(limits_are_stated),
        cmocka_unit_test(globs_match_as_documented),
        cmocka_unit_test(the_most_hidden_action_wins),
        cmocka_unit_test(spelling_does_not_change_the_identities),
        cmocka_unit_test(meaning_changes_the_view_and_kept_classes_the_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
