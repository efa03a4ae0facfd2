/* The stream that carries the model's spans from one cache to another. Each record stands alone
 * and bears its own mark. redactfs-marks(7) has the format. */
#ifndef RF_FS_MARKS_H
#define RF_FS_MARKS_H

#include "engine/buffer.h"
#include "engine/engine.h"

#include <pthread.h>
#include <stdio.h>

enum {
    RF_MARKS_VERSION = 1,
    RF_MARKS_MAX_BODY_BYTES = 16 << 20,
};

struct rf_marks_block {
    struct rf_hash identity, hash;
    const uint8_t *list; /* see fs/span_list.h */
    size_t list_bytes;
};

/* Safe from any thread. */
struct rf_marks_writer {
    FILE *out;
    struct rf_hash key;
    pthread_mutex_t lock;
    uint64_t blocks, bytes;
    _Atomic int error; /* the first; nothing is written after it */
};

/* `key` is rf_key.marks. Each record is flushed, so that the receiver can store it at once. */
void rf_marks_begin(struct rf_marks_writer *writer, FILE *out, const struct rf_hash *key);
int rf_marks_write(struct rf_marks_writer *writer, const struct rf_marks_block *block);

/* An export that is not `whole` gets no end, and so reads as cut. Gives the first error. */
int rf_marks_end(struct rf_marks_writer *writer, bool whole);

enum rf_marks_kind {
    /* The numbers of these three are stored. */
    RF_MARKS_BEGIN,
    RF_MARKS_BLOCK,
    RF_MARKS_END,

    RF_MARKS_UNMARKED, /* an intact record with a wrong mark */
    RF_MARKS_UNKNOWN,  /* an intact record of another version */
    RF_MARKS_DAMAGED,  /* anything else, up to the start of the next record */
    RF_MARKS_NO_MORE,
};

struct rf_marks_record {
    enum rf_marks_kind kind;
    uint64_t offset;             /* in the stream */
    struct rf_marks_block block; /* of a block; the list is sound, and lasts until the next read */
    uint64_t blocks;             /* of an end: how many were sent since the beginning */
};

/* Set the first two and zero the rest. For one thread. */
struct rf_marks_reader {
    FILE *in;
    struct rf_hash key;

    struct rf_buffer frame;
    uint64_t offset, start, last_bytes;
};

/* Reads no further than the record, and looks at each byte once whatever the stream holds. */
int rf_marks_read(struct rf_marks_reader *reader, struct rf_marks_record *record);
void rf_marks_reader_fini(struct rf_marks_reader *reader);

#endif
