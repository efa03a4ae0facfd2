/* Many readers of gzip stop after one member, so the pieces make one: each is a run of deflate
 * blocks that ends on a byte. Its own CRC and size follow it, and the joint takes them off. */
#include "fs/codec.h"
#include "fs/wire.h"

#include <errno.h>
#include <stdlib.h>

#define ZLIB_CONST
#include <zlib.h>

enum {
    LEVEL = 6,
    MEMORY_LEVEL = 8,
    GZIP_WRAPPER = 16,
    TRAILER_BYTES = 8,
};

static bool starts(const uint8_t magic[RF_CODEC_MAGIC_BYTES])
{
    return magic[0] == 0x1f && magic[1] == 0x8b;
}

static int begin(void **decoder)
{
    if (*decoder)
        return inflateReset(*decoder) == Z_OK ? 0 : -ENOMEM;
    *decoder = calloc(1, sizeof(z_stream));
    return *decoder && inflateInit2(*decoder, MAX_WBITS + GZIP_WRAPPER) == Z_OK ? 0 : -ENOMEM;
}

static int decode(void *decoder, struct rf_codec_flow *flow)
{
    z_stream *stream = decoder;
    stream->next_in = flow->in;
    stream->avail_in = (uInt)flow->in_size;
    stream->next_out = flow->out;
    stream->avail_out = (uInt)flow->out_size;
    int code = inflate(stream, Z_NO_FLUSH);
    rf_codec_flow_leave(flow, stream->avail_in, stream->avail_out);
    flow->member_ended = code == Z_STREAM_END;
    if (code == Z_OK || code == Z_STREAM_END || code == Z_BUF_ERROR)
        return 0;
    return code == Z_MEM_ERROR ? -ENOMEM : -EILSEQ;
}

static void destroy(void *decoder)
{
    inflateEnd(decoder);
    free(decoder);
}

static void put_trailer(uint8_t *trailer, uint64_t checksum, uint64_t content_size)
{
    rf_wire_put(trailer, 4, checksum);
    rf_wire_put(trailer + 4, 4, content_size);
}

static bool pack(const uint8_t *bytes, size_t size, uint8_t *piece, size_t *piece_size)
{
    z_stream stream = {.next_in = bytes,
                       .avail_in = (uInt)size,
                       .next_out = piece,
                       .avail_out = (uInt)(*piece_size - TRAILER_BYTES)};
    if (deflateInit2(&stream, LEVEL, Z_DEFLATED, -MAX_WBITS, MEMORY_LEVEL, Z_DEFAULT_STRATEGY))
        return false;
    bool packed = deflate(&stream, Z_SYNC_FLUSH) == Z_OK && stream.avail_out;
    put_trailer(piece + stream.total_out, crc32_z(0, bytes, size), size);
    *piece_size = stream.total_out + TRAILER_BYTES;
    deflateEnd(&stream);
    return packed;
}

static void open_member(struct rf_buffer *out)
{
    static const uint8_t header[] = {0x1f, 0x8b, Z_DEFLATED, 0, 0, 0, 0, 0, 0, 3 /* Unix */};
    rf_buffer_append(out, header, sizeof header);
}

static void join(struct rf_joint *joint, const struct rf_buffer *piece)
{
    const uint8_t *trailer = piece->bytes + piece->size - TRAILER_BYTES;
    uint32_t size = (uint32_t)rf_wire_get(trailer + 4, 4);
    joint->checksum = (uint32_t)crc32_combine(joint->checksum, rf_wire_get(trailer, 4), size);
    joint->content_size += size;
}

static void close_member(const struct rf_joint *joint, struct rf_buffer *out)
{
    uint8_t end[2 + TRAILER_BYTES] = {3, 0}; /* an empty block, marked as the last */
    put_trailer(end + 2, joint->checksum, joint->content_size);
    rf_buffer_append(out, end, sizeof end);
}

const struct rf_codec rf_codec_gzip = {
    .name = "gzip",
    .version = zlibVersion,
    .starts = starts,
    .begin = begin,
    .decode = decode,
    .destroy = destroy,
    .pack = pack,
    .trailer_bytes = TRAILER_BYTES,
    .open = open_member,
    .join = join,
    .close = close_member,
};
