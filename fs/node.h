/* The table of the source's files that the kernel knows by number.
 *
 * A node keeps a name and a parent rather than a descriptor, so a tree of any size fits the
 * descriptor limit; only a file that is open has one. A regular file has one node for all of its
 * links, which follows it through renames. Any other node is tied to its place.
 *
 * Safe from any thread. The table's lock is never held during I/O, and is taken last. */
#ifndef RF_FS_NODE_H
#define RF_FS_NODE_H

#include "engine/policy/policy.h"
#include "fs/aliases.h"
#include "fs/file.h"

#include <sys/queue.h>

/* How far fs/prefetch.h has come in a directory. */
struct rf_sweep {
    _Atomic uint32_t first_reads;
    _Atomic int64_t offset;
};

/* What the kernel has been told of a regular file. */
struct rf_told {
    int64_t ctime_ns;     /* of the source that the next three describe */
    uint64_t source_size; /* likewise */
    uint64_t size;        /* of the view */
    bool firm;            /* the size holds until the source changes */
    bool withheld;
    int64_t paged_ctime_ns; /* of the source that its cached pages are from, or 0 */
};

/* See fs/last_page.h. */
struct rf_paging {
    uint64_t size;     /* the last that was allowed */
    uint64_t zeros_at; /* where the bytes of a cached page end early, or 0 */
};

struct rf_node {
    /* These never change. */
    uint64_t device, inode;
    mode_t type;
    enum rf_action action;

    struct rf_sweep sweep;
    _Atomic uint64_t guard; /* a digest of the owner and mode that the kernel was last told */
    _Atomic uint32_t pins;
    struct rf_paging paging;

    /* The table's. */
    int fd;
    uint64_t references; /* lookups, children and pins */
    struct rf_node *parent, *next_in_bucket;
    char *names; /* the source's, then the view's if it differs, each ended by NUL */
    struct rf_aliases *aliases;
    struct rf_file *file;
    struct rf_idle_files *idle; /* the list that it is in, if any */
    TAILQ_ENTRY(rf_node) by_age;
    struct rf_told told;
};

struct rf_nodes;

/* `root_fd` stays the caller's. */
int rf_nodes_create(int root_fd, struct rf_workshop *workshop, struct rf_nodes **nodes);
void rf_nodes_destroy(struct rf_nodes *nodes);

struct rf_node *rf_nodes_root(struct rf_nodes *nodes);

/* Finds or makes the node for what `status` describes, and counts one lookup of it. */
int rf_nodes_enter(struct rf_nodes *nodes, struct rf_node *parent, const char *name,
                   const char *shown, const struct stat *status, enum rf_action action,
                   struct rf_node **node);
void rf_nodes_forget(struct rf_nodes *nodes, struct rf_node *node, uint64_t lookups);

/* Counts one lookup of the directory that has the node, which is not the root. */
struct rf_node *rf_nodes_hold_parent(struct rf_nodes *nodes, const struct rf_node *node);

/* Appends the node's path below the root, as in "/a/b", and a NUL. */
int rf_nodes_path(struct rf_nodes *nodes, const struct rf_node *node, bool as_shown,
                  struct rf_buffer *path);

/* Opens the node by its path, following no link. -ESTALE: it is no longer there. */
int rf_nodes_open(struct rf_nodes *nodes, const struct rf_node *node, int flags, int *fd,
                  struct stat *status);

/* A regular file that is kept open. */
struct rf_pin {
    struct rf_node *node;
    int fd;
    struct rf_file *file;
};

/* Opens the file, unless it is open already: then it may have lost its name. */
int rf_nodes_pin(struct rf_nodes *nodes, struct rf_node *node, struct rf_pin *pin);
void rf_nodes_unpin(struct rf_nodes *nodes, const struct rf_pin *pin);

/* The pin that the caller holds. */
struct rf_pin rf_nodes_pin_of(struct rf_nodes *nodes, struct rf_node *node);

/* Gives the node's rf_told with the table locked, for a few assignments. */
struct rf_told *rf_nodes_lock_told(struct rf_nodes *nodes, struct rf_node *node);
void rf_nodes_unlock(struct rf_nodes *nodes);

/* The source name in a directory that has this tag. */
int rf_nodes_unalias(struct rf_nodes *nodes, struct rf_node *directory, int directory_fd,
                     struct rf_names *names, uint64_t tag, struct rf_name *name);

#endif
