/* Landlock: of the files only those allowed, and neither TCP nor UDP, as far as the kernel goes. */
#ifndef RF_TOOLS_LANDLOCK_H
#define RF_TOOLS_LANDLOCK_H

#include <stdint.h>

/* Each includes reading. */
enum rf_access {
    RF_ACCESS_READ,
    RF_ACCESS_RUN,
    RF_ACCESS_DEVICE,
    RF_ACCESS_WRITE,
};

struct rf_landlock {
    int fd;
    uint64_t known; /* the rights to files that this kernel can withhold */
    int error;      /* the first */
};

/* Fails where the kernel has no Landlock. */
int rf_landlock_begin(struct rf_landlock *rules);

/* A file, or all below a directory. A path that cannot be reached is passed over. */
void rf_landlock_allow(struct rf_landlock *rules, const char *path, enum rf_access access);

/* Ends `rules`. The thread must have no_new_privs. */
int rf_landlock_enforce(struct rf_landlock *rules);

#endif
