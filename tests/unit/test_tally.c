/* Random bytes with random values, cut into random blocks, against a plain count. */
#include "engine/bounds.h"
#include "tests/support/test.h"
#include "tools/html.h"
#include "tools/tally.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum {
    ROUNDS = 300,
    INPUT_BYTES = 6000,
    HIDDEN = '#', /* every byte of a value, and no other */
};

struct input {
    uint8_t bytes[INPUT_BYTES], classes[INPUT_BYTES];
    struct rf_scan_value values[INPUT_BYTES];
    size_t count;
};

static void make_input(struct input *input, unsigned short *seed)
{
    static const uint8_t shown[] = "ab <>&\t\x1b\0\x80\xae\xc2\xc3\xe2\xf0\xff";
    long line_bytes = 1L << nrand48(seed) % 12, gap_bytes = 2L << nrand48(seed) % 10;
    uint64_t line = 1;
    memset(input, 0, sizeof *input);
    for (size_t at = 0; at < INPUT_BYTES; at++) {
        if (nrand48(seed) % gap_bytes == 0) {
            input->bytes[at] = HIDDEN;
            input->classes[at] = 1 + nrand48(seed) % (RF_CLASS_COUNT - 1);
            input->values[input->count++] = (struct rf_scan_value){at, input->classes[at], line};
        } else if (nrand48(seed) % line_bytes == 0) {
            input->bytes[at] = nrand48(seed) % 2 ? '\r' : '\n';
            line += !(input->bytes[at] == '\n' && at && input->bytes[at - 1] == '\r');
        } else {
            input->bytes[at] = shown[nrand48(seed) % (sizeof shown - 1)];
        }
    }
}

static void add_in_blocks(struct rf_tally *tally, struct input *input, unsigned short *seed)
{
    struct rf_scan_text text = {0};
    for (size_t start = 0, size; start < INPUT_BYTES; start += size) {
        size = rf_min(INPUT_BYTES - start, nrand48(seed) % 2000);
        struct rf_filter_part part = {
            .name = "file", .input = 1, .bytes = {.bytes = input->bytes + start, .size = size}};
        for (size_t at = 0; at < size; at++)
            if (input->classes[start + at])
                rf_spans_add(&part.spans, at, at + 1, input->classes[start + at]);
        assert_int_equal(rf_scan_text_load(&text, &part), 0);
        assert_int_equal(rf_tally_add(tally, &part, &text), 0);
        rf_spans_fini(&part.spans);
    }
    rf_tally_close(tally);
    rf_scan_text_fini(&text);
}

static void assert_inert(const uint8_t *bytes, size_t size)
{
    char *html;
    size_t html_size;
    FILE *out = open_memstream(&html, &html_size);
    assert_non_null(out);
    rf_html_put_text(bytes, size, out);
    assert_int_equal(fclose(out), 0);
    for (size_t at = 0; at < html_size;) {
        int32_t code;
        ssize_t taken = utf8proc_iterate((uint8_t *)html + at, (ssize_t)(html_size - at), &code);
        assert_true(taken > 0 && code != HIDDEN && code != 0x202e && (code >= ' ' || code == '\t'));
        if (code == '<')
            assert_true(!strncmp(html + at, "<i>", 3) || !strncmp(html + at, "</i>", 4));
        at += (size_t)taken;
    }
    free(html);
}

static void each_value_is_in_one_excerpt_of_its_line(void **state)
{
    (void)state;
    static struct input input;
    unsigned short seed[3] = {8};
    for (int round = 0; round < ROUNDS; round++) {
        struct rf_tally tally = {.excerpt_quota = RF_TALLY_EXCERPTS};
        make_input(&input, seed);
        add_in_blocks(&tally, &input, seed);
        size_t seen = 0;
        const struct rf_excerpt *excerpt = tally.listed_count ? tally.listed[0]->excerpts : NULL;
        for (; excerpt; excerpt = excerpt->next) {
            assert_in_range(excerpt->size, 1, 512);
            assert_inert(excerpt->bytes, excerpt->size);
            for (size_t at = 0; at < excerpt->size; at++) {
                if (!excerpt->bytes[excerpt->size + at])
                    continue;
                assert_int_equal(excerpt->bytes[excerpt->size + at], input.values[seen].kind);
                assert_int_equal(excerpt->line, input.values[seen++].line);
            }
        }
        assert_int_equal(seen, input.count);
        assert_int_equal(tally.values, input.count);
        rf_tally_fini(&tally);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_value_is_in_one_excerpt_of_its_line)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
