/* What tells one version of a file from the next without reading it. */
#ifndef RF_FS_STAMP_H
#define RF_FS_STAMP_H

#include "engine/clock.h"

#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>

struct rf_stamp {
    uint64_t device, inode, size;
    int64_t mtime_ns, ctime_ns;
};

static inline struct rf_stamp rf_stamp_of(const struct stat *status)
{
    return (struct rf_stamp){status->st_dev, status->st_ino, (uint64_t)status->st_size,
                             rf_clock_ns(status->st_mtim), rf_clock_ns(status->st_ctim)};
}

static inline bool rf_stamp_equals(const struct rf_stamp *a, const struct rf_stamp *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

/* Whether any change from now on must give another stamp. File times advance in ticks: of 10 ms
 * at most, or of two seconds on a filesystem that keeps no fractions. */
static inline bool rf_stamp_is_settled(const struct rf_stamp *stamp)
{
    int64_t tick_ns = stamp->ctime_ns % RF_SECOND_NS ? RF_SECOND_NS / 100 : 2 * RF_SECOND_NS;
    int64_t now_ns = rf_clock_now_ns(CLOCK_REALTIME_COARSE);
    return stamp->ctime_ns < now_ns - tick_ns || stamp->ctime_ns > now_ns + 2 * RF_SECOND_NS;
}

#endif
