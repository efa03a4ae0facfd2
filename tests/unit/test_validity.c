/* Seeded random documents keep the engine's promises under a model that hides at random. */
#include "engine/block.h"
#include "tests/support/promises.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SMALL_DOCUMENTS = 300,
    LARGE_BYTES = 2 * RF_BLOCK_BYTES + RF_BLOCK_AHEAD_BYTES,
    DEEPEST = 4,
};

struct writer {
    struct rf_buffer out;
    unsigned short seed[3];
    const char *newline; /* empty for a document on one line */
    size_t least_bytes;
};

static size_t pick(struct writer *w, size_t count)
{
    return nrand48(w->seed) % count;
}

static void put(struct writer *w, const char *text)
{
    rf_buffer_append_text(&w->out, text);
}

static const char *any_key(struct writer *w)
{
    static const char *const keys[] = {"name", "password", "value", "phone",
                                       "note", "id",       "p",     "b"};
    return keys[pick(w, COUNT(keys))];
}

/* Words of every kind, with each byte of `special` replaced by its entry in `escapes`. */
static void put_text(struct writer *w, const char *special, const char *const *escapes)
{
    static const char *const words[] = {"Priya Raman",
                                        "ann@example.org",
                                        "Zoë",
                                        "王小明",
                                        "😀",
                                        "4111111111111111",
                                        "203.0.113.9",
                                        "password=",
                                        "password",
                                        "\"",
                                        "'",
                                        "\\",
                                        "\n",
                                        "\t",
                                        "<",
                                        "&",
                                        "]]>",
                                        ",",
                                        " ",
                                        " ",
                                        "%40",
                                        "&amp;",
                                        "{\"phone\":4155550132}",
                                        "{\"a\":",
                                        "[4111111111111111]",
                                        "YW5uLmxlZUBleGFtcGxlLm9yZw==",
                                        "--",
                                        "=?u?q?x?=",
                                        "+1 415 555 0132"};
    for (size_t count = pick(w, 7); count; count--) {
        for (const char *at = words[pick(w, COUNT(words))]; *at; at++) {
            const char *place = strchr(special, *at);
            if (place)
                put(w, escapes[place - special]);
            else
                rf_buffer_append(&w->out, at, 1);
        }
    }
}

static void put_json_text(struct writer *w)
{
    put_text(w, "\"\\\n\t@", (const char *[]){"\\\"", "\\\\", "\\n", "\\t", "\\u0040"});
}

static void put_json(struct writer *w, size_t depth)
{
    static const char *const bare[] = {"4111111111111111", "-1.5e3", "4155550132", "true", "null"};
    size_t kind = depth ? pick(w, depth < DEEPEST ? 5 : 3) : 3 + pick(w, 2);
    if (kind == 0) {
        put(w, bare[pick(w, COUNT(bare))]);
        return;
    }
    if (kind < 3) {
        put(w, "\"");
        put_json_text(w);
        put(w, "\"");
        return;
    }
    put(w, kind == 3 ? "{" : "[");
    for (size_t i = 0, count = pick(w, 5); i < count || (!depth && w->out.size < w->least_bytes);
         i++) {
        put(w, i ? "," : "");
        put(w, w->newline);
        if (kind == 3) {
            char serial[32];
            snprintf(serial, sizeof serial, " Nr %zu\":", i);
            put(w, "\"");
            if (i)
                put_json_text(w);
            else
                put(w, any_key(w));
            put(w, i ? serial : "\": ");
        }
        put_json(w, depth + 1);
    }
    put(w, w->newline);
    put(w, kind == 3 ? "}" : "]");
}

static void write_json(struct writer *w)
{
    put_json(w, 0);
}

/* The last record is longer than a block, and so is entered in the middle. */
static void write_json_lines(struct writer *w)
{
    size_t least_bytes = w->least_bytes;
    w->newline = "";
    for (size_t left = 5; left--;) {
        w->least_bytes = left ? 0 : least_bytes;
        put_json(w, 0);
        put(w, "\n");
    }
}

static void put_xml_text(struct writer *w)
{
    put_text(w, "\"<&>\n",
             (const char *[]){"&quot;", "&lt;", "&amp;", "&#62;", *w->newline ? "\n" : "&#10;"});
}

static void put_element(struct writer *w, size_t depth)
{
    const char *name = any_key(w);
    put(w, "<");
    put(w, name);
    if (pick(w, 2)) {
        put(w, " ");
        put(w, any_key(w));
        put(w, "=\"");
        put_xml_text(w);
        put(w, "\"");
    }
    put(w, ">");
    for (size_t count = pick(w, 4); count || (!depth && w->out.size < w->least_bytes);
         count -= count > 0) {
        size_t kind = pick(w, depth < DEEPEST ? 5 : 3);
        if (kind == 0) {
            put_xml_text(w);
        } else if (kind < 3) {
            put(w, kind == 1 ? "<![CDATA[" : "<!--");
            put_text(w, ">-\n", (const char *[]){"", "", w->newline});
            put(w, kind == 1 ? "]]>" : "-->");
        } else {
            put_element(w, depth + 1);
        }
        put(w, w->newline);
    }
    put(w, "</");
    put(w, name);
    put(w, ">");
}

static void write_xml(struct writer *w)
{
    put(w, pick(w, 2) ? "<?xml version=\"1.0\" encoding=\"UTF-8\"?>" : "");
    put_element(w, 0);
}

#define LONG_NAME "an_entity_whose_name_is_longer_than_most"

/* An entity's value is a document of its own, in which some of the markup is spelt as numbers. */
static void write_xml_with_entities(struct writer *w)
{
    struct writer inner = *w;
    put_element(&inner, 1);
    put(w, "<!DOCTYPE a [<!ENTITY password 'Priya &e; Raman'>\n<!ENTITY " LONG_NAME
           " ''><!ENTITY e \"");
    for (size_t at = 0; at < inner.out.size; at++) {
        char spelt[8] = {(char)inner.out.bytes[at]};
        if (strchr("\"%&", *spelt) || (strchr("<>'", *spelt) && !pick(w, 3)))
            snprintf(spelt, sizeof spelt, "&#%d;", inner.out.bytes[at]);
        put(w, spelt);
    }
    rf_buffer_fini(&inner.out);
    put(w, "\">]>\n<a b='x&" LONG_NAME ";y'><name>Priya &e; Raman</name>&password;");
    put_element(w, 1);
    put(w, "</a>");
}

static void write_csv(struct writer *w)
{
    static const char *const heads[] = {"id,name,password\n", "Title,,\n\na,phone,b\n", "1,2,3\n"};
    put(w, heads[pick(w, COUNT(heads))]);
    for (size_t cell = 1; cell <= 12 || cell % 3 != 1 || w->out.size < w->least_bytes; cell++) {
        if (pick(w, 2)) {
            put(w, "\"");
            put_text(w, "\"", (const char *[]){"\"\""});
            put(w, "\"");
        } else {
            put_text(w, "\",\n", (const char *[]){"", "", ""});
        }
        put(w, cell % 3 ? "," : *w->newline ? w->newline : "\n");
    }
}

static void check(void (*write)(struct writer *), rf_skeleton_fn *skeleton)
{
    static const char *const newlines[] = {"", "\n", "\r\n"};
    for (size_t seed = 0; seed < SMALL_DOCUMENTS + COUNT(newlines); seed++) {
        struct writer w = {.seed = {1, seed, seed},
                           .newline = newlines[seed % COUNT(newlines)],
                           .least_bytes = seed < SMALL_DOCUMENTS ? 0 : LARGE_BYTES};
        struct rf_buffer structure = {0};
        write(&w);
        assert_true(skeleton(w.out.bytes, w.out.size, &structure));
        const char *broken = rf_promises_check(&w.out, skeleton);
        if (broken)
            fail_msg("seed %zu: not true that %s", seed, broken);
        rf_buffer_fini(&structure);
        rf_buffer_fini(&w.out);
    }
}

static void json_stays_valid(void **state)
{
    (void)state;
    check(write_json, rf_skeleton_json);
}

static void json_lines_stay_valid(void **state)
{
    (void)state;
    check(write_json_lines, rf_skeleton_json);
}

static void xml_stays_valid(void **state)
{
    (void)state;
    check(write_xml, rf_skeleton_xml);
}

static void entities_keep_their_elements(void **state)
{
    (void)state;
    check(write_xml_with_entities, rf_skeleton_xml);
}

static void csv_stays_valid(void **state)
{
    (void)state;
    check(write_csv, rf_skeleton_csv);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_stays_valid), cmocka_unit_test(json_lines_stay_valid),
        cmocka_unit_test(xml_stays_valid),  cmocka_unit_test(entities_keep_their_elements),
        cmocka_unit_test(csv_stays_valid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
