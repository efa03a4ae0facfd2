/* Takes the kernel's requests and serves them, on as few threads as keep up.
 *
 * The kernel gives each request to the thread that has waited longest, so every idle thread costs
 * a switch and a cold cache. No more wait here than there are processors. The others rest until
 * requests are slow. */
#ifndef RF_FS_LOOP_H
#define RF_FS_LOOP_H

#include <fuse_lowlevel.h>

/* Returns once the mount has gone or the session is told to exit. Only the calling thread takes
 * signals. */
int rf_loop_run(struct fuse_session *session);

#endif
