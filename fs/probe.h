/* The test that admits a device, and the rule that drops it again. It serves the GPU backends and a
 * tagger's providers alike. */
#ifndef RF_FS_PROBE_H
#define RF_FS_PROBE_H

#include "engine/buffer.h"
#include "fs/verdict.h"

#include <stdatomic.h>

/* A device, and the CPU that it must equal and beat. */
struct rf_candidate {
    struct rf_verdict_subject subject;
    size_t batch_bytes; /* of text that fills a batch */
    void *context;

    /* Readies the device. Not called where a stored verdict refuses it. */
    int (*load)(void *context);

    /* Makes the text, which lasts until the next call, the work of label(). `size` gets the
     * amount of work, in the unit that rf_admission_accepts() will be given. */
    int (*prepare)(void *context, const struct rf_buffer *text, uint64_t *size);

    /* Appends the labels, in any form in which equal labels are equal bytes. This is timed. */
    int (*label)(void *context, bool on_device, struct rf_buffer *labels);

    int64_t (*now_ns)(void); /* NULL: the monotonic clock */
};

enum rf_probe_mode {
    RF_PROBE_AUTO,   /* a stored verdict stands */
    RF_PROBE_AFRESH, /* test again, and store the verdict */
    RF_PROBE_NAMED,  /* the user chose the device: test its labels only */
};

/* Zeroed, it accepts nothing. Any thread may ask it or drop it, also during rf_probe_run(). */
struct rf_admission {
    atomic_bool in_use;
    struct rf_verdict verdict;
    struct rf_hash name; /* of the stored verdict */
};

/* Fills the verdict, and puts the device in use if that admits it. An error is a callback's: it
 * gives no verdict, so the device is tried again next time. */
int rf_probe_run(const struct rf_candidate *candidate, enum rf_probe_mode mode,
                 struct rf_admission *admission);

/* Whether the device is in use, and won at this size of work. */
bool rf_admission_accepts(const struct rf_admission *admission, uint64_t size);

/* Takes the device out of use for good, and logs that once. The caller does its batch again on
 * the CPU. */
void rf_admission_drop(struct rf_admission *admission, const char *backend, const char *cause);

/* Likewise for a device that was caught giving wrong labels, which later processes refuse too. */
void rf_admission_condemn(struct rf_admission *admission, const char *backend);

#endif
