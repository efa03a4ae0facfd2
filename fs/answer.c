#include "fs/answer.h"

#include <errno.h>

static void release_parts(struct rf_answer *answer)
{
    while (answer->part_count) {
        const struct rf_answer_part *part = &answer->parts[--answer->part_count];
        if (part->offset + part->size == part->parcel_size)
            rf_parcel_release_spent(part->parcel);
        else
            rf_parcel_release(part->parcel);
    }
}

void rf_answer_fini(struct rf_answer *answer)
{
    release_parts(answer);
    rf_buffer_fini(&answer->bytes);
}

size_t rf_answer_size(const struct rf_answer *answer)
{
    size_t size = answer->bytes.size;
    for (size_t i = 0; i < answer->part_count; i++)
        size += answer->parts[i].size;
    return size;
}

void rf_answer_retract(struct rf_answer *answer, size_t kept)
{
    while (answer->part_count)
        rf_parcel_release(answer->parts[--answer->part_count].parcel);
    answer->bytes.size = kept;
}

int rf_answer_await(struct rf_answer *answer)
{
    for (size_t i = 0; i < answer->part_count; i++) {
        const struct rf_answer_part *part = &answer->parts[i];
        /* An import or a tagger can give a block another size than it had. */
        if (rf_parcel_await(part->parcel) ||
            rf_parcel_bytes(part->parcel)->size != part->parcel_size ||
            part->offset > part->parcel_size || part->size > part->parcel_size - part->offset)
            return -EIO;
    }
    return answer->bytes.failed ? -EIO : 0;
}

static struct iovec vector_of(const struct rf_answer_part *part)
{
    return (struct iovec){part->size ? rf_parcel_bytes(part->parcel)->bytes + part->offset : NULL,
                          part->size};
}

void rf_answer_gather(struct rf_answer *answer)
{
    for (size_t i = 0; i < answer->part_count; i++) {
        struct iovec vector = vector_of(&answer->parts[i]);
        rf_buffer_append(&answer->bytes, vector.iov_base, vector.iov_len);
    }
    release_parts(answer);
}

int rf_answer_vectors(const struct rf_answer *answer, struct iovec vectors[RF_ANSWER_VECTORS])
{
    vectors[0] = (struct iovec){answer->bytes.bytes, answer->bytes.size};
    for (size_t i = 0; i < answer->part_count; i++)
        vectors[1 + i] = vector_of(&answer->parts[i]);
    return 1 + (int)answer->part_count;
}
