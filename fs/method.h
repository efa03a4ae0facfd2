/* What a way of making a file's view must provide. fs/file.c picks one for each version of a
 * source, and calls it under that file's lock.
 *
 * Two errors have a meaning. -ESTALE: the source has changed, and will be observed again.
 * -EBADMSG: it is not what the summary or an earlier read said, so all is learnt anew. */
#ifndef RF_FS_METHOD_H
#define RF_FS_METHOD_H

#include "fs/answer.h"
#include "fs/patience.h"
#include "fs/source.h"
#include "fs/summary.h"

/* What all files share. */
struct rf_workshop {
    struct rf_redactor *redactor;
    struct rf_pool *pool;
    struct rf_shelf *shelf;
    struct rf_rings rings;
    _Atomic uint64_t file_hits; /* lists of blocks that a file hash found in the cache */
};

/* One call's hold on a file. */
struct rf_visit {
    struct rf_workshop *workshop;
    enum rf_action action;
    int fd;
    struct rf_patience patience; /* when it is over, long work ends with -EINTR */
    const struct rf_source *source;
    struct rf_summary *summary; /* zeroed but for the method, or as the cache had it */
};

struct rf_method_ops {
    size_t state_bytes; /* the state starts zeroed */
    void (*fini)(void *state);

    /* Whether the method is for this source, by its first bytes. NULL takes all that is left. */
    bool (*suits)(const struct rf_source *source);

    /* Sets the summary's size, or withholds the file. Skipped if the cache had the summary, which
     * it keeps from the moment that this or `read` makes it `listed`. */
    int (*measure)(void *state, const struct rf_visit *visit);

    /* Adds at least the first byte of a range that lies within the view. The answer has no parts
     * yet. */
    int (*read)(void *state, const struct rf_visit *visit, uint64_t offset, size_t size,
                struct rf_answer *answer);

    /* Carries the state over to the visit's source, which is `before` appended to. False, as is
     * NULL, to start afresh. */
    bool (*extend)(void *state, const struct rf_visit *visit, const struct rf_source *before);

    /* The file is closed: lets go of what is too large to keep for the next open. May be NULL. */
    void (*rest)(void *state);
};

extern const struct rf_method_ops rf_method_blocks, rf_method_packed;

static inline const struct rf_engine *rf_visit_engine(const struct rf_visit *visit)
{
    return rf_engine_for(visit->workshop->redactor->engine, visit->action);
}

static inline bool rf_visit_is_abandoned(const struct rf_visit *visit)
{
    return rf_patience_is_over(visit->patience);
}

#endif
