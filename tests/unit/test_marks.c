/* Whatever happens to an export, a cache gets only spans that were marked for it. */
#include "fs/import.h"
#include "fs/key.h"
#include "fs/redactor.h"
#include "fs/span_list.h"
#include "fs/upkeep.h"
#include "fs/wire.h"
#include "tests/support/redaction.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* The offsets are those of redactfs-marks(7). */
enum {
    VERSION_AT = 8,
    SIZE_AT = 10,
    HEAD_BYTES = 14,
    CHECK_BYTES = 4,
    BLOCKS = 4,
    RECORDS = BLOCKS + 2,
    ROUNDS = 200,
};

static const struct rf_hash key = {{1}}, identity = {{2}};

struct sample {
    void *scratch;
    struct rf_cache *cache;
    struct rf_buffer stream, lists[BLOCKS];
    size_t starts[RECORDS + 1];
};

static struct rf_buffer random_list(unsigned short seed[3], size_t count)
{
    struct rf_spans spans = {0};
    for (size_t end = 0; spans.count < count;) {
        size_t start = end + (size_t)nrand48(seed) % 20;
        end = start + 1 + (size_t)nrand48(seed) % 20;
        rf_spans_add(&spans, start, end, 1 + nrand48(seed) % (RF_CLASS_COUNT - 1));
    }
    struct rf_buffer list = {0};
    rf_span_list_write(&spans, &list);
    rf_spans_fini(&spans);
    return list;
}

static struct rf_buffer export_of(const struct rf_marks_block *blocks, size_t count)
{
    char *bytes;
    size_t size;
    FILE *out = open_memstream(&bytes, &size);
    struct rf_marks_writer writer;
    rf_marks_begin(&writer, out, &key);
    for (size_t i = 0; i < count; i++)
        rf_marks_write(&writer, &blocks[i]);
    assert_int_equal(rf_marks_end(&writer, true), 0);
    assert_int_equal(fclose(out), 0);
    return (struct rf_buffer){(uint8_t *)bytes, size, size, false};
}

static struct rf_import import_as(struct rf_cache *cache, const struct rf_hash *as,
                                  const struct rf_hash *under, struct rf_buffer stream)
{
    struct rf_import import = {.cache = cache, .identity = *as};
    FILE *in = fmemopen(stream.bytes, stream.size, "r");
    assert_non_null(in);
    assert_int_equal(rf_import_run(&import, in, under), 0);
    fclose(in);
    return import;
}

static struct rf_import import_block(struct rf_cache *cache, struct rf_marks_block block)
{
    struct rf_buffer stream = export_of(&block, 1);
    struct rf_import import = import_as(cache, &block.identity, &key, stream);
    rf_buffer_fini(&stream);
    return import;
}

static uint64_t taken(struct rf_import import)
{
    return import.records[RF_IMPORT_STORED] + import.records[RF_IMPORT_KNOWN];
}

static int set_up(void **state)
{
    static struct sample sample;
    struct rf_marks_block blocks[BLOCKS];
    unsigned short seed[3] = {1, 2, 3};
    for (size_t i = 0; i < BLOCKS; i++) {
        struct rf_buffer *list = &sample.lists[i];
        *list = random_list(seed, 2 * i);
        blocks[i] = (struct rf_marks_block){identity, {{i}}, list->bytes, list->size};
    }
    sample.stream = export_of(blocks, BLOCKS);
    for (size_t i = 0, at = 0; i < RECORDS; sample.starts[++i] = at)
        at += HEAD_BYTES + rf_wire_get(sample.stream.bytes + at + SIZE_AT, 4) + RF_HASH_BYTES +
              CHECK_BYTES;
    *state = &sample;
    return rf_scratch_enter(&sample.scratch) || rf_cache_open("cache", 0, &sample.cache);
}

static int tear_down(void **state)
{
    struct sample *sample = *state;
    rf_cache_close(sample->cache);
    rf_buffer_fini(&sample->stream);
    for (size_t i = 0; i < BLOCKS; i++)
        rf_buffer_fini(&sample->lists[i]);
    return rf_scratch_leave(&sample->scratch);
}

/* The cache is sound, and holds `count` of the sample's blocks as they were sent. */
static void assert_holds(const struct sample *sample, size_t count)
{
    struct rf_cache_cursor at = {0};
    while (!rf_cache_next_spans(sample->cache, &at)) {
        assert_in_range(at.hash.bytes[0], 0, BLOCKS - 1);
        assert_memory_equal(&at.hash, &(struct rf_hash){{at.hash.bytes[0]}}, RF_HASH_BYTES);
        assert_memory_equal(&at.identity, &identity, RF_HASH_BYTES);
        const struct rf_buffer *list = &sample->lists[at.hash.bytes[0]];
        assert_int_equal(at.value.size, list->size);
        assert_memory_equal(at.value.bytes, list->bytes, list->size);
    }
    rf_buffer_fini(&at.value);
    struct rf_upkeep found;
    assert_int_equal(rf_upkeep_verify("cache", &found), 0);
    assert_false(found.database_damaged || found.damaged);
    assert_int_equal(found.entries, count);
}

static size_t record_at(const struct sample *sample, size_t offset)
{
    size_t record = 0;
    while (offset >= sample->starts[record + 1])
        record++;
    return record;
}

static uint64_t blocks_but(size_t record)
{
    return BLOCKS - (record >= 1 && record <= BLOCKS);
}

static void a_cut_is_noticed_and_spoils_no_later_export(void **state)
{
    const struct sample *sample = *state;
    for (size_t size = 1; size < sample->stream.size; size++) {
        struct rf_buffer stream = {0};
        rf_buffer_append(&stream, sample->stream.bytes, size);
        size_t record = record_at(sample, size), before = record ? record - 1 : 0;
        struct rf_import import = import_as(sample->cache, &identity, &key, stream);
        assert_int_equal(taken(import), before);
        assert_int_equal(import.whole_exports, 0);
        assert_int_equal(import.incomplete_exports, record > 0);
        assert_int_equal(import.records[RF_IMPORT_DAMAGED], size > sample->starts[record]);

        rf_buffer_append(&stream, sample->stream.bytes, sample->stream.size);
        import = import_as(sample->cache, &identity, &key, stream);
        assert_int_equal(taken(import), before + BLOCKS);
        assert_int_equal(import.whole_exports, 1);
        assert_int_equal(import.incomplete_exports, record > 0);
        rf_buffer_fini(&stream);
    }
    assert_holds(sample, BLOCKS);
}

static void a_flipped_byte_costs_only_its_record(void **state)
{
    const struct sample *sample = *state;
    unsigned short seed[3] = {4, 5, 6};
    for (size_t at = 0; at < sample->stream.size; at++) {
        uint8_t flip = 1 + nrand48(seed) % 255;
        sample->stream.bytes[at] ^= flip;
        struct rf_import import = import_as(sample->cache, &identity, &key, sample->stream);
        sample->stream.bytes[at] ^= flip;
        assert_int_equal(taken(import), blocks_but(record_at(sample, at)));
        assert_int_equal(import.records[RF_IMPORT_DAMAGED], 1);
        assert_int_equal(import.incomplete_exports, 1);
    }
    assert_holds(sample, BLOCKS);
}

static void renew_checksum(const struct sample *sample, size_t record)
{
    uint8_t *bytes = sample->stream.bytes + sample->starts[record];
    size_t size = sample->starts[record + 1] - sample->starts[record] - CHECK_BYTES;
    rf_wire_put(bytes + size, CHECK_BYTES, crc32_z(0, bytes, size));
}

static void a_right_checksum_does_not_make_a_mark(void **state)
{
    const struct sample *sample = *state;
    for (size_t at = 0; at < sample->stream.size; at++) {
        size_t record = record_at(sample, at), within = at - sample->starts[record];
        if (at + CHECK_BYTES >= sample->starts[record + 1])
            continue;
        sample->stream.bytes[at] ^= 2;
        renew_checksum(sample, record);
        struct rf_import import = import_as(sample->cache, &identity, &key, sample->stream);
        sample->stream.bytes[at] ^= 2;
        renew_checksum(sample, record);
        bool unframed = within < VERSION_AT || (within >= SIZE_AT && within < HEAD_BYTES);
        enum rf_import_fate fate = within == VERSION_AT ? RF_IMPORT_UNKNOWN : RF_IMPORT_UNMARKED;
        assert_int_equal(import.records[unframed ? RF_IMPORT_DAMAGED : fate], 1);
        assert_int_equal(taken(import), blocks_but(record));
    }
    assert_holds(sample, BLOCKS);
}

static void another_key_or_identity_stores_nothing(void **state)
{
    const struct sample *sample = *state;
    for (size_t i = 0; i < RF_HASH_BYTES; i++) {
        struct rf_hash other_key = key, other_identity = identity;
        other_key.bytes[i] ^= 0x80;
        other_identity.bytes[i] ^= 0x80;
        struct rf_import import = import_as(sample->cache, &identity, &other_key, sample->stream);
        assert_int_equal(import.records[RF_IMPORT_UNMARKED], RECORDS);
        import = import_as(sample->cache, &other_identity, &key, sample->stream);
        assert_int_equal(import.records[RF_IMPORT_FOREIGN], BLOCKS);
        assert_int_equal(import.foreign_exports, 1);
    }
    assert_holds(sample, 0);
}

static void a_missing_record_is_noticed(void **state)
{
    const struct sample *sample = *state;
    for (size_t record = 0; record < RECORDS; record++) {
        struct rf_buffer stream = {0};
        size_t next = sample->starts[record + 1];
        rf_buffer_append(&stream, sample->stream.bytes, sample->starts[record]);
        rf_buffer_append(&stream, sample->stream.bytes + next, sample->stream.size - next);
        struct rf_import import = import_as(sample->cache, &identity, &key, stream);
        assert_int_equal(import.incomplete_exports, 1);
        assert_int_equal(taken(import), blocks_but(record));
        rf_buffer_fini(&stream);
    }
}

static void claimed_sizes_take_no_memory(void **state)
{
    const struct sample *sample = *state;
    const uint32_t sizes[] = {RF_MARKS_MAX_BODY_BYTES, RF_MARKS_MAX_BODY_BYTES + 1, UINT32_MAX};
    struct rf_buffer stream = {0};
    for (size_t i = 0; i < 30000; i++) {
        rf_buffer_append(&stream, sample->stream.bytes, HEAD_BYTES);
        rf_wire_put(stream.bytes + stream.size - 4, 4, sizes[i % COUNT(sizes)]);
    }
    memset(rf_buffer_extend(&stream, 100000), 0, 100000);
    struct rf_marks_reader reader = {.in = fmemopen(stream.bytes, stream.size, "r"), .key = key};
    struct rf_marks_record record;
    size_t damaged = 0;
    while (!rf_marks_read(&reader, &record) && record.kind == RF_MARKS_DAMAGED)
        assert_int_equal(record.offset, HEAD_BYTES * damaged++);
    assert_int_equal(damaged, 30000);
    assert_in_range(reader.frame.capacity, 0, 1000);
    rf_marks_reader_fini(&reader);
    fclose(reader.in);
    rf_buffer_fini(&stream);
}

static void marked_nonsense_is_damage(void **state)
{
    const struct sample *sample = *state;
    static const struct {
        uint8_t bytes[2 * RF_STORED_SPAN_BYTES];
        size_t size;
    } lists[] = {
        {{0, 0, 0, 0, 5, 0, 0, 0, 1}, 8},
        {{5, 0, 0, 0, 5, 0, 0, 0, 1}, 9},
        {{0, 0, 0, 0, 5, 0, 0, 0, RF_CLASS_NONE}, 9},
        {{0, 0, 0, 0, 5, 0, 0, 0, RF_CLASS_COUNT}, 9},
        {{0, 0, 0, 0, 5, 0, 0, 0, 1, 4, 0, 0, 0, 6, 0, 0, 0, 1}, 18},
    };
    for (size_t i = 0; i < COUNT(lists); i++) {
        struct rf_marks_block block = {identity, {{0}}, lists[i].bytes, lists[i].size};
        assert_int_equal(import_block(sample->cache, block).records[RF_IMPORT_DAMAGED], 1);
    }
    assert_holds(sample, 0);
}

static void paint(const struct rf_buffer *list, bool hidden[ROUNDS])
{
    struct rf_spans spans = {0};
    rf_span_list_read(list->bytes, list->size, &spans);
    for (size_t i = 0; i < spans.count; i++)
        memset(hidden + spans.items[i].start, true, spans.items[i].end - spans.items[i].start);
    rf_spans_fini(&spans);
}

static void a_block_keeps_all_that_any_record_hid(void **state)
{
    const struct sample *sample = *state;
    unsigned short seed[3] = {7, 8, 9};
    for (size_t round = 0; round < ROUNDS; round++) {
        struct rf_hash hash = {{round}};
        bool expected[ROUNDS] = {0}, found[ROUNDS] = {0};
        for (int i = 0; i < 3; i++) {
            struct rf_buffer list = random_list(seed, (size_t)nrand48(seed) % 5);
            paint(&list, expected);
            import_block(sample->cache,
                         (struct rf_marks_block){identity, hash, list.bytes, list.size});
            rf_buffer_fini(&list);
        }
        struct rf_buffer list = {0};
        struct rf_cache_name name = {RF_CACHE_SPANS, &identity, &hash};
        assert_true(rf_cache_get(sample->cache, name, &list));
        assert_true(rf_span_list_is_sound(list.bytes, list.size));
        paint(&list, found);
        assert_memory_equal(found, expected, sizeof found);
        rf_buffer_fini(&list);
    }
}

/* Imports the list as the model's spans for the text, and gives the text's view. */
static struct rf_buffer view_after(struct rf_redactor *redactor, const struct rf_rig *rig,
                                   const char *text, struct rf_buffer list)
{
    struct rf_extent extent = {(const uint8_t *)text, strlen(text), 0, true};
    struct rf_marks_block record = {*rf_engine_model_identity(rig->engine), .list = list.bytes,
                                    .list_bytes = list.size};
    struct rf_block *block;
    struct rf_buffer view = {0};
    assert_int_equal(rf_block_create(rig->engine, &extent, 0, NULL, &block), 0);
    assert_int_equal(rf_redactor_hash(redactor, block, NULL, &record.hash), 0);
    import_block(redactor->cache, record);
    assert_int_equal(rf_redactor_redact(redactor, rig->worker, block, NULL, &view), 0);
    rf_buffer_append(&view, "", 1);
    rf_block_destroy(block);
    return view;
}

static void wider_spans_replace_a_view_that_is_cached(void **state)
{
    const struct sample *sample = *state;
    struct rf_rig rig;
    rf_rig_init(&rig, RF_RIG_SILENT, RF_STYLE_LABEL, NULL);
    struct rf_redactor redactor = {.engine = rig.engine, .cache = sample->cache};
    uint8_t span[] = {0, 0, 0, 0, 5, 0, 0, 0, RF_CLASS_PERSON};
    for (size_t step = 0; step < 3; step++) {
        struct rf_buffer list = {.bytes = span, .size = step == 1 ? sizeof span : 0};
        struct rf_buffer view = view_after(&redactor, &rig, "Quill wrote this.\n", list);
        assert_int_equal(strstr((const char *)view.bytes, "[PERSON]") != NULL, step > 0);
        rf_buffer_fini(&view);
    }
    rf_rig_fini(&rig);
}

/* Spans that overrun their block are a miss, and any others leave the rules at work. */
static void no_marked_spans_undo_the_rules_or_fail_a_read(void **state)
{
    const struct sample *sample = *state;
    static const char *const forms[][2] = {
        {"", ": write to ann@example.org, \xc3\xa9\xc3\xa9 or\nring later.\n"},
        {"{\"n\": ", ", \"a\": \"\\u00e9 ann@example.org\", \"b\": [\"some more\", 12345]}\n"},
        {"id,to,note\n", ",ann@example.org,\"a \"\"b\"\"\"\n2,,c\n"},
    };
    struct rf_rig rig;
    rf_rig_init(&rig, RF_RIG_SILENT, RF_STYLE_PSEUDONYM, NULL);
    struct rf_redactor redactor = {.engine = rig.engine, .cache = sample->cache};
    unsigned short seed[3] = {10, 11, 12};
    for (size_t round = 0; round < ROUNDS; round++) {
        char text[200];
        const char *const *form = forms[round % COUNT(forms)];
        snprintf(text, sizeof text, "%s%zu%s", form[0], round, form[1]);
        struct rf_buffer list = random_list(seed, (size_t)nrand48(seed) % 6);
        struct rf_buffer view = view_after(&redactor, &rig, text, list);
        assert_null(strstr((const char *)view.bytes, "example"));
        rf_buffer_fini(&list);
        rf_buffer_fini(&view);
    }
    assert_true(redactor.span_hits > 0 && redactor.blocks_tagged > 0);
    rf_rig_fini(&rig);
}

/* The identity is of the release that wrote it, so only the stream is held to account. */
static void an_export_of_version_1_is_read_whole(void **state)
{
    (void)state;
    static const uint8_t names[] = {12, 0, 0, 0, 27, 0, 0, 0, RF_CLASS_PERSON,
                                    54, 0, 0, 0, 63, 0, 0, 0, RF_CLASS_PERSON};
    struct rf_key shared;
    assert_int_equal(rf_key_load("tests/data/marks/key", &shared), 0);
    struct rf_marks_reader reader = {.in = fopen("tests/data/marks/version-1.marks", "rb"),
                                     .key = shared.marks};
    assert_non_null(reader.in);
    const enum rf_marks_kind kinds[] = {RF_MARKS_BEGIN, RF_MARKS_BLOCK, RF_MARKS_BLOCK,
                                        RF_MARKS_END, RF_MARKS_NO_MORE};
    for (size_t i = 0; i < COUNT(kinds); i++) {
        struct rf_marks_record record;
        assert_int_equal(rf_marks_read(&reader, &record), 0);
        assert_int_equal(record.kind, kinds[i]);
        assert_int_equal(record.blocks, i == 3 ? 2 : 0);
        assert_int_equal(record.block.list_bytes, i == 2 ? sizeof names : 0);
        if (i == 2) {
            assert_memory_equal(&record.block.identity, "\x87\x51\x60\x95", 4);
            assert_memory_equal(&record.block.hash, "\xa1\xb6\x79\x1c", 4);
            assert_memory_equal(record.block.list, names, sizeof names);
        }
    }
    rf_marks_reader_fini(&reader);
    fclose(reader.in);
}

int main(void)
{
#define sample_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_export_of_version_1_is_read_whole),
        sample_test(a_cut_is_noticed_and_spoils_no_later_export),
        sample_test(a_flipped_byte_costs_only_its_record),
        sample_test(a_right_checksum_does_not_make_a_mark),
        sample_test(another_key_or_identity_stores_nothing),
        sample_test(a_missing_record_is_noticed),
        sample_test(claimed_sizes_take_no_memory),
        sample_test(marked_nonsense_is_damage),
        sample_test(a_block_keeps_all_that_any_record_hid),
        sample_test(wider_spans_replace_a_view_that_is_cached),
        sample_test(no_marked_spans_undo_the_rules_or_fail_a_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
