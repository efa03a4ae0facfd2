/* What a second model is given to read, and where its spans land. */
#include "engine/policy/policy.h"
#include "engine/second_look.h"
#include "tests/support/promises.h"
#include "tests/support/test.h"

#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum {
    SEVERAL_BLOCKS_BYTES = 2 * RF_BLOCK_BYTES + 9000,
    LONGEST_NOISE_BYTES = 30,
};

/* Its model hides what stands in «», or if noisy any ranges, as the whole text decides. */
struct trial {
    struct rf_rig rig;
    struct rf_second_look look;
    struct rf_policy *policy;
    bool is_noisy;
    struct rf_buffer read; /* each text, and a '|' */
};

static void assert_is_text(const struct rf_snippet *snippet)
{
    assert_in_range(snippet->size, 1, RF_SNIPPET_BYTES);
    for (size_t at = 0; at < snippet->size;) {
        utf8proc_int32_t code;
        ssize_t size = utf8proc_iterate(snippet->bytes + at, (ssize_t)(snippet->size - at), &code);
        assert_true(size > 0 && code);
        at += (size_t)size;
    }
}

static void find_quoted(struct rf_snippet *snippet)
{
    const uint8_t *text = snippet->bytes, *end = text + snippet->size;
    for (const uint8_t *at = text, *close; (at = memmem(at, end - at, "«", 2)); at = close) {
        if (!(close = memmem(at, end - at, "»", 2)))
            break;
        rf_spans_add(&snippet->found, at + 2 - text, close - text, RF_CLASS_PERSON);
    }
}

static void find_noise(struct rf_snippet *snippet)
{
    unsigned short seed[3] = {snippet->size};
    for (size_t i = 0; i < snippet->size; i++)
        seed[1] = seed[1] * 31 + snippet->bytes[i];
    for (size_t i = 0; i <= snippet->size / LONGEST_NOISE_BYTES; i++) {
        size_t start = nrand48(seed) % snippet->size;
        size_t end = start + 1 + nrand48(seed) % LONGEST_NOISE_BYTES;
        rf_spans_add(&snippet->found, start, end < snippet->size ? end : snippet->size,
                     RF_CLASS_PERSON + nrand48(seed) % RF_CLASS_URL);
    }
}

static int tag(void *context, struct rf_snippet *snippets, size_t count)
{
    struct trial *trial = context;
    for (size_t i = 0; i < count; i++) {
        assert_is_text(&snippets[i]);
        rf_buffer_append(&trial->read, snippets[i].bytes, snippets[i].size);
        rf_buffer_append(&trial->read, "|", 1);
        (trial->is_noisy ? find_noise : find_quoted)(&snippets[i]);
    }
    return 0;
}

static void configure(struct trial *trial, enum rf_style style, bool looks)
{
    rf_rig_configure(&trial->rig,
                     (struct rf_engine_config){.policy = trial->policy,
                                               .style = style,
                                               .second_look = looks ? &trial->look : NULL});
}

static int set_up(void **state)
{
    struct trial *trial = *state = calloc(1, sizeof *trial);
    assert_non_null(trial);
    trial->look = (struct rf_second_look){.tag = tag, .context = trial};
    rf_rig_init(&trial->rig, RF_RIG_SHIPPED, RF_STYLE_LABEL, NULL);
    configure(trial, RF_STYLE_LABEL, true);
    return 0;
}

static int tear_down(void **state)
{
    struct trial *trial = *state;
    rf_rig_fini(&trial->rig);
    rf_policy_destroy(trial->policy);
    rf_buffer_fini(&trial->read);
    free(trial);
    return 0;
}

static void expect_bytes(struct trial *trial, const struct rf_buffer *source,
                         const struct rf_buffer *expected)
{
    rf_buffer_clear(&trial->read);
    struct rf_redaction result = rf_redaction_of_file(&trial->rig, source->bytes, source->size);
    rf_buffer_append(&trial->read, "", 1);
    if (result.bytes.size != expected->size)
        fail_msg("%zu bytes, not %zu: %.200s", result.bytes.size, expected->size,
                 result.bytes.bytes);
    assert_memory_equal(result.bytes.bytes, expected->bytes, expected->size);
    rf_redaction_fini(&result);
}

static struct rf_buffer borrow(const char *text)
{
    return (struct rf_buffer){.bytes = (uint8_t *)text, .size = strlen(text)};
}

/* `expected` is NULL for no change. */
static void expect(struct trial *trial, const char *source, const char *expected)
{
    struct rf_buffer from = borrow(source), to = borrow(expected ? expected : source);
    expect_bytes(trial, &from, &to);
}

static void add(struct rf_buffer *text, const char *more)
{
    rf_buffer_append(text, more, strlen(more));
}

static void it_reads_paragraphs_records_and_values(void **state)
{
    struct trial *trial = *state;
    expect(trial, "The lamp is\r\nin the shed.\r\n\r\nIt works.\r\n", NULL);
    assert_string_equal(trial->read.bytes, "It works.|The lamp is\nin the shed.|");
    expect(trial, "2024-05-14 09:00:00 up\n2024-05-14 09:00:01 down\n2024-05-14 09:00:00 up\n",
           NULL);
    assert_string_equal(trial->read.bytes, "2024-05-14 09:00:00 up|2024-05-14 09:00:01 down|");
    expect(trial, "{\"colour\": \"caf\\u00e9 brown\"}\n", NULL);
    assert_non_null(strstr((char *)trial->read.bytes, "colour: café brown|"));
}

static void offsets_hold_in_any_script_and_escaping(void **state)
{
    struct trial *trial = *state;
    expect(trial, "The café 🙂 has 灯 and «thé» or «🙂» or «灯笼».\n",
           "The café 🙂 has 灯 and «[PERSON]» or «[PERSON]» or «[PERSON]».\n");
    expect(trial,
           "{\"a\": \"the caf\\u00e9 has a \\ud83d\\ude42 and a "
           "\\u00abred\\ud83d\\ude42lamp\\u00bb in it\"}\n",
           "{\"a\": \"the caf\\u00e9 has a \\ud83d\\ude42 and a \\u00ab[PERSON]\\u00bb in it\"}\n");
    expect(trial, "<p>&#233; &#171;a&amp;b&#187;</p>\n", "<p>&#233; &#171;[PERSON]&#187;</p>\n");
    expect(trial, "It is «the red\r\n  lamp» there.\n", "It is «[PERSON]\r\n  [PERSON]» there.\n");
    expect(trial, "The caf\xe9 and \xed\xa0\x80 are by the «lamp» in the old shed.\n",
           "The caf\xe9 and \xed\xa0\x80 are by the «[PERSON]» in the old shed.\n");
    assert_non_null(strstr((char *)trial->read.bytes, "café and ??? are"));
}

static void recode_take(struct rf_buffer *text, const char *encoding)
{
    iconv_t converter = iconv_open(encoding, "UTF-8");
    struct rf_buffer wide = {0};
    size_t room = 2 * text->size;
    char *from = (char *)text->bytes, *to = rf_buffer_extend(&wide, room);
    assert_int_equal(iconv(converter, &from, &text->size, &to, &room), 0);
    iconv_close(converter);
    wide.size -= room;
    rf_buffer_fini(text);
    *text = wide;
}

/* Finds stand so close together that the edges of windows and blocks fall into many. */
static void offsets_hold_across_edges(void **state)
{
    static const char *const fillers[] = {"é ", "🙂", "灯", "the ", "12 ", "and so on "};
    static const struct {
        const char *find, *hidden, *encoding;
    } cases[] = {
        {"«red 🙂 lamp» ", "«[PERSON]» ", NULL}, /* one line */
        {"«灯笼灯笼»", "«[PERSON]»", "UTF-16BE"},
        {"«red\nlamp» ", "«[PERSON]\n[PERSON]» ", NULL}, /* one paragraph */
        {"«red\nlamp» ", "«[PERSON]\n[PERSON]» ", "UTF-16LE"},
    };
    struct trial *trial = *state;
    trial->policy = rf_rig_policy("version: 1\nkeep: all\nhide: PERSON\n"
                                  "allow: [é, 灯, the, and so on, 12]\n");
    configure(trial, RF_STYLE_LABEL, true);
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct rf_buffer source = {0}, expected = {0};
        unsigned short seed[3] = {i};
        add(&source, cases[i].encoding ? "\ufeff" : "");
        add(&expected, cases[i].encoding ? "\ufeff" : "");
        while (source.size < SEVERAL_BLOCKS_BYTES / (cases[i].encoding ? 2 : 1)) {
            const char *filler = fillers[nrand48(seed) % COUNT(fillers)];
            add(&source, filler);
            add(&source, cases[i].find);
            add(&expected, filler);
            add(&expected, cases[i].hidden);
        }
        if (cases[i].encoding) {
            recode_take(&source, cases[i].encoding);
            recode_take(&expected, cases[i].encoding);
        }
        expect_bytes(trial, &source, &expected);
        rf_buffer_fini(&source);
        rf_buffer_fini(&expected);
    }
}

static void the_policy_and_harmless_forms_apply(void **state)
{
    struct trial *trial = *state;
    expect(trial, "It is «123e4567-e89b-12d3-a456-426614174000» now.\n", NULL);
    trial->policy = rf_rig_policy("version: 1\nallow: lamp\n");
    configure(trial, RF_STYLE_LABEL, true);
    expect(trial, "It is a «lamp» or a «red lamp».\n", "It is a «lamp» or a «[PERSON]».\n");
    rf_policy_destroy(trial->policy);
    trial->policy = rf_rig_policy("version: 1\nkeep: PERSON\n");
    configure(trial, RF_STYLE_LABEL, true);
    expect(trial, "It is a «lamp» of «ann@example.org».\n", "It is a «lamp» of «[EMAIL]».\n");
}

static struct rf_buffer make_text(bool is_log, size_t size)
{
    static const char *const words[] = {"Ann Lee",
                                        "ann@example.org",
                                        "password=hunter22",
                                        "the",
                                        "10.1.2.3",
                                        "Zoë",
                                        "2024-05-14",
                                        "rang",
                                        "灯笼",
                                        "Mr Okafor",
                                        "%41%6e%6e",
                                        "🙂"};
    struct rf_buffer text = {0};
    unsigned short seed[3] = {size};
    while (text.size < size) {
        add(&text, is_log ? "2024-05-14T09:00:00Z " : "");
        for (long count = nrand48(seed) % 12; count > 0; count--) {
            add(&text, words[nrand48(seed) % COUNT(words)]);
            add(&text, " ");
        }
        add(&text, "\n");
    }
    return text;
}

static void it_only_ever_hides_more(void **state)
{
    struct trial *trial = *state;
    struct rf_buffer text = make_text(false, 20000);
    trial->is_noisy = true;
    trial->policy = rf_rig_policy("version: 1\nallow: [Ann, the]\nkeep: IP_ADDRESS\n");
    for (enum rf_style style = RF_STYLE_MASK; style <= RF_STYLE_PSEUDONYM; style++) {
        configure(trial, style, false);
        struct rf_redaction less = rf_redaction_of_file(&trial->rig, text.bytes, text.size);
        configure(trial, style, true);
        struct rf_redaction more = rf_redaction_of_file(&trial->rig, text.bytes, text.size);
        assert_false(rf_redaction_equals(&less, &more));
        for (size_t i = 0, over = 0; i < less.spans.count; i++) {
            while (over + 1 < more.spans.count &&
                   more.spans.items[over].end < less.spans.items[i].end)
                over++;
            assert_true(more.spans.items[over].start <= less.spans.items[i].start &&
                        more.spans.items[over].end >= less.spans.items[i].end);
        }
        rf_redaction_fini(&less);
        rf_redaction_fini(&more);
    }
    rf_buffer_fini(&text);
}

/* Each '#' becomes a number, so that the noise differs. */
static void add_numbered(struct rf_buffer *text, const char *row, int serial)
{
    char number[16];
    snprintf(number, sizeof number, "%d", 7919 * serial);
    for (; *row; row++) {
        if (*row == '#' && row[-1] != '&')
            add(text, number);
        else
            rf_buffer_append(text, row, 1);
    }
}

static void formats_stay_valid(void **state)
{
    static const struct {
        const char *head, *row, *tail;
        rf_skeleton_fn *skeleton;
    } formats[] = {
        {"", "{\"ann@example.org\": #, \"Zo\\u00eb Lee\": \"Ann \\\"Lee\\\" \\ud83d\\ude42 #\"}\n",
         "", rf_skeleton_json},
        {"name,note,count\n", "Ann Lee,\"said \"\"hi\"\", to 灯 #\",#\n", "", rf_skeleton_csv},
        {"<list>\n", "<a to=\"Ann &amp; Lee #\">Zo&#235; &lt;#&gt;</a>\n", "</list>\n",
         rf_skeleton_xml},
    };
    struct trial *trial = *state;
    trial->is_noisy = true;
    for (size_t i = 0; i < COUNT(formats); i++) {
        struct rf_buffer text = {0};
        add(&text, formats[i].head);
        for (int row = 0; row < 100; row++)
            add_numbered(&text, formats[i].row, row);
        add(&text, formats[i].tail);
        for (enum rf_style style = RF_STYLE_MASK; style <= RF_STYLE_PSEUDONYM; style++) {
            configure(trial, style, true);
            const char *broken = rf_promises_check_rig(&trial->rig, &text, formats[i].skeleton);
            if (broken)
                fail_msg("format %zu, style %d: %s", i, style, broken);
        }
        rf_buffer_fini(&text);
    }
}

/* A log may also pause, which is what an append is. */
static void a_pipe_gives_what_a_file_does(void **state)
{
    struct trial *trial = *state;
    trial->is_noisy = true;
    for (int is_log = 0; is_log < 2; is_log++) {
        struct rf_buffer text = make_text(is_log, RF_BLOCK_BYTES + 9000);
        struct rf_redaction file = rf_redaction_of_file(&trial->rig, text.bytes, text.size);
        struct rf_redaction pipe =
            rf_redaction_of_stream(&trial->rig, text.bytes, text.size, 5000, is_log);
        assert_true(rf_redaction_equals(&file, &pipe));
        rf_redaction_fini(&file);
        rf_redaction_fini(&pipe);
        rf_buffer_fini(&text);
    }
}

int main(void)
{
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        TEST(it_reads_paragraphs_records_and_values),
        TEST(offsets_hold_in_any_script_and_escaping),
        TEST(offsets_hold_across_edges),
        TEST(the_policy_and_harmless_forms_apply),
        TEST(it_only_ever_hides_more),
        TEST(formats_stay_valid),
        TEST(a_pipe_gives_what_a_file_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
