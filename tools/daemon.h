/* Moves a command to the background once it is ready, so that it can still fail in front. */
#ifndef RF_TOOLS_DAEMON_H
#define RF_TOOLS_DAEMON_H

#include <stdbool.h>

/* Opens /dev/null for each standard stream that is closed, or a file of ours would be taken for it.
 */
void rf_daemon_fill_streams(void);

/* Forks, so no thread may have started. True in the child, which gets *ready_fd. False in the
 * parent, once the child is ready or has ended; it gets the *status to exit with. */
bool rf_daemon_fork(int *ready_fd, int *status);

/* One of the caller's descriptors might be a log's last writer, or a pipe whose end someone awaits.
 * Ours are known by close-on-exec, which a driver's may lack: call before one is loaded. */
void rf_daemon_close_inherited(void);

/* Tells systemd, if it listens, that we are ready. With a `ready_fd` other than -1, first lets go
 * of the terminal, the working directory and the parent, and turns to syslog. */
void rf_daemon_announce(int ready_fd);

/* Puts /dev/null in the place of the three standard streams. */
void rf_daemon_silence(void);

#endif
