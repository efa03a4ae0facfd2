/* What is known of a file's view short of its bytes, and the cache's index from stamps to it. */
#ifndef RF_FS_SUMMARY_H
#define RF_FS_SUMMARY_H

#include "engine/policy/policy.h"
#include "fs/redactor.h"
#include "fs/stamp.h"

enum {
    RF_REASON_BYTES = 96
};

/* How a view is made. The numbers are stored. */
enum rf_method {
    RF_METHOD_BLOCKS, /* block by block, in any order */
    RF_METHOD_PACKED, /* compressed: decoded in order */
    RF_METHOD_COUNT,
};

struct rf_summary {
    uint64_t size; /* of the view */
    enum rf_method method;
    bool listed; /* the file was read whole, and `file_hash` names its list in the cache */
    struct rf_hash file_hash;
    char withheld[RF_REASON_BYTES]; /* empty, or why the view is a stub */
};

/* Makes it the summary of a stub. */
void rf_summary_withhold(struct rf_summary *summary, const char *reason);

/* Appends a part of the stub. */
void rf_summary_read_stub(const struct rf_summary *summary, uint64_t offset, size_t size,
                          struct rf_buffer *out);

bool rf_summary_recall(struct rf_redactor *redactor, const struct rf_stamp *stamp,
                       enum rf_action action, struct rf_summary *summary);

/* Only for a source that is firm. */
void rf_summary_keep(struct rf_redactor *redactor, const struct rf_stamp *stamp,
                     enum rf_action action, const struct rf_summary *summary);

#endif
