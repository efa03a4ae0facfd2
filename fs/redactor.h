/* Redacts one block at a time, through the cache where there is one. Safe from any thread. */
#ifndef RF_FS_REDACTOR_H
#define RF_FS_REDACTOR_H

#include "engine/block.h"
#include "fs/cache.h"
#include "fs/codec.h"

/* Set the first three and zero the rest. */
struct rf_redactor {
    const struct rf_engine *engine;
    struct rf_cache *cache; /* may be NULL */
    struct rf_hash key;     /* rf_key.hashes; unused without a cache, except by a view */

    _Atomic uint64_t content_hits;             /* blocks that the cache had ready */
    _Atomic uint64_t span_hits;                /* blocks that needed the rules but not the model */
    _Atomic uint64_t blocks_tagged;            /* blocks that needed both */
    _Atomic uint64_t bytes_tagged, tagging_ns; /* of those; the time is summed over threads */
    _Atomic uint64_t spans_hidden;             /* in all but the content hits */
};

/* An entry's name, under the identity that its kind takes. */
struct rf_cache_name rf_redactor_name(const struct rf_redactor *redactor, enum rf_cache_kind kind,
                                      const struct rf_hash *hash);

/* Replaces `spans` with what is hidden in the block. */
int rf_redactor_tag(struct rf_redactor *redactor, struct rf_worker *worker,
                    const struct rf_block *block, struct rf_spans *spans);

/* Fills the empty `model_spans` with the model's share alone. `hash` is rf_block_hash's. */
int rf_redactor_model_spans(struct rf_redactor *redactor, struct rf_worker *worker,
                            const struct rf_block *block, const struct rf_hash *hash,
                            struct rf_spans *model_spans);

/* Appends the redacted block: as it is, or if `codec` is not NULL as a piece of that format. */
int rf_redactor_redact(struct rf_redactor *redactor, struct rf_worker *worker,
                       const struct rf_block *block, const struct rf_codec *codec,
                       struct rf_buffer *out);

/* The hash that names that result. */
int rf_redactor_hash(const struct rf_redactor *redactor, const struct rf_block *block,
                     const struct rf_codec *codec, struct rf_hash *hash);

/* The two halves of rf_redactor_redact, for a caller that has the hash and wants a worker
 * only on a miss. Without a hash, rendering passes the cache by. */
bool rf_redactor_recall(struct rf_redactor *redactor, const struct rf_hash *hash,
                        struct rf_buffer *out);
int rf_redactor_render(struct rf_redactor *redactor, struct rf_worker *worker,
                       const struct rf_block *block, const struct rf_codec *codec,
                       const struct rf_hash *hash, struct rf_buffer *out);

#endif
