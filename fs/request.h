/* What the FUSE callbacks of fs/ops.c and fs/readdir.c share. */
#ifndef RF_FS_REQUEST_H
#define RF_FS_REQUEST_H

#include "fs/ops.h"

static inline struct rf_ops_context *rf_request_context(fuse_req_t request)
{
    return fuse_req_userdata(request);
}

static inline struct rf_tree *rf_request_tree(fuse_req_t request)
{
    return rf_request_context(request)->tree;
}

static inline void *rf_request_pointer(uint64_t number)
{
    return (void *)(uintptr_t)number; // NOLINT(performance-no-int-to-ptr): FUSE keeps only numbers
}

static inline struct rf_node *rf_request_node(fuse_req_t request, fuse_ino_t id)
{
    return id == FUSE_ROOT_ID ? rf_nodes_root(rf_request_tree(request)->nodes)
                              : rf_request_pointer(id);
}

/* What is not the reader's business, such as our own lack of memory, becomes EIO. */
void rf_request_refuse(fuse_req_t request, int error);

/* It is over when the mount ends, or the reader is killed. */
struct rf_patience rf_request_patience(fuse_req_t request);

/* As rf_last_pages_allow_size. */
void rf_request_allow_size(fuse_req_t request, struct rf_node *node, uint64_t size);

/* Counts a lookup of the child. */
int rf_request_make_entry(fuse_req_t request, const struct rf_directory *directory,
                          const struct rf_child *child, struct fuse_entry_param *entry);

#endif
