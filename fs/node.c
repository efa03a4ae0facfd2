#include "fs/node.h"

#include "fs/path.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    FIRST_BUCKET_BITS = 10,
    IDLE_FILES = 128, /* in each list */
};

/* Closed files that keep what was learnt of them, for the open after a stat and the next append. */
struct rf_idle_files {
    TAILQ_HEAD(, rf_node) by_age;
    size_t count;
};

struct rf_nodes {
    int root_fd;
    struct rf_workshop *workshop;
    pthread_mutex_t lock;
    struct rf_node root;
    struct rf_node **buckets;
    unsigned bucket_bits;
    size_t count;
    struct rf_idle_files small, large; /* apart, so that a walk does not push a log out */
};

int rf_nodes_create(int root_fd, struct rf_workshop *workshop, struct rf_nodes **nodes)
{
    struct stat status;
    if (fstat(root_fd, &status))
        return -errno;
    struct rf_nodes *made = malloc(sizeof *made);
    struct rf_node **buckets = calloc((size_t)1 << FIRST_BUCKET_BITS, sizeof(struct rf_node *));
    if (!made || !buckets) {
        free(made);
        free(buckets);
        return -ENOMEM;
    }
    *made = (struct rf_nodes){
        .root_fd = root_fd,
        .workshop = workshop,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .root = {.device = status.st_dev, .inode = status.st_ino, .type = S_IFDIR},
        .buckets = buckets,
        .bucket_bits = FIRST_BUCKET_BITS,
    };
    TAILQ_INIT(&made->small.by_age);
    TAILQ_INIT(&made->large.by_age);
    *nodes = made;
    return 0;
}

static void destroy_node(struct rf_node *node)
{
    if (node->pins)
        close(node->fd);
    rf_file_destroy(node->file);
    rf_aliases_destroy(node->aliases);
    free(node->names);
    free(node);
}

void rf_nodes_destroy(struct rf_nodes *nodes)
{
    if (!nodes)
        return;
    for (size_t i = 0; i < (size_t)1 << nodes->bucket_bits; i++)
        for (struct rf_node *node = nodes->buckets[i], *next; node; node = next) {
            next = node->next_in_bucket;
            destroy_node(node);
        }
    rf_aliases_destroy(nodes->root.aliases);
    pthread_mutex_destroy(&nodes->lock);
    free(nodes->buckets);
    free(nodes);
}

struct rf_node *rf_nodes_root(struct rf_nodes *nodes)
{
    return &nodes->root;
}

static struct rf_node **bucket_of(const struct rf_nodes *nodes, uint64_t device, uint64_t inode)
{
    uint64_t mixed = (inode + (device << 32)) * UINT64_C(0x9e3779b97f4a7c15);
    return &nodes->buckets[mixed >> (64 - nodes->bucket_bits)];
}

static void insert(struct rf_nodes *nodes, struct rf_node *node)
{
    struct rf_node **bucket = bucket_of(nodes, node->device, node->inode);
    node->next_in_bucket = *bucket;
    *bucket = node;
}

/* Without the memory, the chains just grow. */
static void grow(struct rf_nodes *nodes)
{
    size_t count = (size_t)1 << nodes->bucket_bits;
    struct rf_node **old = nodes->buckets, **buckets = calloc(2 * count, sizeof(struct rf_node *));
    if (!buckets)
        return;
    nodes->buckets = buckets;
    nodes->bucket_bits++;
    for (size_t i = 0; i < count; i++)
        for (struct rf_node *node = old[i], *next; node; node = next) {
            next = node->next_in_bucket;
            insert(nodes, node);
        }
    free(old);
}

static void leave_idle(struct rf_node *node)
{
    if (!node->idle)
        return;
    TAILQ_REMOVE(&node->idle->by_age, node, by_age);
    node->idle->count--;
    node->idle = NULL;
}

static void release(struct rf_nodes *nodes, struct rf_node *node, uint64_t references)
{
    while (node != &nodes->root && !(node->references -= references)) {
        struct rf_node **link = bucket_of(nodes, node->device, node->inode), *parent = node->parent;
        while (*link != node)
            link = &(*link)->next_in_bucket;
        *link = node->next_in_bucket;
        nodes->count--;
        leave_idle(node);
        destroy_node(node);
        node = parent;
        references = 1;
    }
}

static bool is_at(const struct rf_node *node, const struct rf_node *parent, const char *name)
{
    return node->parent == parent && strcmp(node->names, name) == 0;
}

static int place(struct rf_nodes *nodes, struct rf_node *node, struct rf_node *parent,
                 const char *name, const char *shown)
{
    char *names;
    if (asprintf(&names, "%s%c%s", name, '\0', strcmp(name, shown) != 0 ? shown : "") < 0)
        return -ENOMEM;
    free(node->names);
    node->names = names;
    parent->references++;
    if (node->parent)
        release(nodes, node->parent, 1);
    node->parent = parent;
    return 0;
}

static int enter(struct rf_nodes *nodes, struct rf_node *parent, const char *name,
                 const char *shown, const struct rf_node *wanted, struct rf_node **found)
{
    struct rf_node *node = *bucket_of(nodes, wanted->device, wanted->inode);
    while (node && !(node->inode == wanted->inode && node->device == wanted->device &&
                     node->type == wanted->type && node->action == wanted->action &&
                     (S_ISREG(node->type) || is_at(node, parent, name))))
        node = node->next_in_bucket;
    if ((*found = node))
        return is_at(node, parent, name) ? 0 : place(nodes, node, parent, name, shown);

    node = malloc(sizeof *node);
    if (!node || place(nodes, memcpy(node, wanted, sizeof *node), parent, name, shown)) {
        free(node);
        return -ENOMEM;
    }
    if (++nodes->count >> nodes->bucket_bits)
        grow(nodes);
    insert(nodes, *found = node);
    return 0;
}

int rf_nodes_enter(struct rf_nodes *nodes, struct rf_node *parent, const char *name,
                   const char *shown, const struct stat *status, enum rf_action action,
                   struct rf_node **node)
{
    struct rf_node wanted = {.device = status->st_dev,
                             .inode = status->st_ino,
                             .type = status->st_mode & S_IFMT,
                             .action = action};
    pthread_mutex_lock(&nodes->lock);
    int error = enter(nodes, parent, name, shown, &wanted, node);
    if (!error)
        (*node)->references++;
    pthread_mutex_unlock(&nodes->lock);
    return error;
}

void rf_nodes_forget(struct rf_nodes *nodes, struct rf_node *node, uint64_t lookups)
{
    pthread_mutex_lock(&nodes->lock);
    release(nodes, node, lookups);
    pthread_mutex_unlock(&nodes->lock);
}

struct rf_node *rf_nodes_hold_parent(struct rf_nodes *nodes, const struct rf_node *node)
{
    pthread_mutex_lock(&nodes->lock);
    struct rf_node *parent = node->parent;
    parent->references++;
    pthread_mutex_unlock(&nodes->lock);
    return parent;
}

static const char *name_of(const struct rf_node *node, bool as_shown)
{
    const char *shown = node->names + strlen(node->names) + 1;
    return as_shown && *shown ? shown : node->names;
}

int rf_nodes_path(struct rf_nodes *nodes, const struct rf_node *node, bool as_shown,
                  struct rf_buffer *path)
{
    size_t size = 0;
    pthread_mutex_lock(&nodes->lock);
    for (const struct rf_node *at = node; at->parent; at = at->parent)
        size += 1 + strlen(name_of(at, as_shown));
    char *text = rf_buffer_extend(path, size + 1);
    if (text)
        text[size] = '\0';
    for (const struct rf_node *at = node; text && at->parent; at = at->parent) {
        const char *name = name_of(at, as_shown);
        size_t length = strlen(name);
        size -= 1 + length;
        text[size] = '/';
        memmove(text + size + 1, name, length);
    }
    pthread_mutex_unlock(&nodes->lock);
    return text ? 0 : -ENOMEM;
}

int rf_nodes_open(struct rf_nodes *nodes, const struct rf_node *node, int flags, int *fd,
                  struct stat *status)
{
    struct rf_buffer path = {0};
    int error = rf_nodes_path(nodes, node, false, &path);
    if (!error)
        error = rf_path_open_below(nodes->root_fd, (char *)path.bytes, flags, fd);
    rf_buffer_fini(&path);
    if (error)
        return error;
    if (!fstat(*fd, status) && status->st_dev == node->device && status->st_ino == node->inode &&
        (status->st_mode & S_IFMT) == node->type)
        return 0;
    close(*fd);
    return -ESTALE;
}

/* Takes *fd if the node has none. */
static int add_pin(struct rf_nodes *nodes, struct rf_node *node, int *fd, struct rf_pin *pin)
{
    pthread_mutex_lock(&nodes->lock);
    int error = !node->pins && *fd < 0 ? -EBADF : 0;
    if (!error && !node->file)
        error = rf_file_create(nodes->workshop, node->action, &node->file);
    if (!error && !node->pins++) {
        node->fd = *fd;
        *fd = -1;
        node->references++;
        leave_idle(node);
    }
    *pin = (struct rf_pin){node, node->fd, node->file};
    pthread_mutex_unlock(&nodes->lock);
    return error;
}

int rf_nodes_pin(struct rf_nodes *nodes, struct rf_node *node, struct rf_pin *pin)
{
    int fd = -1, error = add_pin(nodes, node, &fd, pin);
    if (error != -EBADF)
        return error;
    /* A FIFO that has taken the name must not block us. */
    struct stat status;
    error = rf_nodes_open(nodes, node, O_RDONLY | O_NONBLOCK | O_NOCTTY, &fd, &status);
    if (error)
        return error;
    if (!(error = rf_source_prepare(fd)))
        error = add_pin(nodes, node, &fd, pin);
    if (fd >= 0)
        close(fd);
    return error;
}

struct rf_pin rf_nodes_pin_of(struct rf_nodes *nodes, struct rf_node *node)
{
    pthread_mutex_lock(&nodes->lock);
    struct rf_pin pin = {node, node->fd, node->file};
    pthread_mutex_unlock(&nodes->lock);
    return pin;
}

static void join_idle(struct rf_idle_files *idle, struct rf_node *node)
{
    if (idle->count == IDLE_FILES) {
        struct rf_node *oldest = TAILQ_FIRST(&idle->by_age);
        leave_idle(oldest);
        rf_file_destroy(oldest->file);
        oldest->file = NULL;
    }
    TAILQ_INSERT_TAIL(&idle->by_age, node, by_age);
    idle->count++;
    node->idle = idle;
}

void rf_nodes_unpin(struct rf_nodes *nodes, const struct rf_pin *pin)
{
    struct rf_node *node = pin->node;
    pthread_mutex_lock(&nodes->lock);
    bool last = !--node->pins;
    if (last) {
        rf_file_rest(node->file);
        join_idle(node->told.source_size > RF_BLOCK_BYTES ? &nodes->large : &nodes->small, node);
        release(nodes, node, 1);
    }
    pthread_mutex_unlock(&nodes->lock);
    if (last)
        close(pin->fd);
}

struct rf_told *rf_nodes_lock_told(struct rf_nodes *nodes, struct rf_node *node)
{
    pthread_mutex_lock(&nodes->lock);
    return &node->told;
}

void rf_nodes_unlock(struct rf_nodes *nodes)
{
    pthread_mutex_unlock(&nodes->lock);
}

int rf_nodes_unalias(struct rf_nodes *nodes, struct rf_node *directory, int directory_fd,
                     struct rf_names *names, uint64_t tag, struct rf_name *name)
{
    struct stat status;
    if (fstat(directory_fd, &status))
        return -errno;
    pthread_mutex_lock(&nodes->lock);
    struct rf_aliases *aliases = directory->aliases;
    bool found = aliases && rf_aliases_find(aliases, tag, name);
    bool certain = found || (aliases && rf_aliases_are_current(aliases, &status));
    pthread_mutex_unlock(&nodes->lock);
    if (!certain) {
        int error = rf_aliases_create(names, directory_fd, &aliases);
        if (error)
            return error;
        found = rf_aliases_find(aliases, tag, name);
        pthread_mutex_lock(&nodes->lock);
        struct rf_aliases *old = directory->aliases;
        directory->aliases = aliases;
        pthread_mutex_unlock(&nodes->lock);
        rf_aliases_destroy(old);
    }
    return found ? 0 : -ENOENT;
}
