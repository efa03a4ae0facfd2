/* The cache's files that are likely to be asked for next. A source's blocks are stored, and read
 * again, in about their order; and one query for many takes the time of a few. A lead that is out
 * of date finds no file, or fails its seal. For one thread at a time. */
#ifndef RF_FS_LEADS_H
#define RF_FS_LEADS_H

#include "fs/database.h"

enum {
    RF_LEADS_MAX = 128
};

struct rf_lead {
    struct rf_row row;
    uint8_t seal[RF_SEAL_BYTES];
    int64_t id;
    size_t size;
    bool followed;
};

/* Zeroed, it has none. */
struct rf_leads {
    int64_t last_id; /* of the file that was last read */
    size_t count, next;
    struct rf_lead items[RF_LEADS_MAX];
};

/* NULL if there is none for that entry. Each is given once, so a wrong one costs one miss. */
const struct rf_lead *rf_leads_follow(struct rf_leads *leads, const struct rf_row *row);

/* Notes a file that was read without a lead. Returns whether those after it are worth having. */
bool rf_leads_note(struct rf_leads *leads, int64_t id);

#endif
