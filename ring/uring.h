/* The only user of liburing. */
#ifndef RF_RING_URING_H
#define RF_RING_URING_H

#include "ring/ring.h"

#include <stdbool.h>

struct rf_uring;

/* NULL where the kernel has no io_uring that can read, or refuses it. */
struct rf_uring *rf_uring_create(void);
void rf_uring_destroy(struct rf_uring *uring);

/* One transfer for each read, which sets its `done`; the caller sees to short and failed ones.
 * False: the kernel refuses this ring, which must not be used again. Nothing stays in flight. */
bool rf_uring_read(struct rf_uring *uring, struct rf_ring_read *reads, size_t count);

#endif
