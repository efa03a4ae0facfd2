/* Redacts descriptors one after another on a pool of threads, in bounded memory. Results reach a
 * sink in order, on the caller's thread. For one thread. */
#ifndef RF_FS_FILTER_H
#define RF_FS_FILTER_H

#include "engine/policy/policy.h"
#include "fs/pool.h"
#include "fs/redactor.h"

/* A block of an input, an edge of a compressed one, or why nothing more of that input follows. */
struct rf_filter_part {
    const char *name;
    uint64_t input;       /* counted from 1 */
    int error;            /* it could not be read or redacted */
    const char *withheld; /* it cannot be inspected; none of it came before, but see below */
    const struct rf_codec *codec; /* NULL, or how it is compressed */
    uint64_t offset;              /* of the block in the input, once decompressed */
    struct rf_spans spans;        /* from that offset, for a sink that wants spans */
    struct rf_buffer bytes;       /* redacted; for that sink, never compressed */
    enum rf_encoding encoding;    /* of the block */
};

struct rf_filter_sink {
    bool wants_spans;
    /* An error stops the filter. */
    int (*take)(void *context, const struct rf_filter_part *part);
    void *context;
};

struct rf_filter;

int rf_filter_create(struct rf_redactor *redactor, struct rf_pool *pool,
                     const struct rf_filter_sink *sink, struct rf_filter **filter);

/* Drops what has not reached the sink. */
void rf_filter_destroy(struct rf_filter *filter);

/* How the inputs that follow are redacted; at first, RF_ACTION_REDACT. */
void rf_filter_select(struct rf_filter *filter, enum rf_action action);

/* Trouble with an input goes to the sink. The following fail only when the filter must stop. */

/* Reads `fd` to its end; the last parts may reach the sink in a later call. Finished lines do not
 * wait long for a writer that is slow or quiet, unless they are compressed. Compressed data is
 * checked before any of it is given, except past the first RF_INLET_COPY_BYTES of a pipe. */
int rf_filter_feed(struct rf_filter *filter, const char *name, int fd);

/* Tells the sink, in its turn, of an input that could not be opened. */
int rf_filter_fail(struct rf_filter *filter, const char *name, int error);

/* Hands all that is left to the sink. */
int rf_filter_drain(struct rf_filter *filter);

#endif
