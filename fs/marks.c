#include "fs/marks.h"

#include "fs/key.h"
#include "fs/span_list.h"
#include "fs/wire.h"

#include <errno.h>
#include <openssl/crypto.h>
#include <string.h>
#include <zlib.h>

/* No list of spans holds it, so it starts a record wherever it stands. The same key tags file
 * names, and the NUL keeps a name from ever being a record. */
static const uint8_t magic[8] = "rfmarks";

enum {
    VERSION_AT = sizeof magic,
    KIND_AT = VERSION_AT + 1,
    SIZE_AT = KIND_AT + 1,
    SIZE_BYTES = 4,
    HEAD_BYTES = SIZE_AT + SIZE_BYTES,
    CHECK_BYTES = 4,
    TAIL_BYTES = RF_HASH_BYTES + CHECK_BYTES,
    NAME_BYTES = 2 * RF_HASH_BYTES,
    COUNT_BYTES = 8,
};

/* Puts the body's size into the head, and appends the mark and the checksum. */
static int finish_frame(struct rf_buffer *frame, const struct rf_hash *key)
{
    size_t size = frame->size;
    if (!rf_buffer_extend(frame, TAIL_BYTES) || frame->failed)
        return -ENOMEM;
    if (size - HEAD_BYTES > RF_MARKS_MAX_BODY_BYTES)
        return -EFBIG;
    rf_wire_put(frame->bytes + SIZE_AT, SIZE_BYTES, size - HEAD_BYTES);
    struct rf_hash mark = {0};
    int error = rf_key_hash(key, frame->bytes, size, &mark);
    memcpy(frame->bytes + size, &mark, sizeof mark);
    size += sizeof mark;
    rf_wire_put(frame->bytes + size, CHECK_BYTES, crc32_z(0, frame->bytes, size));
    return error;
}

static struct rf_buffer start_frame(enum rf_marks_kind kind)
{
    uint8_t head[HEAD_BYTES] = {[VERSION_AT] = RF_MARKS_VERSION, [KIND_AT] = kind};
    memcpy(head, magic, sizeof magic);
    struct rf_buffer frame = {0};
    rf_buffer_append(&frame, head, sizeof head);
    return frame;
}

static int send_take(struct rf_marks_writer *writer, struct rf_buffer frame)
{
    int error = finish_frame(&frame, &writer->key);
    pthread_mutex_lock(&writer->lock);
    if (writer->error)
        error = writer->error;
    if (!error && (!fwrite(frame.bytes, frame.size, 1, writer->out) || fflush(writer->out)))
        error = -errno;
    if (!error) {
        writer->blocks += frame.bytes[KIND_AT] == RF_MARKS_BLOCK;
        writer->bytes += frame.size;
    }
    writer->error = error;
    pthread_mutex_unlock(&writer->lock);
    rf_buffer_fini(&frame);
    return error;
}

void rf_marks_begin(struct rf_marks_writer *writer, FILE *out, const struct rf_hash *key)
{
    *writer = (struct rf_marks_writer){.out = out, .key = *key};
    pthread_mutex_init(&writer->lock, NULL);
    send_take(writer, start_frame(RF_MARKS_BEGIN));
}

int rf_marks_write(struct rf_marks_writer *writer, const struct rf_marks_block *block)
{
    struct rf_buffer frame = start_frame(RF_MARKS_BLOCK);
    rf_buffer_append(&frame, &block->identity, RF_HASH_BYTES);
    rf_buffer_append(&frame, &block->hash, RF_HASH_BYTES);
    rf_buffer_append(&frame, block->list, block->list_bytes);
    return send_take(writer, frame);
}

int rf_marks_end(struct rf_marks_writer *writer, bool whole)
{
    if (whole) {
        uint8_t count[COUNT_BYTES];
        rf_wire_put(count, sizeof count, writer->blocks);
        struct rf_buffer frame = start_frame(RF_MARKS_END);
        rf_buffer_append(&frame, count, sizeof count);
        send_take(writer, frame);
    }
    pthread_mutex_destroy(&writer->lock);
    return writer->error;
}

static bool read_body(uint8_t kind, const uint8_t *body, size_t size,
                      struct rf_marks_record *record)
{
    if (kind == RF_MARKS_END && size == COUNT_BYTES) {
        record->blocks = rf_wire_get(body, COUNT_BYTES);
        return true;
    }
    if (kind != RF_MARKS_BLOCK || size < NAME_BYTES)
        return kind == RF_MARKS_BEGIN && !size;
    struct rf_marks_block *block = &record->block;
    memcpy(&block->identity, body, RF_HASH_BYTES);
    memcpy(&block->hash, body + RF_HASH_BYTES, RF_HASH_BYTES);
    block->list = body + NAME_BYTES;
    block->list_bytes = size - NAME_BYTES;
    return rf_span_list_is_sound(block->list, block->list_bytes);
}

/* The checksum guards nothing: it only tells an accident from a wrong key. */
static int judge_frame(const struct rf_marks_reader *reader, struct rf_marks_record *record)
{
    const uint8_t *bytes = reader->frame.bytes;
    size_t marked = reader->frame.size - TAIL_BYTES, checked = marked + RF_HASH_BYTES;
    if (crc32_z(0, bytes, checked) != rf_wire_get(bytes + checked, CHECK_BYTES))
        return 0;
    struct rf_hash mark;
    int error = rf_key_hash(&reader->key, bytes, marked, &mark);
    if (error)
        return error;
    if (bytes[VERSION_AT] != RF_MARKS_VERSION)
        record->kind = RF_MARKS_UNKNOWN;
    else if (CRYPTO_memcmp(&mark, bytes + marked, sizeof mark) != 0)
        record->kind = RF_MARKS_UNMARKED;
    else if (read_body(bytes[KIND_AT], bytes + HEAD_BYTES, marked - HEAD_BYTES, record))
        record->kind = bytes[KIND_AT];
    return 0;
}

/* Takes one more byte of a frame, and says whether it is the last. Memory follows the bytes that
 * come, not the size that is claimed. */
static bool completes_frame(struct rf_marks_reader *reader, uint8_t byte)
{
    struct rf_buffer *frame = &reader->frame;
    rf_buffer_append(frame, &byte, 1);
    if (frame->size < HEAD_BYTES)
        return false;
    uint64_t body_bytes = rf_wire_get(frame->bytes + SIZE_AT, SIZE_BYTES);
    if (body_bytes > RF_MARKS_MAX_BODY_BYTES)
        frame->size = 0;
    return frame->size == HEAD_BYTES + body_bytes + TAIL_BYTES;
}

/* All from reader->start on is unaccounted for. It is damage unless it turns out to be a frame. */
int rf_marks_read(struct rf_marks_reader *reader, struct rf_marks_record *record)
{
    *record = (struct rf_marks_record){.kind = RF_MARKS_DAMAGED, .offset = reader->start};
    struct rf_buffer *frame = &reader->frame;
    const uint64_t magic_bytes = rf_wire_get(magic, sizeof magic);
    for (int byte; !frame->failed && (byte = getc_unlocked(reader->in)) != EOF;) {
        reader->offset++;
        reader->last_bytes = reader->last_bytes >> 8 | (uint64_t)byte << 56;
        if (reader->last_bytes == magic_bytes) {
            frame->size = 0;
            rf_buffer_append(frame, magic, sizeof magic);
            if (reader->offset - sizeof magic <= reader->start)
                continue;
            reader->start = reader->offset - sizeof magic;
            return 0;
        }
        if (!frame->size || !completes_frame(reader, (uint8_t)byte))
            continue;
        int error = judge_frame(reader, record);
        frame->size = 0;
        if (error || record->kind != RF_MARKS_DAMAGED) {
            reader->start = reader->offset;
            return error;
        }
    }
    if (frame->failed || ferror(reader->in))
        return frame->failed ? -ENOMEM : -errno;
    if (reader->start == reader->offset)
        record->kind = RF_MARKS_NO_MORE;
    reader->start = reader->offset;
    return 0;
}

void rf_marks_reader_fini(struct rf_marks_reader *reader)
{
    rf_buffer_fini(&reader->frame);
}
