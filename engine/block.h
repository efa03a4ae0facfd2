/* The unit of work and of caching. Block k of a file starts at the first line start at or after
 * k * RF_BLOCK_BYTES, or at a forced cut at most RF_BLOCK_SLACK_BYTES later. It may be empty.
 * A block is immutable once made, so it may pass between threads. */
#ifndef RF_ENGINE_BLOCK_H
#define RF_ENGINE_BLOCK_H

#include "engine/buffer.h"
#include "engine/engine.h"
#include "engine/geometry.h"
#include "engine/utf16.h"

enum {
    RF_STATE_BYTES = 4096
};

/* What a format knows at a block's edge. It may hold source text, so never store it. */
struct rf_state {
    _Alignas(8) uint8_t bytes[RF_STATE_BYTES];
};

/* Asked of the state after block 0: does each block need the state after the one before it? If
 * not, the state after block 0 serves for every later block. */
bool rf_state_is_sequential(const struct rf_state *state);

/* Source bytes from rf_extent_start to rf_extent_limit. */
struct rf_extent {
    const uint8_t *bytes;
    size_t size;
    uint64_t offset; /* of bytes[0] in the file */
    bool at_end;     /* the file ends with these bytes */
};

struct rf_block;

/* Copies what it needs of `extent`, and makes the quick pass that finds the exit state.
 * `carried` is NULL for block 0. An extent that stops short of both its limit and the file's end
 * says that more may be written. */
int rf_block_create(const struct rf_engine *engine, const struct rf_extent *extent, uint64_t index,
                    const struct rf_state *carried, struct rf_block **block);
void rf_block_destroy(struct rf_block *block);

/* Where the block lies in the file. */
uint64_t rf_block_offset(const struct rf_block *block);
size_t rf_block_size(const struct rf_block *block);

enum rf_encoding rf_block_encoding(const struct rf_block *block);
const struct rf_state *rf_block_exit_state(const struct rf_block *block);

/* For the block at the head of a file: NULL, or a constant phrase that says why the whole file
 * cannot be inspected ("binary data"). Binary data further on is blanked instead. */
const char *rf_block_withheld(const struct rf_block *block);

/* A keyed hash of the block's bytes and of all else in the file that decides its result. */
int rf_block_hash(const struct rf_block *block, const struct rf_hash *key, struct rf_hash *hash);

/* Replaces `spans` with what is hidden: sorted, disjoint, as offsets from the block's start.
 * `model_spans` is the model's share, as offsets into the decoded text; a second look's spans
 * follow, shifted by that text's size. The caller may keep their ranges and classes under the model
 * identity and the block's hash. If `model_known`, it is read and the model does not run; otherwise
 * it is replaced. -EINVAL: known spans do not fit the block.
 * If `spans` is NULL, only the model runs.
 */
int rf_block_tag(const struct rf_block *block, struct rf_worker *worker,
                 struct rf_spans *model_spans, bool model_known, struct rf_spans *spans);

/* Appends the block, with `spans` hidden in the engine's style. */
int rf_block_render(const struct rf_block *block, const struct rf_spans *spans,
                    struct rf_buffer *out);

#endif
