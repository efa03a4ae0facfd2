#include "fs/ops.h"

#include "engine/bounds.h"
#include "fs/attributes.h"
#include "fs/control.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum {
    /* Reads of cold files wait in the background; those of cached files must find room there. */
    MAX_BACKGROUND = 1024,
    DIRENT_BYTES = 4096,
};

/* All that an open file's handle has to say. */
enum {
    HANDLE_PAGED,
    HANDLE_DIRECT,
};

/* A name of a file that is open is checked often, so that `tail -F` sees a rotation. */
static const double ENTRY_SECONDS = 1, OPEN_ENTRY_SECONDS = 0.05;

struct rf_listing {
    struct rf_directory directory;
    LIST_ENTRY(rf_listing) link;
    char *report;
    size_t report_size;
};

static struct rf_ops_context *context_of(fuse_req_t request)
{
    return fuse_req_userdata(request);
}

static struct rf_tree *tree_of(fuse_req_t request)
{
    return context_of(request)->tree;
}

static void *pointer_of(uint64_t number)
{
    return (void *)(uintptr_t)number; // NOLINT(performance-no-int-to-ptr): FUSE keeps only numbers
}

static struct rf_node *node_of(fuse_req_t request, fuse_ino_t id)
{
    return id == FUSE_ROOT_ID ? rf_nodes_root(tree_of(request)->nodes) : pointer_of(id);
}

/* What is not the reader's business, such as our own lack of memory, is EIO. */
static void reply_error(fuse_req_t request, int error)
{
    bool plain = !error || error == -ENOENT || error == -ESTALE || error == -EACCES ||
                 error == -ENAMETOOLONG || error == -ENODATA || error == -EINTR;
    fuse_reply_err(request, plain ? -error : EIO);
}

/* Any signal interrupts a request, but few programs expect EINTR from a file. */
static bool is_dying(pid_t thread)
{
    char path[32], line[128];
    snprintf(path, sizeof path, "/proc/%d/status", thread);
    FILE *status = fopen(path, "re");
    bool dying = false;
    while (status && fgets(line, sizeof line, status))
        if (strncmp(line, "SigPnd:", strlen("SigPnd:")) == 0)
            dying = strtoull(line + strlen("SigPnd:"), NULL, 16) >> (SIGKILL - 1) & 1;
    if (status)
        fclose(status);
    return dying;
}

static bool is_abandoned(void *request)
{
    return fuse_session_exited(context_of(request)->session) ||
           (fuse_req_interrupted(request) && is_dying(fuse_req_ctx(request)->pid));
}

static struct rf_patience patience_of(fuse_req_t request)
{
    return (struct rf_patience){is_abandoned, request};
}

/* Only the attributes. Dropping pages waits for their readers, and if we were killed meanwhile
 * nothing could end either of us. */
static void expire_attributes(fuse_req_t request, fuse_ino_t id)
{
    fuse_lowlevel_notify_inval_inode(context_of(request)->session, id, -1, 0);
}

static void allow_size(fuse_req_t request, struct rf_node *node, uint64_t size)
{
    struct rf_ops_context *context = context_of(request);
    rf_last_pages_allow_size(&context->last_pages, context->session, node, size);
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

static void close_listing(struct rf_ops_context *context, struct rf_listing *listing)
{
    pthread_mutex_lock(&context->lock);
    LIST_REMOVE(listing, link);
    pthread_mutex_unlock(&context->lock);
    rf_tree_close_directory(&listing->directory);
    free(listing->report);
    free(listing);
}

static void on_destroy(void *data)
{
    struct rf_ops_context *context = data;
    for (struct rf_listing *listing = LIST_FIRST(&context->listings), *next; listing;
         listing = next) {
        next = LIST_NEXT(listing, link);
        close_listing(context, listing);
    }
}

static int make_entry(fuse_req_t request, const struct rf_directory *directory,
                      const struct rf_child *child, struct fuse_entry_param *entry)
{
    struct rf_node *node;
    struct rf_attributes attributes;
    int error = rf_attributes_enter(tree_of(request), directory, child, &node, &attributes);
    if (error)
        return error;
    allow_size(request, node, (uint64_t)attributes.status.st_size);
    *entry = (struct fuse_entry_param){
        .ino = (uintptr_t)node,
        .attr = attributes.status,
        .attr_timeout = attributes.valid_seconds,
        .entry_timeout = node->pins ? OPEN_ENTRY_SECONDS : ENTRY_SECONDS,
    };
    return 0;
}

static void on_lookup(fuse_req_t request, fuse_ino_t parent, const char *name)
{
    struct rf_tree *tree = tree_of(request);
    struct rf_directory directory;
    struct rf_child child;
    struct fuse_entry_param entry;
    int error = rf_tree_open_directory(tree, node_of(request, parent), O_PATH, &directory);
    if (!error) {
        error = rf_tree_resolve(tree, &directory, name, &child);
        if (!error)
            error = make_entry(request, &directory, &child, &entry);
        rf_tree_close_directory(&directory);
    }
    if (error)
        reply_error(request, error);
    else if (fuse_reply_entry(request, &entry))
        rf_nodes_forget(tree->nodes, pointer_of(entry.ino), 1);
}

static void on_forget(fuse_req_t request, fuse_ino_t id, uint64_t lookups)
{
    rf_nodes_forget(tree_of(request)->nodes, node_of(request, id), lookups);
    fuse_reply_none(request);
}

static void on_getattr(fuse_req_t request, fuse_ino_t id, struct fuse_file_info *info)
{
    (void)info;
    struct rf_attributes attributes;
    int error = rf_attributes_get(tree_of(request), node_of(request, id), patience_of(request),
                                  &attributes);
    if (error) {
        reply_error(request, error);
        return;
    }
    allow_size(request, node_of(request, id), (uint64_t)attributes.status.st_size);
    fuse_reply_attr(request, &attributes.status, attributes.valid_seconds);
}

static void on_readlink(fuse_req_t request, fuse_ino_t id)
{
    char target[PATH_MAX];
    int error = rf_tree_read_link(tree_of(request), node_of(request, id), target);
    if (error)
        reply_error(request, error);
    else
        fuse_reply_readlink(request, target);
}

static void on_open(fuse_req_t request, fuse_ino_t id, struct fuse_file_info *info)
{
    if ((info->flags & O_ACCMODE) != O_RDONLY) {
        fuse_reply_err(request, EROFS);
        return;
    }
    struct rf_tree *tree = tree_of(request);
    struct rf_opening opening;
    int error = rf_attributes_open(tree, node_of(request, id), patience_of(request), &opening);
    if (error) {
        reply_error(request, error);
        return;
    }
    /* Now, since the kernel disregards an answer to getattr during which a page is dropped. */
    allow_size(request, opening.pin.node, opening.size);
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
    struct rf_nodes *nodes = tree_of(request)->nodes;
    struct rf_pin pin = rf_nodes_pin_of(nodes, node_of(request, id));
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
    struct rf_tree *tree = tree_of(request);
    struct rf_pin pin = rf_nodes_pin_of(tree->nodes, node_of(request, id));
    struct rf_last_pages *pages = &context_of(request)->last_pages;
    struct rf_file_read read = {
        .fd = pin.fd, .patience = patience_of(request), .offset = (uint64_t)offset, .size = size};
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

static void on_opendir(fuse_req_t request, fuse_ino_t id, struct fuse_file_info *info)
{
    struct rf_ops_context *context = context_of(request);
    struct rf_listing *listing = calloc(1, sizeof *listing);
    int error = listing ? rf_tree_open_directory(context->tree, node_of(request, id), O_RDONLY,
                                                 &listing->directory)
                        : -ENOMEM;
    if (error) {
        free(listing);
        reply_error(request, error);
        return;
    }
    pthread_mutex_lock(&context->lock);
    LIST_INSERT_HEAD(&context->listings, listing, link);
    pthread_mutex_unlock(&context->lock);
    info->fh = (uintptr_t)listing;
    if (fuse_reply_open(request, info))
        close_listing(context, listing);
}

/* The lock also tells a race detector what the kernel ensures: opening came first. */
static struct rf_listing *listing_of(fuse_req_t request, const struct fuse_file_info *info)
{
    pthread_mutex_lock(&context_of(request)->lock);
    pthread_mutex_unlock(&context_of(request)->lock);
    return pointer_of(info->fh);
}

static void on_releasedir(fuse_req_t request, fuse_ino_t id, struct fuse_file_info *info)
{
    (void)id;
    close_listing(context_of(request), listing_of(request, info));
    fuse_reply_err(request, 0);
}

/* A reply to readdir or readdirplus. */
struct page {
    fuse_req_t request;
    const struct rf_directory *directory;
    bool plus;
    char *bytes;
    size_t size, capacity;
};

static size_t add_to_page(struct page *page, size_t room, const char *name,
                          const struct fuse_entry_param *entry, off_t next)
{
    char *end = page->bytes + page->size;
    return page->plus ? fuse_add_direntry_plus(page->request, end, room, name, entry, next)
                      : fuse_add_direntry(page->request, end, room, name, &entry->attr, next);
}

/* -ENOBUFS: the page is full. */
static int list_entry(struct page *page, const struct dirent64 *found)
{
    struct rf_tree *tree = tree_of(page->request);
    struct rf_child child = {.status = {.st_dev = page->directory->node->device,
                                        .st_ino = found->d_ino,
                                        .st_mode = S_IFDIR}};
    bool dots = strcmp(found->d_name, ".") == 0 || strcmp(found->d_name, "..") == 0;
    int error = dots ? 0 : rf_tree_examine(tree, page->directory, found->d_name, &child);
    if (error)
        return error == -ENOENT ? 0 : error;
    const char *name = dots ? found->d_name : child.shown.text;
    struct fuse_entry_param entry = {
        .attr = {.st_ino = rf_tree_inode(tree, &child.status, child.action),
                 .st_mode = child.status.st_mode}};
    size_t room = page->capacity - page->size;
    if (add_to_page(page, 0, name, &entry, 0) > room)
        return -ENOBUFS;
    if (page->plus && !dots)
        make_entry(page->request, page->directory, &child,
                   &entry); /* failing that, the name alone */
    page->size += add_to_page(page, room, name, &entry, found->d_off);
    return 0;
}

/* Offsets are the source's own, so a listing keeps no state and needs no snapshot. */
static int fill_page(struct page *page, off_t offset)
{
    _Alignas(struct dirent64) char entries[DIRENT_BYTES];
    if (lseek(page->directory->fd, offset, SEEK_SET) < 0)
        return -errno;
    while (!page->size) {
        ssize_t size = getdents64(page->directory->fd, entries, sizeof entries);
        if (size <= 0)
            return size ? -errno : 0;
        for (const char *at = entries; at < entries + size;) {
            const struct dirent64 *entry = (const struct dirent64 *)at;
            int error = list_entry(page, entry);
            if (error)
                return page->size ? 0 : error; /* the next page meets it again */
            at += entry->d_reclen;
        }
    }
    return 0;
}

static void list(fuse_req_t request, size_t size, off_t offset, const struct fuse_file_info *info,
                 bool plus)
{
    struct page page = {request, &listing_of(request, info)->directory, plus, malloc(size), 0,
                        size};
    int error = page.bytes ? fill_page(&page, offset) : -ENOMEM;
    listing_of(request, info); /* and that closing comes last */
    if (error)
        reply_error(request, error);
    else
        fuse_reply_buf(request, page.bytes, page.size);
    free(page.bytes);
}

static void on_readdir(fuse_req_t request, fuse_ino_t id, size_t size, off_t offset,
                       struct fuse_file_info *info)
{
    (void)id;
    list(request, size, offset, info, false);
}

static void on_readdirplus(fuse_req_t request, fuse_ino_t id, size_t size, off_t offset,
                           struct fuse_file_info *info)
{
    (void)id;
    list(request, size, offset, info, true);
}

static void on_statfs(fuse_req_t request, fuse_ino_t id)
{
    (void)id;
    struct statvfs filesystem;
    if (fstatvfs(tree_of(request)->root_fd, &filesystem))
        fuse_reply_err(request, EIO);
    else
        fuse_reply_statfs(request, &filesystem);
}

static void reply_xattr_take(fuse_req_t request, int error, struct rf_buffer *value, size_t room)
{
    if (error)
        reply_error(request, error);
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
    int error = rf_tree_read_acl(tree_of(request), node_of(request, id), name, &value);
    reply_xattr_take(request, error, &value, room);
}

static void on_listxattr(fuse_req_t request, fuse_ino_t id, size_t room)
{
    struct rf_buffer names = {0};
    int error = rf_tree_list_acls(tree_of(request), node_of(request, id), &names);
    reply_xattr_take(request, error, &names, room);
}

static bool write_report(struct rf_ops_context *context, struct rf_listing *listing, bool json)
{
    free(listing->report);
    listing->report = NULL;
    FILE *out = open_memstream(&listing->report, &listing->report_size);
    if (!out)
        return false;
    context->reporter.write(context->reporter.context, context->tree, json, out);
    bool whole = !ferror(out);
    return !fclose(out) && whole;
}

static void on_ioctl(fuse_req_t request, fuse_ino_t id, unsigned command, void *address,
                     struct fuse_file_info *info, unsigned flags, const void *in, size_t in_size,
                     size_t out_size)
{
    (void)address, (void)flags;
    struct rf_control_page page;
    if (command != RF_CONTROL_REPORT || id != FUSE_ROOT_ID || in_size != sizeof page ||
        out_size != sizeof page) {
        fuse_reply_err(request, ENOTTY);
        return;
    }
    /* The report names files in directories that others may not list. */
    if (fuse_req_ctx(request)->uid && fuse_req_ctx(request)->uid != getuid()) {
        fuse_reply_err(request, EPERM);
        return;
    }
    memcpy(&page, in, sizeof page);
    struct rf_ops_context *context = context_of(request);
    struct rf_listing *listing = pointer_of(info->fh);
    pthread_mutex_lock(&context->lock);
    bool ready = (page.offset || write_report(context, listing, page.json)) && listing->report &&
                 page.offset <= listing->report_size;
    if (ready) {
        page.size = (uint32_t)rf_min(listing->report_size - page.offset, sizeof page.bytes);
        memcpy(page.bytes, listing->report + page.offset, page.size);
    }
    pthread_mutex_unlock(&context->lock);
    if (ready)
        fuse_reply_ioctl(request, 0, &page, sizeof page);
    else
        fuse_reply_err(request, EIO);
}

const struct fuse_lowlevel_ops rf_ops = {
    .init = on_init,
    .destroy = on_destroy,
    .lookup = on_lookup,
    .forget = on_forget,
    .getattr = on_getattr,
    .readlink = on_readlink,
    .open = on_open,
    .read = on_read,
    .release = on_release,
    .opendir = on_opendir,
    .readdir = on_readdir,
    .readdirplus = on_readdirplus,
    .releasedir = on_releasedir,
    .statfs = on_statfs,
    .getxattr = on_getxattr,
    .listxattr = on_listxattr,
    .ioctl = on_ioctl,
};
