#include "fs/prefetch.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    SMALL_BYTES = 32 << 10,
    BATCH_ENTRIES = 32,
    /* A batch for this many first reads: it outruns a reader that goes in another order. */
    READS_A_BATCH = 8,
    READS_BEFORE_FIRST = 2,
};

struct batch {
    struct rf_ring_read reads[BATCH_ENTRIES];
    size_t count;
    _Alignas(struct dirent64) char entries[BATCH_ENTRIES * 64];
    uint8_t discarded[SMALL_BYTES];
};

static bool is_wanted(struct rf_tree *tree, const struct rf_child *child)
{
    struct rf_stamp stamp = rf_stamp_of(&child->status);
    struct rf_summary summary;
    return S_ISREG(child->status.st_mode) && stamp.size && stamp.size <= SMALL_BYTES &&
           !rf_summary_recall(tree->config.redactor, &stamp, child->action, &summary);
}

static void add_file(struct rf_tree *tree, const struct rf_directory *directory, const char *name,
                     struct batch *batch)
{
    struct rf_child child;
    if (rf_tree_examine(tree, directory, name, &child) || !is_wanted(tree, &child))
        return;
    int fd = openat(directory->fd, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (fd < 0)
        return;
    struct stat status;
    if (fstat(fd, &status) || !S_ISREG(status.st_mode) || rf_source_prepare(fd))
        close(fd);
    else
        batch->reads[batch->count++] = (struct rf_ring_read){
            .fd = fd, .bytes = batch->discarded, .size = (size_t)child.status.st_size};
}

static void fetch_batch(struct rf_tree *tree, const struct rf_directory *directory,
                        struct batch *batch)
{
    struct rf_sweep *sweep = &directory->node->sweep;
    ssize_t size = lseek(directory->fd, sweep->offset, SEEK_SET) < 0
                       ? 0
                       : getdents64(directory->fd, batch->entries, sizeof batch->entries);
    batch->count = 0;
    for (ssize_t at = 0, seen = 0; at < size && seen < BATCH_ENTRIES; seen++) {
        const struct dirent64 *entry = (const struct dirent64 *)(batch->entries + at);
        add_file(tree, directory, entry->d_name, batch);
        sweep->offset = entry->d_off;
        at += entry->d_reclen;
    }
    rf_rings_read(&tree->workshop.rings, batch->reads,
                  batch->count); /* a reader will meet any error */
    while (batch->count)
        close(batch->reads[--batch->count].fd);
}

void rf_prefetch_neighbours(struct rf_tree *tree, const struct rf_node *file)
{
    if (tree->workshop.rings.backend != RF_RING_URING)
        return;
    struct rf_node *parent = rf_nodes_hold_parent(tree->nodes, file);
    struct rf_directory directory;
    if (parent->sweep.first_reads++ % READS_A_BATCH == READS_BEFORE_FIRST &&
        !rf_tree_open_directory(tree, parent, O_RDONLY, &directory)) {
        struct batch *batch = malloc(sizeof *batch);
        if (batch)
            fetch_batch(tree, &directory, batch);
        free(batch);
        rf_tree_close_directory(&directory);
    }
    rf_nodes_forget(tree->nodes, parent, 1);
}
