#include "fs/gate.h"

#include "engine/buffer.h"
#include "engine/clock.h"

#include <errno.h>
#include <fts.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Renaming a directory changes nothing in its files, so a census also expires by itself. */
enum {
    CENSUS_SECONDS = 1,
    CENSUS_REST = 20, /* times as long as it took */
};

struct linked_file {
    uint64_t device, inode, links;
    int64_t ctime_ns;
    bool hidden;
};

struct rf_gate {
    const struct rf_policy *policy;
    const char *root;
    pthread_mutex_t lock;    /* over the rest */
    struct rf_buffer census; /* of the files with several links, sorted */
    int64_t expiry_ns;
};

int rf_gate_create(const struct rf_policy *policy, const char *root, struct rf_gate **gate)
{
    struct rf_gate *made = calloc(1, sizeof *made);
    if (!made)
        return -ENOMEM;
    made->policy = policy;
    made->root = root;
    pthread_mutex_init(&made->lock, NULL);
    *gate = made;
    return 0;
}

void rf_gate_destroy(struct rf_gate *gate)
{
    if (!gate)
        return;
    pthread_mutex_destroy(&gate->lock);
    rf_buffer_fini(&gate->census);
    free(gate);
}

static enum rf_action decide_by_path(const struct rf_gate *gate, const char *path, mode_t mode)
{
    path += strlen(gate->root);
    return rf_policy_decide(gate->policy, path + strspn(path, "/"), S_ISDIR(mode));
}

static bool has_other_links(const struct stat *status)
{
    return S_ISREG(status->st_mode) && status->st_nlink > 1;
}

static struct linked_file describe(const struct stat *status)
{
    return (struct linked_file){status->st_dev, status->st_ino, status->st_nlink,
                                rf_clock_ns(status->st_ctim), false};
}

static int compare_files(const void *a, const void *b)
{
    return memcmp(a, b, offsetof(struct linked_file, links));
}

static int list_links(struct rf_gate *gate)
{
    char *roots[] = {(char *)gate->root, NULL};
    FTS *walk = fts_open(roots, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL);
    if (!walk)
        return -errno;
    int error = 0;
    for (const FTSENT *entry; !error && (entry = fts_read(walk));) {
        if (entry->fts_errno == ENOMEM || entry->fts_errno == EMFILE || entry->fts_errno == EIO)
            error = -entry->fts_errno;
        if (entry->fts_info != FTS_F || !has_other_links(entry->fts_statp))
            continue;
        struct linked_file file = describe(entry->fts_statp);
        file.hidden = decide_by_path(gate, entry->fts_path, S_IFREG) == RF_ACTION_HIDE;
        rf_buffer_append(&gate->census, &file, sizeof file);
    }
    if (!error) /* fts_read clears errno at a proper end */
        error = gate->census.failed ? -ENOMEM : -errno;
    fts_close(walk);
    return error;
}

static int take_census(struct rf_gate *gate)
{
    int64_t start_ns = rf_clock_now_ns(CLOCK_MONOTONIC);
    rf_buffer_clear(&gate->census);
    int error = list_links(gate);
    struct linked_file *files = (struct linked_file *)gate->census.bytes;
    size_t count = error ? 0 : gate->census.size / sizeof *files, kept = 0;
    if (count)
        qsort(files, count, sizeof *files, compare_files);
    for (size_t i = 0; i < count; i++) {
        if (kept && compare_files(&files[kept - 1], &files[i]) == 0)
            files[kept - 1].hidden |= files[i].hidden;
        else
            files[kept++] = files[i];
    }
    gate->census.size = kept * sizeof *files;
    int64_t end_ns = rf_clock_now_ns(CLOCK_MONOTONIC);
    gate->expiry_ns = end_ns + CENSUS_SECONDS * RF_SECOND_NS + CENSUS_REST * (end_ns - start_ns);
    return error;
}

static const struct linked_file *find(const struct rf_gate *gate, const struct linked_file *file)
{
    size_t count = gate->census.size / sizeof *file;
    return count ? bsearch(file, gate->census.bytes, count, sizeof *file, compare_files) : NULL;
}

static int consult_census(struct rf_gate *gate, const struct stat *status, enum rf_action *action)
{
    struct linked_file file = describe(status);
    int error = 0;
    pthread_mutex_lock(&gate->lock);
    const struct linked_file *known = find(gate, &file);
    if (!known || known->links != file.links || known->ctime_ns != file.ctime_ns ||
        rf_clock_now_ns(CLOCK_MONOTONIC) > gate->expiry_ns) {
        error = take_census(gate);
        known = find(gate, &file);
    }
    if (!known || known->hidden)
        *action = RF_ACTION_HIDE;
    pthread_mutex_unlock(&gate->lock);
    return error;
}

int rf_gate_decide(struct rf_gate *gate, const char *path, const struct stat *status,
                   enum rf_action *action)
{
    *action = decide_by_path(gate, path, status->st_mode);
    if (*action != RF_ACTION_HIDE && !S_ISREG(status->st_mode))
        *action = RF_ACTION_REDACT;
    if (*action == RF_ACTION_HIDE || !has_other_links(status) ||
        !rf_policy_hides_paths(gate->policy))
        return 0;
    return consult_census(gate, status, action);
}

/* What of an absolute path lies below the working directory, or NULL. */
static const char *below_here(const char *path)
{
    char here[PATH_MAX];
    if (!getcwd(here, sizeof here))
        return NULL;
    size_t size = here[1] ? strlen(here) : 0;
    return strncmp(path, here, size) == 0 && path[size] == '/' ? path + size + 1 : NULL;
}

enum rf_action rf_gate_decide_named(const struct rf_policy *policy, const char *path)
{
    char real[PATH_MAX];
    struct stat status;
    if (!policy || stat(path, &status) || !S_ISREG(status.st_mode))
        return RF_ACTION_REDACT;
    if (rf_policy_decide_loose(policy, basename(path)) == RF_ACTION_HIDE)
        return RF_ACTION_HIDE;
    if (!realpath(path, real)) /* it is known only by a descriptor */
        return RF_ACTION_REDACT;
    const char *relative = below_here(real);
    enum rf_action action = rf_policy_decide_loose(policy, relative ? relative : real + 1);
    if (!relative && action == RF_ACTION_PASS)
        action = rf_policy_decide_loose(policy, basename(real));
    /* The directories above the working one may call for the tagger too. */
    bool is_spared = rf_policy_decide_loose(policy, real + 1) == RF_ACTION_UNTAGGED;
    return action == RF_ACTION_UNTAGGED && !is_spared ? RF_ACTION_REDACT : action;
}
