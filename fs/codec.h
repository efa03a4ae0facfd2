/* The compressed formats, each a thin cover over its library. A file is decoded in order, and
 * written from pieces that were compressed apart, so that any thread may make any piece. */
#ifndef RF_FS_CODEC_H
#define RF_FS_CODEC_H

#include "engine/buffer.h"

enum {
    RF_CODEC_MAGIC_BYTES = 10, /* no magic number is longer, and none holds a line break */
    RF_CODEC_WINDOW_BITS = 27, /* the most history that a decoder may keep: 128 MiB */
    RF_CODEC_EDGE_BYTES = 32,  /* the most that stands before the first piece or after the last */
    RF_CODEC_VERSIONS_BYTES = 256,
};

/* What is left of a decoder's input and of the room for its output. */
struct rf_codec_flow {
    const uint8_t *in;
    size_t in_size;
    uint8_t *out;
    size_t out_size;
    bool member_ended;
};

/* The pieces of one file so far. Set `codec` and zero the rest. */
struct rf_joint {
    const struct rf_codec *codec;
    uint64_t pieces;
    uint32_t checksum, content_size;
};

struct rf_codec {
    const char *name;
    const char *(*version)(void);
    bool (*starts)(const uint8_t magic[RF_CODEC_MAGIC_BYTES]);

    /* Readies *decoder, which is NULL at first, for a member: a gzip member, a frame, a stream. */
    int (*begin)(void **decoder);
    /* -EILSEQ: the data is damaged. -E2BIG: it needs too much memory. */
    int (*decode)(void *decoder, struct rf_codec_flow *flow);
    void (*destroy)(void *decoder);

    /* Writes a piece into *piece_size bytes, and gives its size there. */
    bool (*pack)(const uint8_t *bytes, size_t size, uint8_t *piece, size_t *piece_size);

    /* For a format whose pieces make one member. Otherwise NULL, and each is a member itself. */
    size_t trailer_bytes; /* what ends each piece is for `join`, and stays out of the file */
    void (*open)(struct rf_buffer *out);
    void (*join)(struct rf_joint *joint, const struct rf_buffer *piece);
    void (*close)(const struct rf_joint *joint, struct rf_buffer *out);
};

extern const struct rf_codec rf_codec_gzip, rf_codec_zstd, rf_codec_xz, rf_codec_bzip2;

/* The format of a file that starts with these bytes, or NULL. */
const struct rf_codec *rf_codec_find(const uint8_t *head, size_t size);

/* Names all that decides the compressed bytes of a given content, for the view identity. */
void rf_codec_versions(char text[RF_CODEC_VERSIONS_BYTES]);

/* Appends the piece that holds `content`. */
int rf_codec_pack(const struct rf_codec *codec, const struct rf_buffer *content,
                  struct rf_buffer *out);

/* A file is what `open` appends, as much of each piece as `add` says, and what `close` appends. */
int rf_joint_open(const struct rf_joint *joint, struct rf_buffer *out);
size_t rf_joint_add(struct rf_joint *joint, const struct rf_buffer *piece);
int rf_joint_close(const struct rf_joint *joint, struct rf_buffer *out);

static inline void rf_codec_flow_leave(struct rf_codec_flow *flow, size_t in_size, size_t out_size)
{
    flow->in += flow->in_size - in_size;
    flow->out += flow->out_size - out_size;
    flow->in_size = in_size;
    flow->out_size = out_size;
}

#endif
