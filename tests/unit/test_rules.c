#include "engine/rules/rules.h"

#include "tests/support/cases.h"
#include "tests/support/guarded.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Marks each byte with the class that hides it, or as kept. */
static void mark(const char *text, const struct rf_passage *passage, uint8_t *marks)
{
    struct rf_spans lists[2] = {0}; /* harmless, then found, which wins */
    rf_rules_scan((const uint8_t *)text, passage, &lists[1], &lists[0]);
    for (size_t list = 0; list < 2; list++) {
        for (size_t i = lists[list].count; i--;) {
            struct rf_span span = lists[list].items[i];
            assert_true(passage->own.start <= span.start && span.start < span.end &&
                        span.end <= passage->own.end);
            memset(marks + span.start, list ? span.kind : RF_CASE_KEEP, span.end - span.start);
        }
        rf_spans_fini(&lists[list]);
    }
}

static struct rf_range line_at(const char *text, uint32_t start, uint32_t end)
{
    return start > end ? (struct rf_range){0}
                       : (struct rf_range){start, start + strcspn(text + start, "\n")};
}

static bool agrees(const struct rf_case *sample, const uint8_t *marks)
{
    for (uint32_t at = sample->value.start; at < sample->value.end; at++) {
        if (marks[at] != sample->marks[at] && (marks[at] != RF_CASE_KEEP || sample->marks[at])) {
            print_error("class %d, not %d, at: %s\n", marks[at], sample->marks[at],
                        sample->text + at);
            return false;
        }
    }
    return true;
}

static bool holds_line_by_line(const struct rf_case *sample)
{
    uint8_t marks[RF_CASE_BYTES] = {0};
    struct rf_passage passage = {
        .key = sample->key, .after = line_at(sample->text, sample->value.start, sample->value.end)};
    while (passage.after.end) {
        passage.before = passage.own;
        passage.own = passage.after;
        passage.after = line_at(sample->text, passage.own.end + 1, sample->value.end);
        mark(sample->text, &passage, marks);
    }
    return agrees(sample, marks);
}

static bool holds_as_one_value(const struct rf_case *sample)
{
    uint8_t marks[RF_CASE_BYTES] = {0};
    mark(sample->text, &(struct rf_passage){.key = sample->key, .own = sample->value}, marks);
    return agrees(sample, marks);
}

static void test_cases_hold_line_by_line(void **state)
{
    (void)state;
    assert_int_equal(rf_cases_count_failures(holds_line_by_line), 0);
}

static void test_cases_hold_as_one_value(void **state)
{
    (void)state;
    assert_int_equal(rf_cases_count_failures(holds_as_one_value), 0);
}

static void test_keys_name_their_class_in_any_spelling(void **state)
{
    (void)state;
    static const struct {
        const char *key;
        enum rf_class kind;
    } keys[] = {
        {"first_name", RF_CLASS_PERSON},
        {"FirstName", RF_CLASS_PERSON},
        {"FIRST NAME", RF_CLASS_PERSON},
        {"customer.name", RF_CLASS_PERSON},
        {"Prénom", RF_CLASS_PERSON},
        {"ФАМИЛИЯ", RF_CLASS_PERSON},
        {"E-Mail", RF_CLASS_EMAIL},
        {"phone2", RF_CLASS_PHONE},
        {"Phone (home)", RF_CLASS_PHONE},
        {"Straße", RF_CLASS_ADDRESS},
        {"cardNumber", RF_CLASS_CARD},
        {"IBAN", RF_CLASS_ACCOUNT_NUM},
        {"身份证号", RF_CLASS_GOV_ID},
        {"D.O.B.", RF_CLASS_DATE_OF_BIRTH},
        {"X-API-Key", RF_CLASS_SECRET},
        {"password_hash", RF_CLASS_SECRET},
        {"userName", RF_CLASS_USERNAME},
        {"file_name", RF_CLASS_NONE},
        {"password_policy", RF_CLASS_NONE},
        {"order_id", RF_CLASS_NONE},
        {"", RF_CLASS_NONE},
    };
    for (size_t i = 0; i < COUNT(keys); i++)
        if (rf_rules_key_class((const uint8_t *)keys[i].key, strlen(keys[i].key)) != keys[i].kind)
            fail_msg("%s", keys[i].key);
}

/* Where hiding starts in a line whose successor is not written yet. */
static size_t spared_in(const char *line)
{
    struct rf_spans found = {0}, harmless = {0};
    uint32_t size = strlen(line);
    struct rf_range none = {size, size};
    struct rf_passage passage = {.own = {0, size}, .key = none, .before = none, .after = none};
    rf_rules_scan((const uint8_t *)line, &passage, &found, &harmless);
    size_t count = harmless.count;
    rf_spans_fini(&found);
    rf_spans_fini(&harmless);
    return count;
}

static void test_the_model_may_hide_what_only_resembles_a_harmless_form(void **state)
{
    (void)state;
    static const char *const lines[] = {
        "Wilson's test came back",
        "Mrs Parkinson's disease",
        "Ada Prim's algorithm",
        "Priya's algorithm",
        "ask Turner-Wells",
        "thanks @mlenz/xbrek",
        "@mlenz(she/her) has left",
        "Status: Ann is away",
        "Total Recall",
        "use Ann as a contact",
        "import Ann from the list",
        "ask Ann(she/her)",
        "1::Ann Lee::F",
        "06 12 34 56 78 06 12 34 56 79",
    };
    assert_int_equal(spared_in("Prim's algorithm"), 1);
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++)
        if (spared_in(lines[i]))
            fail_msg("spared: %s", lines[i]);
}

static size_t open_end_of(const char *line)
{
    uint8_t marks[RF_CASE_BYTES] = {0};
    size_t at = strlen(line);
    mark(line, &(struct rf_passage){.own.end = at, .open_ended = true}, marks);
    while (at && marks[at - 1] && marks[at - 1] != RF_CASE_KEEP)
        at--;
    return at;
}

static void test_an_open_ending_goes_if_it_could_begin_a_value(void **state)
{
    (void)state;
    assert_int_equal(open_end_of("ring +44 20"), 5);
    assert_int_equal(open_end_of("with 4111 1111"), 5);
    assert_int_equal(open_end_of("mail ann.lee@"), 5);
    assert_int_equal(open_end_of("on 2024-03-05"), 13);
    assert_int_equal(open_end_of("build 3.2.1"), 11);
    assert_int_equal(open_end_of("in room 12"), 10);
}

/* A long line outside ASCII is folded a window at a time. */
static void test_a_value_is_found_wherever_a_window_ends(void **state)
{
    (void)state;
    enum {
        SIZE = 12000
    };
    static char text[SIZE + 1];
    static uint8_t marks[SIZE];
    for (size_t secret_size = 10; secret_size <= 6010; secret_size += 2000) {
        for (size_t at = 3000; at < 4200; at += 7) {
            memset(text, ' ', SIZE);
            memcpy(text, "é", sizeof "é" - 1);
            size_t start = at + sprintf(text + at, "password=");
            memset(text + start, '7', secret_size);
            memset(marks, 0, SIZE);
            mark(text, &(struct rf_passage){.own.end = SIZE}, marks);
            for (size_t i = 0; i < SIZE; i++)
                assert_int_equal(marks[i] == RF_CLASS_SECRET,
                                 i >= start && i < start + secret_size);
        }
    }
}

/* Cuts the case short, or garbles it, at every byte, right beside an inaccessible page. */
static bool stays_in_bounds(const struct rf_case *sample)
{
    static unsigned seed = 1;
    struct rf_guarded arena = {0};
    for (uint32_t size = 1; size <= sample->value.end - sample->value.start; size++) {
        uint8_t marks[RF_CASE_BYTES];
        char *text = rf_guarded_alloc(&arena, size + 1);
        memcpy(text,
               sample->text + (arena.guard_start ? sample->value.end - size : sample->value.start),
               size);
        text[size] = '\0';
        mark(text, &(struct rf_passage){.own.end = size, .open_ended = true}, marks);
        text[rand_r(&seed) % size] = (char)rand_r(&seed);
        mark(text, &(struct rf_passage){.own.end = size}, marks);
        rf_guarded_turn(&arena);
    }
    return true;
}

static void test_damaged_text_is_read_within_bounds(void **state)
{
    (void)state;
    assert_int_equal(rf_cases_count_failures(stays_in_bounds), 0);
}

static bool names_nobody(const char *text, enum rf_class kind)
{
    return rf_rules_name_nobody((const uint8_t *)text,
                                (struct rf_span){.end = strlen(text), .kind = kind});
}

static void test_a_missing_value_or_a_mask_is_no_name(void **state)
{
    (void)state;
    const char *nobody[] = {"NaN", "nan", "null", "None", "Inf", "ffffffff", "7fff0000"};
    const char *somebody[] = {"Nan", "Nil", "will", "abc12345", "Nonesuch", "Efffie"};
    for (size_t i = 0; i < COUNT(nobody); i++)
        assert_true(names_nobody(nobody[i], RF_CLASS_PERSON) &&
                    names_nobody(nobody[i], RF_CLASS_USERNAME) &&
                    !names_nobody(nobody[i], RF_CLASS_SECRET));
    for (size_t i = 0; i < COUNT(somebody); i++)
        assert_false(names_nobody(somebody[i], RF_CLASS_PERSON) ||
                     names_nobody(somebody[i], RF_CLASS_USERNAME));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_cases_hold_line_by_line),
        cmocka_unit_test(test_cases_hold_as_one_value),
        cmocka_unit_test(test_keys_name_their_class_in_any_spelling),
        cmocka_unit_test(test_the_model_may_hide_what_only_resembles_a_harmless_form),
        cmocka_unit_test(test_a_missing_value_or_a_mask_is_no_name),
        cmocka_unit_test(test_an_open_ending_goes_if_it_could_begin_a_value),
        cmocka_unit_test(test_a_value_is_found_wherever_a_window_ends),
        cmocka_unit_test(test_damaged_text_is_read_within_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
