/* A small process that mounts and unmounts for the daemon, whose sandbox allows neither. It reads
 * no file of the source, and can be asked for nothing but one mount and its end. */
#ifndef RF_TOOLS_MOUNTER_H
#define RF_TOOLS_MOUNTER_H

#include "fs/session.h"

struct rf_mounter {
    pid_t pid;
    int channel;
};

/* Forks, so no thread may have started. `mountpoint` is resolved. */
int rf_mounter_init(struct rf_mounter *mounter, struct rf_session *session, const char *mountpoint);

/* Mounts, in the place of a dead view if there is one, and gives the mount to our `session`.
 * Fails with -ECANCELED where the log says why. */
int rf_mounter_mount(struct rf_mounter *mounter, struct rf_session *session);

/* Destroy the session first. Without this, what was mounted stays as a dead mount. */
void rf_mounter_unmount(struct rf_mounter *mounter);

/* Waits for the process, and so for the unmounting. */
void rf_mounter_fini(struct rf_mounter *mounter);

#endif
