#include "fs/codec.h"

#include "engine/bounds.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Raise it with any change to how pieces are written, or to the limits of fs/unpacker.c. */
#define PACKING_VERSION "packing 1"

static const struct rf_codec *const codecs[] = {&rf_codec_gzip, &rf_codec_zstd, &rf_codec_xz,
                                                &rf_codec_bzip2, NULL};

const struct rf_codec *rf_codec_find(const uint8_t *head, size_t size)
{
    uint8_t magic[RF_CODEC_MAGIC_BYTES];
    memset(magic, '\n', sizeof magic);
    memcpy(magic, head, rf_min(size, sizeof magic));
    const struct rf_codec *const *codec = codecs;
    while (*codec && !(*codec)->starts(magic))
        codec++;
    return *codec;
}

void rf_codec_versions(char text[RF_CODEC_VERSIONS_BYTES])
{
    char *end = stpcpy(text, PACKING_VERSION);
    for (const struct rf_codec *const *codec = codecs; *codec; codec++)
        end += sprintf(end, "; %.8s %.40s", (*codec)->name, (*codec)->version());
}

int rf_codec_pack(const struct rf_codec *codec, const struct rf_buffer *content,
                  struct rf_buffer *out)
{
    /* Beyond each library's worst case. `out` is kept, so it gets only the room that it needs. */
    size_t size = content->size + content->size / 4 + 1024;
    uint8_t *piece = malloc(size);
    const uint8_t *bytes = content->size ? content->bytes : (const uint8_t *)"";
    bool packed = piece && codec->pack(bytes, content->size, piece, &size);
    if (packed)
        rf_buffer_append(out, piece, size);
    free(piece);
    return packed && !out->failed ? 0 : -ENOMEM;
}

int rf_joint_open(const struct rf_joint *joint, struct rf_buffer *out)
{
    if (joint->codec->open)
        joint->codec->open(out);
    return out->failed ? -ENOMEM : 0;
}

size_t rf_joint_add(struct rf_joint *joint, const struct rf_buffer *piece)
{
    joint->pieces++;
    if (joint->codec->join)
        joint->codec->join(joint, piece);
    return piece->size - joint->codec->trailer_bytes;
}

int rf_joint_close(const struct rf_joint *joint, struct rf_buffer *out)
{
    if (joint->codec->close)
        joint->codec->close(joint, out);
    else if (!joint->pieces)
        return rf_codec_pack(joint->codec, &(struct rf_buffer){0}, out);
    return out->failed ? -ENOMEM : 0;
}
