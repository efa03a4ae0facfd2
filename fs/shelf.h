/* Redacted blocks in memory, by hash: those being made and those used lately. Readers of the same
 * block share one job. Safe from any thread; its lock is taken before the pool's. */
#ifndef RF_FS_SHELF_H
#define RF_FS_SHELF_H

#include "fs/pool.h"
#include "fs/redactor.h"

struct rf_shelf;

/* A redacted block, or the promise of one. */
struct rf_parcel;

int rf_shelf_create(struct rf_redactor *redactor, struct rf_pool *pool, struct rf_shelf **shelf);

/* Every parcel must have been released. */
void rf_shelf_destroy(struct rf_shelf *shelf);

bool rf_shelf_has(struct rf_shelf *shelf, const struct rf_hash *hash);

/* From memory or the cache, without a worker; NULL if it is in neither. */
struct rf_parcel *rf_shelf_find(struct rf_shelf *shelf, const struct rf_hash *hash);

/* Finds the block's parcel, or queues the block behind all that someone waits for. A result that
 * is not `lasting` stays out of the cache. `codec` is as for rf_redactor_redact. NULL for want of
 * memory. */
struct rf_parcel *rf_shelf_order_take(struct rf_shelf *shelf, const struct rf_hash *hash,
                                      struct rf_block *block, const struct rf_codec *codec,
                                      bool lasting);

int rf_parcel_await(struct rf_parcel *parcel);

/* Of a parcel that was awaited, until it is released. */
const struct rf_buffer *rf_parcel_bytes(const struct rf_parcel *parcel);

/* Accepts NULL. */
void rf_parcel_release(struct rf_parcel *parcel);

/* For one that was read to its end. If the cache has it, its memory serves the next while warm. */
void rf_parcel_release_spent(struct rf_parcel *parcel);

/* Whether it came from the cache. */
bool rf_parcel_was_recalled(const struct rf_parcel *parcel);

#endif
