/* The quick ways to read words agree with the plain ones. */
#include "engine/rules/lexicon.h"
#include "engine/rules/text.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

enum {
    ROUNDS = 20000
};

static void assert_is_term_there(struct rf_term term)
{
    struct rf_term expected = rf_term_at(term.start);
    assert_ptr_equal(term.end, expected.end);
    assert_int_equal(term.traits, expected.traits);
    assert_int_equal(term.signs, expected.signs);
    assert_int_equal(term.field, expected.field);
    assert_int_equal(term.program, expected.program);
}

static void plain_terms_are_the_terms_at_their_places(void **state)
{
    (void)state;
    static const char *const words[] = {
        "the",        "Date",   "of", "birth",  "pass",
        "word",       "I",      "ID", "walker", "Passport",
        "subscriber", "number", "é",  "7",      "sozialversicherungsnummer"};
    static const char *const joints[] = {" ", " ", " ", " ", ", ", ". ", "_", "", "'", ":"};
    unsigned seed = 1;
    size_t passes = 0;
    rf_lexicon_prepare();
    for (int round = 0; round < ROUNDS; round++) {
        char line[256], *end = line;
        for (int count = 1 + rand_r(&seed) % 6; count--;)
            end += sprintf(end, "%s%s", words[rand_r(&seed) % COUNT(words)],
                           joints[rand_r(&seed) % COUNT(joints)]);
        struct rf_term passed = {0}, next = rf_next_plain_term(line, line, end, &passed);
        if (next.end)
            assert_is_term_there(next);
        if (passed.end)
            assert_is_term_there(passed);
        for (const char *at = line; at < next.start; at = strchr(at, ' ') + 1, passes++)
            assert_int_equal(rf_term_at(at).field, RF_FIELD_NONE);
    }
    assert_true(passes > ROUNDS / 10);
}

static void lists_are_searched_word_by_word(void **state)
{
    (void)state;
    static const char list[] = "ab b.a aab ba", *const words[] = {"ab", "b.a", "aab", "ba"};
    unsigned seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        char text[8] = {0};
        size_t size = rand_r(&seed) % 5;
        for (size_t i = 0; i < size; i++)
            text[i] = "abAB. "[rand_r(&seed) % 6];
        const char *after = NULL;
        bool ends = false;
        for (size_t i = 0; i < COUNT(words); i++) {
            size_t length = strlen(words[i]);
            after = strncasecmp(text, words[i], length) == 0 ? text + length : after;
            ends |= length <= size && strcasecmp(text + size - length, words[i]) == 0;
        }
        assert_ptr_equal(rf_after_listed(text, list), after);
        assert_int_equal(rf_is_listed(text, text + size, list), after == text + size);
        assert_int_equal(rf_ends_with_listed(text, text + size, list), ends);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_terms_are_the_terms_at_their_places),
        cmocka_unit_test(lists_are_searched_word_by_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
