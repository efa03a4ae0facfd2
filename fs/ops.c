#include "fs/ops.h"

#include "fs/attributes.h"
#include "fs/readdir.h"
#include "fs/request.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/statvfs.h>

enum {
    /* Reads of cold files wait in the background; those of cached files must find room there. */
    MAX_BACKGROUND = 1024,
};

/* All that an open file's handle has to say. */
enum {
    HANDLE_PAGED,
    HANDLE_DIRECT,
};

/* Only the attributes. Dropping pages waits for their readers, and if we were killed meanwhile
 * nothing could end either of us. */
static void expire_attributes(fuse_req_t request, fuse_ino_t id)
{
    fuse_lowlevel_notify_inval_inode(rf_request_context(request)->session, id, -1, 0);
}

static void on_init(void *context, struct fuse_conn_info *connection)
{
    (void)context;
    connection->want |= connection->capable & FUSE_CAP_POSIX_ACL;
    connection->want &= ~(unsigned)FUSE_CAP_EXPORT_SUPPORT;
    /* A listing examines each entry anyway, and its attributes then spare a lookup. */
    connection->want &= ~(unsigned)FUSE_CAP_READDIRPLUS_AUTO;
    connection->max_background = MAX_BACKGROUND;
    connection->congestion_threshold = MAX_BACKGROUND;
}

static void on_lookup(fuse_req_t request, fuse_ino_t parent, const char *name)
{
    struct rf_tree *tree = rf_request_tree(request);
    struct rf_directory directory;
    struct rf_child child;
    struct fuse_entry_param entry;
    int error = rf_tree_open_directory(tree, rf_request_node(request, parent), O_PATH, &directory);
    if (!error) {
        error = rf_tree_resolve(tree, &directory, name, &child);
        if (!error)
            error = rf_request_make_entry(request, &directory, &child, &entry);
        rf_tree_close_directory(&directory);
    }
    if (error)
        rf_request_refuse(request, error);
    else if (fuse_reply_entry(request, &entry))
        rf_nodes_forget(tree->nodes, rf_request_pointer(entry.ino), 1);
}

static void on_forget(fuse_req_t request, fuse_ino_t id, uint64_t lookups)
{
    rf_nodes_forget(rf_request_tree(request)->nodes, rf_request_node(request, id), lookups);
    fuse_reply_none(request);
}

static void on_getattr(fuse_req_t request, fuse_ino_t id, struct fuse_file_info *info)
{
    (void)info;
    struct rf_attributes attributes;
    int error = rf_attributes_get(rf_request_tree(request), rf_request_node(request, id),
                                  rf_request_patience(request), &attributes);
    if (error) {
        rf_request_refuse(request, error);
        return;
    }
    rf_request_allow_size(request, rf_request_node(request, id),
                          (uint64_t)attributes.status.st_size);
    fuse_reply_attr(request, &attributes.status, attributes.valid_seconds);
}

static void on_readlink(fuse_req_t request, fuse_ino_t id)
{
    char target[PATH_MAX];
    int error = rf_tree_read_link(rf_request_tree(request), rf_request_node(request, id), target);
    if (error)
        rf_request_refuse(request, error);
    else
        fuse_reply_readlink(request, target);
}

static void on_open(fuse_req_t request, fuse_ino_t id, struct fuse_file_info *info)
{
    if ((info->flags & O_ACCMODE) != O_RDONLY) {
        fuse_reply_err(request, EROFS);
        return;
    }
    struct rf_tree *tree = rf_request_tree(request);
    struct rf_opening opening;
    int error = rf_attributes_open(tree, rf_request_node(request, id), rf_request_patience(request),
                                   &opening);
    if (error) {
        rf_request_refuse(request, error);
        return;
    }
    /* Now, since the kernel disregards an answer to getattr during which a page is dropped. */
    rf_request_allow_size(request, opening.pin.node, opening.size);
    if (opening.outdated)
        expire_attributes(request, id);
    info->keep_cache = opening.keeps_pages;
    info->direct_io = opening.live; /* each append would cost it all of its pages */
    info->fh = opening.live ? HANDLE_DIRECT : HANDLE_PAGED;
    info->noflush = true;
    if (fuse_reply_open(request, info))
        rf_nodes_unpin(tree->nodes, &opening.pin);
}

static void on_release(fuse_req_t request, fuse_ino_t id, struct fuse_file_info *info)
{
    (void)info;
    struct rf_nodes *nodes = rf_request_tree(request)->nodes;
    struct rf_pin pin = rf_nodes_pin_of(nodes, rf_request_node(request, id));
    rf_nodes_unpin(nodes, &pin);
    fuse_reply_err(request, 0);
}

static int read_passed(struct rf_tree *tree, struct rf_file_read *read)
{
    struct rf_ring_read transfer = {.fd = read->fd,
                                    .offset = read->offset,
                                    .bytes = rf_buffer_extend(&read->answer.bytes, read->size),
                                    .size = read->size};
    int error = transfer.bytes ? rf_rings_read(&tree->workshop.rings, &transfer, 1) : -ENOMEM;
    read->answer.bytes.size = transfer.done;
    return error;
}

static void on_read(fuse_req_t request, fuse_ino_t id, size_t size, off_t offset,
                    struct fuse_file_info *info)
{
    struct rf_tree *tree = rf_request_tree(request);
    struct rf_pin pin = rf_nodes_pin_of(tree->nodes, rf_request_node(request, id));
    struct rf_last_pages *pages = &rf_request_context(request)->last_pages;
    struct rf_file_read read = {.fd = pin.fd,
                                .patience = rf_request_patience(request),
                                .offset = (uint64_t)offset,
                                .size = size};
    struct rf_page_read paged = {
        .node = pin.node, .offset = read.offset, .end = read.offset + size};
    if (info->fh == HANDLE_PAGED)
        rf_last_pages_begin_read(pages, &paged);
    int error = pin.node->action == RF_ACTION_PASS ? read_passed(tree, &read)
                                                   : rf_file_read(pin.file, &read);
    if (info->fh == HANDLE_PAGED)
        error = rf_last_pages_end_read(pages, &paged, rf_answer_size(&read.answer), error);
    if (read.outdated || error == -ESTALE) {
        rf_attributes_expire(tree, pin.node);
        expire_attributes(request, id);
    }
    if (error) {
        fuse_reply_err(request, error == -EINTR ? EINTR : EIO);
    } else {
        struct iovec vectors[RF_ANSWER_VECTORS];
        tree->bytes_served += rf_answer_size(&read.answer);
        fuse_reply_iov(request, vectors, rf_answer_vectors(&read.answer, vectors));
    }
    rf_answer_fini(&read.answer);
}

static void on_statfs(fuse_req_t request, fuse_ino_t id)
{
    (void)id;
    struct statvfs filesystem;
    if (fstatvfs(rf_request_tree(request)->root_fd, &filesystem))
        fuse_reply_err(request, EIO);
    else
        fuse_reply_statfs(request, &filesystem);
}

static void reply_xattr_take(fuse_req_t request, int error, struct rf_buffer *value, size_t room)
{
    if (error)
        rf_request_refuse(request, error);
    else if (!room)
        fuse_reply_xattr(request, value->size);
    else if (value->size > room)
        fuse_reply_err(request, ERANGE);
    else
        fuse_reply_buf(request, (const char *)value->bytes, value->size);
    rf_buffer_fini(value);
}

static void on_getxattr(fuse_req_t request, fuse_ino_t id, const char *name, size_t room)
{
    struct rf_buffer value = {0};
    int error =
        rf_tree_read_acl(rf_request_tree(request), rf_request_node(request, id), name, &value);
    reply_xattr_take(request, error, &value, room);
}

static void on_listxattr(fuse_req_t request, fuse_ino_t id, size_t room)
{
    struct rf_buffer names = {0};
    int error = rf_tree_list_acls(rf_request_tree(request), rf_request_node(request, id), &names);
    reply_xattr_take(request, error, &names, room);
}

const struct fuse_lowlevel_ops rf_ops = {
    .init = on_init,
    .destroy = rf_readdir_close_all,
    .lookup = on_lookup,
    .forget = on_forget,
    .getattr = on_getattr,
    .readlink = on_readlink,
    .open = on_open,
    .read = on_read,
    .release = on_release,
    .opendir = rf_readdir_open,
    .readdir = rf_readdir_read,
    .readdirplus = rf_readdir_read_plus,
    .releasedir = rf_readdir_release,
    .statfs = on_statfs,
    .getxattr = on_getxattr,
    .listxattr = on_listxattr,
    .ioctl = rf_readdir_report,
};
