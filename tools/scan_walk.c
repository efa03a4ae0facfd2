#include "tools/scan_walk.h"

#include "fs/gate.h"
#include "tools/batch.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int feed_file(struct rf_filter *filter, const FTSENT *entry)
{
    /* It may have become a link or a FIFO since the walk saw it. */
    int follow = entry->fts_level == FTS_ROOTLEVEL ? 0 : O_NOFOLLOW;
    int fd = open(entry->fts_path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC | follow);
    if (fd < 0)
        return rf_filter_fail(filter, entry->fts_path, -errno);
    struct stat status;
    int error = fstat(fd, &status) == 0 && S_ISREG(status.st_mode)
                    ? rf_filter_feed(filter, entry->fts_path, fd)
                    : rf_filter_fail(filter, entry->fts_path, -ESTALE);
    close(fd);
    return error;
}

static int feed_entry(struct rf_filter *filter, const FTSENT *entry)
{
    switch (entry->fts_info) {
    case FTS_F:
        return feed_file(filter, entry);
    case FTS_DNR:
    case FTS_ERR:
    case FTS_NS:
        return rf_filter_fail(filter, entry->fts_path, -entry->fts_errno);
    case FTS_SLNONE:
        return rf_filter_fail(filter, entry->fts_path, -ENOENT);
    case FTS_DEFAULT:
        return entry->fts_level == FTS_ROOTLEVEL ? rf_batch_feed_path(filter, entry->fts_path) : 0;
    default:
        return 0;
    }
}

/* What the policy hides or passes has nothing to list. */
static int visit(struct rf_scan_walk *scan, struct rf_filter *filter, struct rf_gate *gate,
                 FTS *walk, FTSENT *entry)
{
    enum rf_action action = RF_ACTION_REDACT;
    int kind = entry->fts_info, cause = 0;
    if (entry->fts_level != FTS_ROOTLEVEL && (kind == FTS_F || kind == FTS_D))
        cause = rf_gate_decide(gate, entry->fts_path, entry->fts_statp, &action);
    if (cause)
        return rf_filter_fail(filter, entry->fts_path, cause);
    if (kind == FTS_F && rf_private_has(&scan->skipped, entry->fts_path, entry->fts_statp))
        return 0;
    scan->passed += action == RF_ACTION_PASS;
    if (action == RF_ACTION_HIDE)
        fts_set(walk, entry, FTS_SKIP);
    if (entry->fts_level != FTS_ROOTLEVEL)
        rf_filter_select(filter, action);
    return rf_action_redacts(action) ? feed_entry(filter, entry) : 0;
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static int walk_tree(struct rf_scan_walk *scan, struct rf_filter *filter, struct rf_gate *gate,
                     const char *path)
{
    char *roots[] = {(char *)path, NULL};
    FTS *walk = fts_open(roots, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, by_name);
    if (!walk)
        return rf_filter_fail(filter, path, -errno);
    int error = 0;
    for (FTSENT *entry; !error && (entry = fts_read(walk));)
        error = visit(scan, filter, gate, walk, entry);
    if (!error && errno) /* fts_read clears it at a proper end */
        error = rf_filter_fail(filter, path, -errno);
    fts_close(walk);
    return error;
}

int rf_scan_walk_feed(struct rf_scan_walk *scan, struct rf_filter *filter,
                      const struct rf_policy *policy, const char *path)
{
    struct rf_gate *gate = NULL;
    int error = rf_gate_create(policy, path, &gate);
    if (!error)
        error = walk_tree(scan, filter, gate, path);
    rf_gate_destroy(gate);
    return error;
}
