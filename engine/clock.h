/* Times as nanoseconds. */
#ifndef RF_ENGINE_CLOCK_H
#define RF_ENGINE_CLOCK_H

#include <stdint.h>
#include <time.h>

#define RF_SECOND_NS INT64_C(1000000000)

static inline int64_t rf_clock_ns(struct timespec time)
{
    /* Unsigned, since a file's time may be anything. */
    return (int64_t)((uint64_t)time.tv_sec * RF_SECOND_NS + (uint64_t)time.tv_nsec);
}

static inline struct timespec rf_clock_timespec(int64_t ns)
{
    int64_t fraction = (ns % RF_SECOND_NS + RF_SECOND_NS) % RF_SECOND_NS;
    return (struct timespec){ns / RF_SECOND_NS - (ns % RF_SECOND_NS < 0), fraction};
}

static inline int64_t rf_clock_now_ns(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return rf_clock_ns(now);
}

#endif
