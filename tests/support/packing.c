#include "tests/support/packing.h"

#include "engine/bounds.h"
#include "tests/support/require.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

const struct rf_codec *const rf_packing_codecs[RF_PACKING_CODECS] = {&rf_codec_gzip, &rf_codec_zstd,
                                                                     &rf_codec_xz, &rf_codec_bzip2};

void rf_packing_pack(const struct rf_codec *codec, const void *content, size_t size,
                     size_t piece_bytes, struct rf_buffer *file)
{
    struct rf_joint joint = {.codec = codec};
    require(!rf_joint_open(&joint, file));
    for (size_t at = 0; at < size; at += piece_bytes) {
        struct rf_buffer part = {.bytes = (uint8_t *)content + at,
                                 .size = rf_min(piece_bytes, size - at)};
        struct rf_buffer piece = {0};
        require(!rf_codec_pack(codec, &part, &piece));
        rf_buffer_append(file, piece.bytes, rf_joint_add(&joint, &piece));
        rf_buffer_fini(&piece);
    }
    require(!rf_joint_close(&joint, file));
}

static ssize_t read_memory(const void *context, uint64_t offset, size_t size, uint8_t *bytes)
{
    const struct rf_buffer *file = context;
    require(offset <= file->size);
    size = rf_min(size, file->size - offset);
    memcpy(bytes, file->bytes + offset, size);
    return (ssize_t)size;
}

const char *rf_packing_unpack(const struct rf_engine *engine, const struct rf_codec *codec,
                              const void *file, size_t size, struct rf_buffer *content)
{
    struct rf_intake intake = {read_memory,
                               &(struct rf_buffer){.bytes = (uint8_t *)file, .size = size}};
    struct rf_unpacker *unpacker;
    struct rf_block *block;
    const char *withheld, *checked;
    size_t start = content->size;
    int error;
    require(!rf_unpacker_create(engine, codec, &unpacker));
    while (!(error = rf_unpacker_next(unpacker, intake, &block, &withheld)) && block) {
        require(!rf_block_render(block, &(struct rf_spans){0}, content));
        rf_block_destroy(block);
    }
    rf_unpacker_destroy(unpacker);
    require(error == (withheld ? -EILSEQ : 0));

    uint64_t content_size;
    require(!rf_unpacker_create(engine, codec, &unpacker));
    require(rf_unpacker_check(unpacker, intake, &content_size, &checked) == error);
    rf_unpacker_destroy(unpacker);
    require(checked == withheld && (withheld || content_size == content->size - start));
    return withheld;
}
