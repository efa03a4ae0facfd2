/* Mounts a tree and serves it. One session at a time in a process, which gives it its signals. */
#ifndef RF_FS_SESSION_H
#define RF_FS_SESSION_H

#include "fs/ops.h"

struct rf_session;

bool rf_session_takes_option(const char *option);

/* `options` are FUSE's, separated by commas. These three fail with -ECANCELED where libfuse has
 * said why in the log. */
int rf_session_create(const char *options, struct rf_session **session);
int rf_session_prepare(struct rf_session *session, struct rf_tree *tree,
                       struct rf_reporter reporter);
int rf_session_mount(struct rf_session *session, const char *mountpoint);

/* The mount's connection to the kernel. */
int rf_session_fd(const struct rf_session *session);

/* Until the tree is unmounted, or a signal asks for that. */
int rf_session_serve(struct rf_session *session);

/* Over from the moment that this is asked for, although requests may still be under way. */
struct rf_patience rf_session_patience(struct rf_session *session);

/* Unless someone else has. */
void rf_session_unmount(struct rf_session *session);

void rf_session_destroy(struct rf_session *session);

#endif
