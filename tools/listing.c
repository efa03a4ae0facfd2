#include "tools/listing.h"

#include "tools/cutter.h"
#include "tools/report.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <stdlib.h>
#include <unistd.h>

struct lister {
    struct rf_tree *tree;
    FTS *walk;
    struct rf_buffer list; /* of struct rf_shard_file */
    uint64_t unlisted;
};

static int list_entry(struct lister *lister, FTSENT *entry)
{
    if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR || entry->fts_info == FTS_NS) {
        if (entry->fts_errno != ENOENT) {
            rf_report_failure("cannot read %s: %s", entry->fts_path, strerror(entry->fts_errno));
            lister->unlisted++;
        }
        return 0;
    }
    if (entry->fts_level == FTS_ROOTLEVEL || (entry->fts_info != FTS_D && entry->fts_info != FTS_F))
        return 0;
    const char *path = entry->fts_path + strlen(lister->tree->config.root);
    path += *path == '/';
    enum rf_action action;
    int error = rf_tree_decide(lister->tree, entry->fts_path, entry->fts_statp, &action);
    if (error)
        return error;
    if (!rf_action_redacts(action))
        return fts_set(lister->walk, entry, FTS_SKIP) ? -errno : 0;
    if (entry->fts_info == FTS_D)
        return 0;
    struct rf_shard_file file = {
        .path = strdup(path), .size = (uint64_t)entry->fts_statp->st_size, .action = action};
    if (file.path)
        rf_buffer_append(&lister->list, &file, sizeof file);
    if (file.path && !lister->list.failed)
        return 0;
    free(file.path);
    return -ENOMEM;
}

static int list_files(struct lister *lister)
{
    char *roots[] = {(char *)lister->tree->config.root, NULL};
    if (!(lister->walk = fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR, NULL)))
        return -errno;
    int error = 0;
    for (FTSENT *entry; !error && (entry = fts_read(lister->walk));)
        error = list_entry(lister, entry);
    if (!error) /* fts_read clears it at a proper end */
        error = -errno;
    fts_close(lister->walk);
    return error;
}

int rf_listing_open(const struct rf_tree *tree, const char *path, int *fd)
{
    *fd = openat(tree->root_fd, path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (*fd < 0)
        return errno == ENOENT ? 0 : -errno;
    struct stat status;
    int error = fstat(*fd, &status) || fcntl(*fd, F_SETFL, 0) ? -errno : 0;
    if (error || !S_ISREG(status.st_mode)) {
        close(*fd);
        *fd = -1;
    }
    return error;
}

/* A failure here is this shard's too: the others may have read the file, and split another way. */
static enum rf_shard_content examine(void *context, const char *path)
{
    struct lister *lister = context;
    struct rf_cut head = {0};
    int fd, error = rf_listing_open(lister->tree, path, &fd);
    if (fd >= 0) {
        error = rf_cutter_run(&lister->tree->workshop, fd, &head);
        close(fd);
    }
    if (error) {
        rf_report_failure("cannot read %s/%s: %s", lister->tree->config.root, path,
                          strerror(-error));
        lister->unlisted++;
    }
    if (error || fd < 0 || head.withheld)
        return RF_SHARD_WITHHELD;
    return head.compressed ? RF_SHARD_COMPRESSED : RF_SHARD_TEXT;
}

int rf_listing_init(struct rf_listing *listing, struct rf_tree *tree, unsigned shard,
                    unsigned shards)
{
    struct lister lister = {.tree = tree};
    int error = list_files(&lister);
    listing->files = (struct rf_shard_file *)(void *)lister.list.bytes;
    listing->count = lister.list.size / sizeof *listing->files;
    if (!error && shards > 1)
        error = rf_shard_select(&listing->files, &listing->count, shard, shards,
                                (struct rf_shard_examiner){examine, &lister});
    listing->unlisted = lister.unlisted;
    return error;
}

void rf_listing_fini(struct rf_listing *listing)
{
    while (listing->count)
        free(listing->files[--listing->count].path);
    free(listing->files);
}
