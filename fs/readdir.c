#include "fs/readdir.h"

#include "engine/bounds.h"
#include "fs/control.h"
#include "fs/request.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    DIRENT_BYTES = 4096
};

struct rf_readdir {
    struct rf_directory directory;
    LIST_ENTRY(rf_readdir) link;
    char *report;
    size_t report_size;
};

static void close_listing(struct rf_ops_context *context, struct rf_readdir *listing)
{
    pthread_mutex_lock(&context->lock);
    LIST_REMOVE(listing, link);
    pthread_mutex_unlock(&context->lock);
    rf_tree_close_directory(&listing->directory);
    free(listing->report);
    free(listing);
}

void rf_readdir_close_all(void *data)
{
    struct rf_ops_context *context = data;
    for (struct rf_readdir *listing = LIST_FIRST(&context->listings), *next; listing;
         listing = next) {
        next = LIST_NEXT(listing, link);
        close_listing(context, listing);
    }
}

void rf_readdir_open(fuse_req_t request, fuse_ino_t id, struct fuse_file_info *info)
{
    struct rf_ops_context *context = rf_request_context(request);
    struct rf_readdir *listing = calloc(1, sizeof *listing);
    int error = listing ? rf_tree_open_directory(context->tree, rf_request_node(request, id),
                                                 O_RDONLY, &listing->directory)
                        : -ENOMEM;
    if (error) {
        free(listing);
        rf_request_refuse(request, error);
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
static struct rf_readdir *listing_of(fuse_req_t request, const struct fuse_file_info *info)
{
    pthread_mutex_lock(&rf_request_context(request)->lock);
    pthread_mutex_unlock(&rf_request_context(request)->lock);
    return rf_request_pointer(info->fh);
}

void rf_readdir_release(fuse_req_t request, fuse_ino_t id, struct fuse_file_info *info)
{
    (void)id;
    close_listing(rf_request_context(request), listing_of(request, info));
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
    struct rf_tree *tree = rf_request_tree(page->request);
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
    if (page->plus && !dots) /* failing that, the name alone */
        rf_request_make_entry(page->request, page->directory, &child, &entry);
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
        rf_request_refuse(request, error);
    else
        fuse_reply_buf(request, page.bytes, page.size);
    free(page.bytes);
}

void rf_readdir_read(fuse_req_t request, fuse_ino_t id, size_t size, off_t offset,
                     struct fuse_file_info *info)
{
    (void)id;
    list(request, size, offset, info, false);
}

void rf_readdir_read_plus(fuse_req_t request, fuse_ino_t id, size_t size, off_t offset,
                          struct fuse_file_info *info)
{
    (void)id;
    list(request, size, offset, info, true);
}

static bool write_report(struct rf_ops_context *context, struct rf_readdir *listing, bool json)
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

void rf_readdir_report(fuse_req_t request, fuse_ino_t id, unsigned command, void *address,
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
    struct rf_ops_context *context = rf_request_context(request);
    struct rf_readdir *listing = rf_request_pointer(info->fh);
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
