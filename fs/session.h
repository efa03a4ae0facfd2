/* Mounts a tree and serves it. One session at a time in a process, which gives it its signals. */
#ifndef RF_FS_SESSION_H
#define RF_FS_SESSION_H

#include "fs/ops.h"

struct rf_session;

/* `options` are FUSE's, separated by commas, or NULL. These two fail with -ECANCELED where libfuse
 * has said why in the log. */
int rf_session_create(const char *options, struct rf_session **session);
int rf_session_mount(struct rf_session *session, const char *mountpoint, struct rf_tree *tree,
                     struct rf_reporter reporter);

/* Until the tree is unmounted, or a signal asks for that. */
int rf_session_serve(struct rf_session *session);

/* Unmounts, if need be. */
void rf_session_destroy(struct rf_session *session);

#endif
