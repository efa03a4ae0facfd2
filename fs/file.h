/* The view of one regular file, following its source as that changes. It knows nothing of FUSE.
 * Safe from any thread; calls on one file take turns, but wait for redacted blocks together.
 * `fd` is the source, open for reading. */
#ifndef RF_FS_FILE_H
#define RF_FS_FILE_H

#include "fs/method.h"

struct rf_file;

struct rf_file_status {
    struct rf_stamp stamp;
    struct rf_summary summary;
    bool firm; /* the summary holds for as long as the stamp does */
    bool live; /* it is being written */
};

int rf_file_create(struct rf_workshop *workshop, enum rf_action action, struct rf_file **file);
void rf_file_destroy(struct rf_file *file);

/* When nobody has it open, and so no other call is under way. */
void rf_file_rest(struct rf_file *file);

/* Catches up with the source and finds the view's exact size, which may take rendering it all. */
int rf_file_stat(struct rf_file *file, int fd, struct rf_patience patience,
                 struct rf_file_status *status);

/* Set the first four and zero the rest. */
struct rf_file_read {
    int fd;
    struct rf_patience patience;
    uint64_t offset;
    size_t size;

    struct rf_answer answer; /* `size` bytes, or as many as there are; to be finished in any case */
    bool outdated;           /* an earlier status no longer holds */
};

int rf_file_read(struct rf_file *file, struct rf_file_read *read);

#endif
