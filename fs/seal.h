/* A checksum that ties a cached value to its name, at several gigabytes a second. */
#ifndef RF_FS_SEAL_H
#define RF_FS_SEAL_H

#include "fs/database.h"

#include <string.h>
#include <xxhash.h>

/* The library then uses the widest vectors that the processor has, for the same result. */
#if defined __x86_64__ && __has_include(<xxh_x86dispatch.h>)
#include <xxh_x86dispatch.h>
#endif

static inline XXH128_canonical_t rf_seal_make(const struct rf_row *row, const void *value,
                                              size_t size)
{
    XXH128_canonical_t seal;
    XXH128_canonicalFromHash(&seal,
                             XXH3_128bits_withSeed(value, size, XXH3_64bits(row, sizeof *row)));
    return seal;
}

/* Of the value's bytes from `start` on. */
static inline bool rf_seal_is_intact(const struct rf_row *row, const struct rf_buffer *value,
                                     size_t start, const uint8_t seal[RF_SEAL_BYTES])
{
    size_t size = value->size - start;
    XXH128_canonical_t expected = rf_seal_make(row, size ? value->bytes + start : NULL, size);
    return !value->failed && memcmp(seal, expected.digest, RF_SEAL_BYTES) == 0;
}

#endif
