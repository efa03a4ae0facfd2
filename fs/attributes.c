#include "fs/attributes.h"

#include "fs/prefetch.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

/* Followers poll, so a file that is open must show an append well within their second. */
static const double IDLE_SECONDS = 1, OPEN_SECONDS = 0.05;

static uint64_t guard_of(const struct stat *status)
{
    return ((uint64_t)status->st_uid << 32 | status->st_gid) * 0x10001 + status->st_mode;
}

/* Turns the source's attributes into the view's. */
static void present(struct rf_tree *tree, struct rf_node *node, uint64_t size, bool firm,
                    struct rf_attributes *attributes)
{
    struct stat *status = &attributes->status;
    node->guard = guard_of(status);
    status->st_ino = rf_tree_inode(tree, status, node->action);
    status->st_size = (off_t)size;
    status->st_blocks = (blkcnt_t)((size + 511) / 512); /* fewer would suggest holes */
    status->st_blksize = RF_BLOCK_BYTES;
    rf_epoch_apply(&tree->config.epoch, status);
    status->st_atim = status->st_mtim; /* our own reads move the source's */
    attributes->valid_seconds = !firm ? 0 : node->pins ? OPEN_SECONDS : IDLE_SECONDS;
}

static void note_withheld(struct rf_tree *tree, const struct rf_node *node, const char *reason)
{
    struct rf_buffer path = {0};
    if (rf_nodes_path(tree->nodes, node, true, &path))
        tree->withheld.incomplete = true;
    else
        rf_withheld_note(&tree->withheld, (const char *)path.bytes + 1, reason);
    rf_buffer_fini(&path);
}

/* Returns whether it is news. */
static bool remember(struct rf_tree *tree, struct rf_node *node, const struct rf_file_status *file)
{
    struct rf_told *told = rf_nodes_lock_told(tree->nodes, node), before = *told;
    told->ctime_ns = file->stamp.ctime_ns;
    told->source_size = file->stamp.size;
    told->size = file->summary.size;
    told->firm = file->firm;
    told->withheld = *file->summary.withheld;
    rf_nodes_unlock(tree->nodes);
    if (before.withheld || *file->summary.withheld)
        note_withheld(tree, node, file->summary.withheld);
    return before.size != file->summary.size || before.ctime_ns != file->stamp.ctime_ns;
}

static struct rf_told told_of(struct rf_tree *tree, struct rf_node *node)
{
    struct rf_told told = *rf_nodes_lock_told(tree->nodes, node);
    rf_nodes_unlock(tree->nodes);
    return told;
}

static bool still_holds(const struct rf_told *told, const struct rf_stamp *stamp)
{
    return told->firm && told->ctime_ns == stamp->ctime_ns && told->source_size == stamp->size;
}

/* Presents a regular file without reading it. False if its size is then a guess. */
static bool present_known(struct rf_tree *tree, struct rf_node *node, bool ask_cache,
                          struct rf_attributes *attributes)
{
    struct rf_file_status file = {.stamp = rf_stamp_of(&attributes->status), .firm = true};
    struct rf_told told = told_of(tree, node);
    bool known = still_holds(&told, &file.stamp);
    if (!known && ask_cache && !node->pins &&
        rf_summary_recall(tree->config.redactor, &file.stamp, node->action, &file.summary)) {
        remember(tree, node, &file);
        told.size = file.summary.size;
        known = true;
    }
    /* The guess is what the kernel has already, so that it disturbs no reader. */
    present(tree, node, told.size, known, attributes);
    return known;
}

static bool needs_rendering(const struct rf_node *node)
{
    return S_ISREG(node->type) && rf_action_redacts(node->action);
}

static int present_plain(struct rf_tree *tree, struct rf_node *node,
                         struct rf_attributes *attributes)
{
    char target[PATH_MAX];
    int error = S_ISLNK(node->type) ? rf_tree_read_link(tree, node, target) : 0;
    if (!error)
        present(tree, node,
                S_ISLNK(node->type) ? strlen(target) : (uint64_t)attributes->status.st_size, true,
                attributes);
    return error;
}

int rf_attributes_enter(struct rf_tree *tree, const struct rf_directory *directory,
                        const struct rf_child *child, struct rf_node **node,
                        struct rf_attributes *attributes)
{
    int error = rf_nodes_enter(tree->nodes, directory->node, child->name.text, child->shown.text,
                               &child->status, child->action, node);
    if (error)
        return error;
    attributes->status = child->status;
    if (needs_rendering(*node))
        present_known(tree, *node, true, attributes);
    else if ((error = present_plain(tree, *node, attributes)))
        rf_nodes_forget(tree->nodes, *node, 1);
    return error;
}

static int stat_by_path(struct rf_tree *tree, const struct rf_node *node, struct stat *status)
{
    int fd, error = rf_nodes_open(tree->nodes, node, O_PATH, &fd, status);
    if (!error)
        close(fd);
    return error;
}

static int get_pinned(struct rf_tree *tree, const struct rf_pin *pin, struct rf_patience patience,
                      struct rf_attributes *attributes)
{
    struct stat *status = &attributes->status;
    if (fstat(pin->fd, status))
        return -errno;
    if (!needs_rendering(pin->node))
        return present_plain(tree, pin->node, attributes);
    if (present_known(tree, pin->node, false, attributes))
        return 0;
    if (!told_of(tree, pin->node).ctime_ns)
        rf_prefetch_neighbours(tree, pin->node);
    struct rf_file_status file;
    int error = rf_file_stat(pin->file, pin->fd, patience, &file);
    if (error || fstat(pin->fd, status))
        return error ? error : -errno;
    remember(tree, pin->node, &file);
    /* The times must be those of the version that has this size, or a backup would keep it. */
    struct rf_stamp latest = rf_stamp_of(status);
    bool current = rf_stamp_equals(&latest, &file.stamp);
    if (!current) {
        status->st_mtim = rf_clock_timespec(file.stamp.mtime_ns);
        status->st_ctim = rf_clock_timespec(file.stamp.ctime_ns);
    }
    present(tree, pin->node, file.summary.size, file.firm && current, attributes);
    return 0;
}

int rf_attributes_get(struct rf_tree *tree, struct rf_node *node, struct rf_patience patience,
                      struct rf_attributes *attributes)
{
    struct rf_pin pin;
    bool pinnable = needs_rendering(node) || node->pins;
    int error = pinnable ? rf_nodes_pin(tree->nodes, node, &pin) : 0;
    if (pinnable && !error) {
        error = get_pinned(tree, &pin, patience, attributes);
        rf_nodes_unpin(tree->nodes, &pin);
        if (!error && attributes->valid_seconds > 0 && !node->pins)
            attributes->valid_seconds = IDLE_SECONDS;
        return error;
    }
    if ((error && error != -EACCES) || (error = stat_by_path(tree, node, &attributes->status)))
        return error;
    if (!needs_rendering(node))
        return present_plain(tree, node, attributes);
    present(tree, node, 0, true, attributes); /* we may list it, but not read it */
    return 0;
}

/* A file that is open stays so when it has lost its name, but must not be opened again by it. */
static int pin_by_name(struct rf_tree *tree, struct rf_node *node, struct stat *status,
                       struct rf_pin *pin)
{
    int error = node->pins ? stat_by_path(tree, node, status) : 0;
    if (error || (error = rf_nodes_pin(tree->nodes, node, pin)))
        return error;
    error = fstat(pin->fd, status) ? -errno : node->guard == guard_of(status) ? 0 : -ESTALE;
    if (error)
        rf_nodes_unpin(tree->nodes, pin);
    return error;
}

/* If the kernel's pages are of this very version, it may need nothing of the file. */
static bool reopen(struct rf_tree *tree, const struct stat *status, struct rf_opening *opening)
{
    struct rf_stamp stamp = rf_stamp_of(status);
    struct rf_told told = told_of(tree, opening->pin.node);
    if (!still_holds(&told, &stamp) || told.paged_ctime_ns != stamp.ctime_ns)
        return false;
    *opening = (struct rf_opening){.pin = opening->pin, .size = told.size, .keeps_pages = true};
    return true;
}

int rf_attributes_open(struct rf_tree *tree, struct rf_node *node, struct rf_patience patience,
                       struct rf_opening *opening)
{
    struct stat status;
    *opening = (struct rf_opening){.outdated = true};
    int error = pin_by_name(tree, node, &status, &opening->pin);
    if (error)
        return error;
    opening->size = (uint64_t)status.st_size;
    if (!needs_rendering(node) || reopen(tree, &status, opening))
        return 0;
    struct rf_file_status file;
    error = rf_file_stat(opening->pin.file, opening->pin.fd, patience, &file);
    if (error) {
        rf_nodes_unpin(tree->nodes, &opening->pin);
        return error;
    }
    opening->outdated = remember(tree, node, &file) || !file.firm;
    opening->size = file.summary.size;
    opening->live = file.live;
    struct rf_told *told = rf_nodes_lock_told(tree->nodes, node);
    opening->keeps_pages = file.firm && told->paged_ctime_ns == file.stamp.ctime_ns;
    told->paged_ctime_ns = file.firm && !file.live ? file.stamp.ctime_ns : 0;
    rf_nodes_unlock(tree->nodes);
    return 0;
}

void rf_attributes_expire(struct rf_tree *tree, struct rf_node *node)
{
    struct rf_told *told = rf_nodes_lock_told(tree->nodes, node);
    told->firm = false;
    told->paged_ctime_ns = 0;
    rf_nodes_unlock(tree->nodes);
}
