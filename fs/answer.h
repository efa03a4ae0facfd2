/* What a read gives: some bytes of its own, and after them parts of parcels, which are not copied.
 * Those are awaited after the file's lock is released, so that a cold block does not hold up the
 * file's other readers. For one thread at a time. */
#ifndef RF_FS_ANSWER_H
#define RF_FS_ANSWER_H

#include "fs/shelf.h"

#include <sys/uio.h>

enum {
    RF_ANSWER_PARTS = 16,
    RF_ANSWER_VECTORS = 1 + RF_ANSWER_PARTS,
};

/* Zeroed, it is empty. */
struct rf_answer {
    struct rf_buffer bytes;
    size_t part_count;
    struct rf_answer_part {
        struct rf_parcel *parcel; /* held */
        size_t parcel_size;       /* that the file's layout counts on */
        size_t offset, size;
    } parts[RF_ANSWER_PARTS];
};

void rf_answer_fini(struct rf_answer *answer);

size_t rf_answer_size(const struct rf_answer *answer);

/* Takes back the parts, and the bytes after the first `kept`. */
void rf_answer_retract(struct rf_answer *answer, size_t kept);

/* Waits for the parts. The next two need that to have gone well. */
int rf_answer_await(struct rf_answer *answer);

/* Copies the parts to the bytes, so that more can follow. */
void rf_answer_gather(struct rf_answer *answer);

/* Gives their number. They last as long as the answer. */
int rf_answer_vectors(const struct rf_answer *answer, struct iovec vectors[RF_ANSWER_VECTORS]);

#endif
