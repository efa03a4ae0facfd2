/* Files of several blocks: what crosses an edge, encodings, binary data, hashes and identities. */
#include "engine/stream.h"
#include "tests/support/redaction.h"
#include "tests/support/test.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    FILE_BYTES = 3 * RF_BLOCK_BYTES + 1000
};

#define RECORD "2024-05-01 10:00:00 INFO sent to ann@example.org by Priya Raman\n"
#define KEY_LINE "MIIEowIBAAKCAQEAx7Zq1w8d9Jk3mN5pQr2sT4uV6wX8yZ0aB1cD2eF3gH4iJ5kL\n"
#define PART(encoding) "Content-Transfer-Encoding: " encoding "\n\n"

/* A file of `head`, then `body` over and over, in which `planted` must never show. */
static const struct shape {
    const char *head, *body, *planted;
    bool is_sequential, may_pause;
} shapes[] = {
    {"", RECORD, "ann@", false, true},
    {"", "Priya wrote that her number is 4111 1111\n1111 1111, or so\n", "1111", false, false},
    {"", "on one line ann@example.org ", "ann@", false, true},
    {"", "ann%40example.org;", "example", false, true},
    {"", "lone returns ann@example.org\r", "ann@", false, true},
    {"", "-----BEGIN PRIVATE KEY-----\n" KEY_LINE KEY_LINE KEY_LINE "-----END PRIVATE KEY-----\n",
     "MIIE", false, false},
    {"-----BEGIN PRIVATE KEY-----\n", KEY_LINE, "MIIE", false, true},
    {"", "{\"password\":\"sesame\",\"by\":\"Priya\"}\n", "sesame", false, true},
    {RECORD RECORD RECORD "10:00:00 [", "{\"password\":\"sesame\"},", "sesame", false, true},
    {"{\"password\":[", "\"sesame\",", "sesame", true, true},
    {"{\"password\":\"", "sesame\\\"", "sesame", true, true},
    {"id,note,password\n", "1,\"a\nb\",sesame\r\n", "sesame", true, true},
    {"<a>\n", "<password>\nsesame\n</password>", "sesame", true, true},
    {"INSERT INTO t (a, password) VALUES ", "('a, b','sesame'),", "sesame", true, true},
    {"INSERT INTO t VALUES (0x", "c0ffee", "c0ffee", true, true},
    {"INSERT INTO t VALUES (X'", "c0ffee", "c0ffee", true, true},
    {"INSERT INTO t (password) VALUES ", "/* it's */($a$ses\nsesame$a$),", "sesame", true, true},
    {"", "BEGIN:VCARD\nN;QUOTED-PRINTABLE:=D0=\n=B2=\n=B2\nEND:VCARD\n", "=B2", true, true},
    {"COPY t (a, password) FROM stdin;\n", "1\tsesame\n", "sesame", true, true},
    {PART("quoted-printable"), "to ann=40exam=\nple.org and =\n", "exam", true, true},
    {PART("base64"), "bXBsZS5vcmcgYW5kIHNvIG9uLCB0aGVuIHRvIGFubkBleGE=\n", "bXBsZS5v", true, true},
    {"<img src=\"data:image/png;base64,", "iVBORw0KGgoAAAANSUhEUgAA", "iVBOR", true, true},
};

static struct rf_buffer make_file(const char *head, const char *body, size_t size)
{
    struct rf_buffer file = {0};
    rf_buffer_append_text(&file, head);
    while (file.size < size)
        rf_buffer_append_text(&file, body);
    return file;
}

static size_t count_in(const struct rf_buffer *text, const char *word)
{
    size_t count = 0, size = strlen(word);
    for (size_t at = 0; at + size <= text->size; at++)
        count += text->bytes[at] == (uint8_t)word[0] && !memcmp(text->bytes + at, word, size);
    return count;
}

static void nothing_leaks_across_an_edge(void **state)
{
    (void)state;
    struct rf_rig rig;
    rf_rig_init(&rig, RF_RIG_SILENT, RF_STYLE_MASK, NULL);
    for (const struct shape *shape = shapes; shape < shapes + COUNT(shapes); shape++) {
        struct rf_buffer file = make_file(shape->head, shape->body, FILE_BYTES);
        struct rf_redaction result = rf_redaction_of_file(&rig, file.bytes, file.size);
        bool starts_halfway = !strcmp(shape->head, PART("base64"));
        size_t shown = count_in(&result.bytes, shape->planted);
        if (shown != starts_halfway || result.is_sequential != shape->is_sequential)
            fail_msg("%s%s: shown %zu times, sequential %d", shape->head, shape->body, shown,
                     result.is_sequential);
        assert_int_equal(result.bytes.size, file.size);
        rf_redaction_fini(&result);
        rf_buffer_fini(&file);
    }
    rf_rig_fini(&rig);
}

static void a_stream_gives_the_bytes_of_a_file(void **state)
{
    (void)state;
    struct rf_rig rig;
    rf_rig_init(&rig, RF_RIG_NOISY, RF_STYLE_LABEL, NULL);
    for (const struct shape *shape = shapes; shape < shapes + COUNT(shapes); shape++) {
        struct rf_buffer file = make_file(shape->head, shape->body, FILE_BYTES);
        struct rf_redaction whole = rf_redaction_of_file(&rig, file.bytes, file.size);
        struct rf_redaction piped =
            rf_redaction_of_stream(&rig, file.bytes, file.size, 30000, shape->may_pause);
        if (!rf_redaction_equals(&whole, &piped))
            fail_msg("%s%s", shape->head, shape->body);
        rf_redaction_fini(&whole);
        rf_redaction_fini(&piped);
        rf_buffer_fini(&file);
    }
    rf_rig_fini(&rig);
}

static size_t paused_size(struct rf_stream *stream, const char *more)
{
    struct rf_block *block;
    assert_int_equal(rf_stream_push(stream, more, strlen(more)), 0);
    assert_int_equal(rf_stream_next(stream, RF_FLOW_PAUSED, &block), 0);
    size_t size = block ? rf_block_size(block) : 0;
    rf_block_destroy(block);
    return size;
}

static void a_pause_gives_finished_lines_only(void **state)
{
    (void)state;
    struct rf_rig rig;
    struct rf_stream *stream;
    rf_rig_init(&rig, RF_RIG_SILENT, RF_STYLE_MASK, NULL);
    assert_int_equal(rf_stream_create(rig.engine, &stream), 0);
    assert_int_equal(paused_size(stream, "a=\nann@"), 3);
    assert_int_equal(paused_size(stream, "exam"), 0);
    assert_int_equal(paused_size(stream, "ple.org\n"), 16);
    rf_stream_destroy(stream);
    rf_rig_fini(&rig);
}

static struct rf_buffer widen(const struct rf_buffer *latin1, bool is_big_endian)
{
    struct rf_buffer wide = {0};
    rf_buffer_append_text(&wide, is_big_endian ? "\xfe\xff" : "\xff\xfe");
    for (size_t i = 0; i < latin1->size; i++) {
        uint8_t unit[2] = {0};
        unit[is_big_endian] = latin1->bytes[i];
        rf_buffer_append(&wide, unit, sizeof unit);
    }
    return wide;
}

static void utf16_is_redacted_as_utf16(void **state)
{
    (void)state;
    struct rf_rig rig;
    rf_rig_init(&rig, RF_RIG_SILENT, RF_STYLE_LABEL, NULL);
    struct rf_buffer source =
        make_file("note\tpassword\r\n", "caf\xe9\ts\xe9same12\r\n", FILE_BYTES / 2);
    struct rf_buffer hidden =
        make_file("note\tpassword\r\n", "caf\xe9\t[SECRET]\r\n", FILE_BYTES / 2);
    for (int is_big_endian = 0; is_big_endian <= 1; is_big_endian++) {
        struct rf_buffer file = widen(&source, is_big_endian);
        struct rf_redaction expected = {.bytes = widen(&hidden, is_big_endian)};
        rf_buffer_append_text(&file, "x"); /* half a unit */
        rf_buffer_append_text(&expected.bytes, "x");
        struct rf_redaction result = rf_redaction_of_file(&rig, file.bytes, file.size);
        assert_null(result.withheld);
        assert_true(rf_redaction_equals(&result, &expected));
        rf_redaction_fini(&result);
        rf_redaction_fini(&expected);
        rf_buffer_fini(&file);
    }
    rf_buffer_fini(&source);
    rf_buffer_fini(&hidden);
    rf_rig_fini(&rig);
}

#define BYTES(literal) literal, sizeof(literal) - 1

static void binary_heads_are_withheld_and_tails_blanked(void **state)
{
    (void)state;
    static const struct {
        const char *bytes;
        size_t size;
        const char *reason;
    } heads[] = {{BYTES("\x1f\x8b\x08"), "compressed data"},
                 {BYTES("%PDF-1.4\nplain text"), "PDF document"},
                 {BYTES("a\0n\0n\0@\0"), "binary data"},
                 {BYTES("\1\2\3\4\xff\xfe"), "binary data"}};
    struct rf_rig rig;
    rf_rig_init(&rig, RF_RIG_SILENT, RF_STYLE_LABEL, NULL);
    for (size_t i = 0; i < COUNT(heads); i++) {
        struct rf_redaction result = rf_redaction_of_file(&rig, heads[i].bytes, heads[i].size);
        assert_non_null(result.withheld);
        assert_string_equal(result.withheld, heads[i].reason);
        rf_redaction_fini(&result);
    }
    struct rf_redaction late = rf_redaction_of_file(
        &rig, BYTES("a line of text that is long enough\na\0n\0n\0@\0x\0\nend"));
    assert_null(late.withheld);
    assert_string_equal(late.bytes.bytes, "a line of text that is long enough\n[BINARY]\nend");
    rf_redaction_fini(&late);
    rf_rig_fini(&rig);
}

static void a_run_of_nuls_does_not_make_a_log_binary(void **state)
{
    (void)state;
    struct rf_rig rig;
    struct rf_buffer file = {0};
    rf_rig_init(&rig, RF_RIG_SILENT, RF_STYLE_MASK, NULL);
    memset(rf_buffer_extend(&file, FILE_BYTES), 0, FILE_BYTES);
    rf_buffer_append_text(&file, "to ann@example.org\n");
    struct rf_redaction result = rf_redaction_of_file(&rig, file.bytes, file.size);
    assert_null(result.withheld);
    assert_int_equal(result.spans.count, 1);
    assert_string_equal(result.bytes.bytes + FILE_BYTES, "to EMAIL__________\n");
    rf_redaction_fini(&result);
    rf_buffer_fini(&file);
    rf_rig_fini(&rig);
}

static void deep_nesting_hides_nothing_from_the_rules(void **state)
{
    (void)state;
    static const char *const openers[] = {"[", "{\"a\":", "<a>", "%25"};
    struct rf_rig rig;
    rf_rig_init(&rig, RF_RIG_SILENT, RF_STYLE_LABEL, NULL);
    for (size_t i = 0; i < COUNT(openers); i++) {
        struct rf_buffer file = make_file("", openers[i], FILE_BYTES);
        rf_buffer_append_text(&file, "\"ann@example.org\"");
        struct rf_redaction result = rf_redaction_of_file(&rig, file.bytes, file.size);
        assert_int_equal(count_in(&result.bytes, "\"[EMAIL]\""), 1);
        rf_redaction_fini(&result);
        rf_buffer_fini(&file);
    }
    rf_rig_fini(&rig);
}

static struct rf_hash hash_second_block(const struct rf_rig *rig, const char *header, uint8_t key)
{
    struct rf_buffer file = make_file(header, "1,2\n", RF_BLOCK_BYTES + 100);
    struct rf_extent extent = {file.bytes, file.size, 0, true};
    struct rf_block *first, *second;
    struct rf_hash hash;
    assert_int_equal(rf_block_create(rig->engine, &extent, 0, NULL, &first), 0);
    assert_int_equal(rf_block_create(rig->engine, &extent, 1, rf_block_exit_state(first), &second),
                     0);
    assert_int_equal(rf_block_hash(second, &(struct rf_hash){{key}}, &hash), 0);
    rf_block_destroy(first);
    rf_block_destroy(second);
    rf_buffer_fini(&file);
    return hash;
}

static void a_hash_covers_the_key_and_a_distant_header(void **state)
{
    (void)state;
    struct rf_rig rig;
    rf_rig_init(&rig, RF_RIG_SILENT, RF_STYLE_MASK, NULL);
    struct rf_hash hash = hash_second_block(&rig, "id,phone\n", 1);
    assert_memory_equal(hash.bytes, hash_second_block(&rig, "id,phone\n", 1).bytes, sizeof hash);
    assert_memory_not_equal(hash.bytes, hash_second_block(&rig, "id,phone\n", 2).bytes,
                            sizeof hash);
    assert_memory_not_equal(hash.bytes, hash_second_block(&rig, "phone,id\n", 1).bytes,
                            sizeof hash);
    rf_rig_fini(&rig);
}

static void identities_cover_what_decides_them(void **state)
{
    (void)state;
    static const struct {
        enum rf_rig_model model;
        enum rf_style style;
        const char *format;
        bool same_model, same_view;
    } others[] = {{RF_RIG_NOISY, RF_STYLE_MASK, NULL, true, true},
                  {RF_RIG_NOISY, RF_STYLE_LABEL, NULL, true, false},
                  {RF_RIG_NOISY, RF_STYLE_MASK, "csv", false, false},
                  {RF_RIG_SHIPPED, RF_STYLE_MASK, NULL, false, false}};
    struct rf_rig rig, other;
    rf_rig_init(&rig, RF_RIG_NOISY, RF_STYLE_MASK, NULL);
    for (size_t i = 0; i < COUNT(others); i++) {
        rf_rig_init(&other, others[i].model, others[i].style, others[i].format);
        assert_int_equal(others[i].same_model,
                         !memcmp(rf_engine_model_identity(rig.engine),
                                 rf_engine_model_identity(other.engine), RF_HASH_BYTES));
        assert_int_equal(others[i].same_view,
                         !memcmp(rf_engine_view_identity(rig.engine),
                                 rf_engine_view_identity(other.engine), RF_HASH_BYTES));
        rf_rig_fini(&other);
    }
    struct rf_engine_config unknown = {.model = rig.model, .format = "pdf"};
    assert_int_equal(rf_engine_create(&unknown, &other.engine), -EINVAL);
    rf_rig_fini(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_leaks_across_an_edge),
        cmocka_unit_test(a_stream_gives_the_bytes_of_a_file),
        cmocka_unit_test(a_pause_gives_finished_lines_only),
        cmocka_unit_test(utf16_is_redacted_as_utf16),
        cmocka_unit_test(binary_heads_are_withheld_and_tails_blanked),
        cmocka_unit_test(a_run_of_nuls_does_not_make_a_log_binary),
        cmocka_unit_test(deep_nesting_hides_nothing_from_the_rules),
        cmocka_unit_test(a_hash_covers_the_key_and_a_distant_header),
        cmocka_unit_test(identities_cover_what_decides_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
