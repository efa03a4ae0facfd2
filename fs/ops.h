/* The FUSE callbacks: each asks the tree and replies once. */
#ifndef RF_FS_OPS_H
#define RF_FS_OPS_H

#include "fs/last_page.h"
#include "fs/tree.h"

#include <fuse_lowlevel.h>
#include <stdio.h>

/* Writes what `redactfs status` shows. */
struct rf_reporter {
    void (*write)(void *context, struct rf_tree *tree, bool json, FILE *out);
    void *context;
};

/* The session's user data. */
struct rf_ops_context {
    struct rf_tree *tree;
    struct rf_reporter reporter;
    struct fuse_session *session;
    struct rf_last_pages last_pages;
    pthread_mutex_t lock;             /* over the next, and the listings' reports */
    LIST_HEAD(, rf_readdir) listings; /* a mount that is ended by force never closes them */
};

extern const struct fuse_lowlevel_ops rf_ops;

#endif
