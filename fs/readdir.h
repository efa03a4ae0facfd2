/* The FUSE callbacks for a directory that is open. */
#ifndef RF_FS_READDIR_H
#define RF_FS_READDIR_H

#include "fs/ops.h"

void rf_readdir_open(fuse_req_t request, fuse_ino_t id, struct fuse_file_info *info);
void rf_readdir_release(fuse_req_t request, fuse_ino_t id, struct fuse_file_info *info);

void rf_readdir_read(fuse_req_t request, fuse_ino_t id, size_t size, off_t offset,
                     struct fuse_file_info *info);
void rf_readdir_read_plus(fuse_req_t request, fuse_ino_t id, size_t size, off_t offset,
                          struct fuse_file_info *info);

/* The ioctl of fs/control.h, on the root. */
void rf_readdir_report(fuse_req_t request, fuse_ino_t id, unsigned command, void *address,
                       struct fuse_file_info *info, unsigned flags, const void *in, size_t in_size,
                       size_t out_size);

/* At the session's end. `data` is its rf_ops_context. */
void rf_readdir_close_all(void *data);

#endif
