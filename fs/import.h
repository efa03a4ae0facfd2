/* Puts the records of exports into a cache. */
#ifndef RF_FS_IMPORT_H
#define RF_FS_IMPORT_H

#include "fs/cache.h"
#include "fs/marks.h"

/* What becomes of a record. */
enum rf_import_fate {
    RF_IMPORT_STORED,
    RF_IMPORT_KNOWN,   /* the cache already hid as much */
    RF_IMPORT_WIDENED, /* the cache had spans for the block, and now hides more */
    RF_IMPORT_FOREIGN, /* of another model identity */
    RF_IMPORT_UNMARKED,
    RF_IMPORT_UNKNOWN,
    RF_IMPORT_DAMAGED,
    RF_IMPORT_FATE_COUNT,
};

/* Set the first three and zero the rest. */
struct rf_import {
    struct rf_cache *cache;
    struct rf_hash identity; /* the model's */
    /* Told of the first record of each fate, as it comes. May be NULL. */
    void (*notice)(enum rf_import_fate fate, uint64_t offset);

    uint64_t records[RF_IMPORT_FATE_COUNT];
    uint64_t whole_exports, incomplete_exports;
    uint64_t foreign_exports; /* with blocks, and all of them foreign */
};

/* Reads to the stream's end. Fails only if reading or the cache does. */
int rf_import_run(struct rf_import *import, FILE *in, const struct rf_hash *key);

#endif
