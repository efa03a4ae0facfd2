#ifndef RF_FS_PROCESSORS_H
#define RF_FS_PROCESSORS_H

#include <sched.h>
#include <stddef.h>

/* Those that the calling thread may run on. */
static inline size_t rf_processors_count(void)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed))
        return CPU_SETSIZE; /* there are more than the set can hold */
    return (size_t)CPU_COUNT(&allowed);
}

#endif
