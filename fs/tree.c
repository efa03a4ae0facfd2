#include "fs/tree.h"

#include "fs/link.h"
#include "fs/path.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/xattr.h>
#include <unistd.h>
#include <xxhash.h>

static const char *const acl_names[] = {"system.posix_acl_access", "system.posix_acl_default"};

static const struct rf_policy *policy_of(const struct rf_tree *tree)
{
    return rf_engine_policy(tree->config.redactor->engine);
}

static int start(struct rf_tree *tree)
{
    const struct rf_tree_config *config = &tree->config;
    struct rf_workshop *workshop = &tree->workshop;
    rf_private_init(&tree->private_files, config->private_paths);
    tree->root_fd = open(config->root, O_PATH | O_DIRECTORY | O_CLOEXEC);
    int error = tree->root_fd < 0 ? -errno : rf_rings_init(&workshop->rings, config->backend);
    if (!error)
        error = rf_pool_create(config->redactor->engine, config->threads, &workshop->pool);
    if (!error)
        error = rf_shelf_create(config->redactor, workshop->pool, &workshop->shelf);
    if (!error)
        error = rf_names_create(rf_engine_without_second_look(config->redactor->engine),
                                &config->name_key, &tree->names);
    if (!error)
        error = rf_gate_create(policy_of(tree), config->root, &tree->gate);
    return error ? error : rf_nodes_create(tree->root_fd, workshop, &tree->nodes);
}

int rf_tree_create(const struct rf_tree_config *config, struct rf_tree **tree)
{
    struct rf_tree *made = calloc(1, sizeof *made);
    if (!made)
        return -ENOMEM;
    made->config = *config;
    made->workshop.redactor = config->redactor;
    rf_withheld_init(&made->withheld);
    int error = start(made);
    if (error)
        rf_tree_destroy(made);
    else
        *tree = made;
    return error;
}

void rf_tree_destroy(struct rf_tree *tree)
{
    if (!tree)
        return;
    rf_nodes_destroy(tree->nodes);
    rf_gate_destroy(tree->gate);
    rf_names_destroy(tree->names);
    rf_shelf_destroy(tree->workshop.shelf);
    rf_pool_destroy(tree->workshop.pool);
    rf_rings_fini(&tree->workshop.rings);
    rf_private_fini(&tree->private_files);
    rf_withheld_fini(&tree->withheld);
    if (tree->root_fd >= 0)
        close(tree->root_fd);
    free(tree);
}

int rf_tree_open_directory(struct rf_tree *tree, struct rf_node *node, int flags,
                           struct rf_directory *directory)
{
    *directory = (struct rf_directory){.node = node};
    struct stat status;
    rf_buffer_append(&directory->path, tree->config.root, strlen(tree->config.root));
    int error = directory->path.failed ? -ENOMEM
                                       : rf_nodes_path(tree->nodes, node, false, &directory->path);
    if (!error)
        error = rf_nodes_open(tree->nodes, node, flags | O_DIRECTORY, &directory->fd, &status);
    if (error)
        rf_buffer_fini(&directory->path);
    return error;
}

void rf_tree_close_directory(struct rf_directory *directory)
{
    close(directory->fd);
    rf_buffer_fini(&directory->path);
}

int rf_tree_decide(const struct rf_tree *tree, const char *path, const struct stat *status,
                   enum rf_action *action)
{
    bool showable =
        S_ISREG(status->st_mode) || S_ISDIR(status->st_mode) || S_ISLNK(status->st_mode);
    *action = showable && !rf_private_has(&tree->private_files, path, status) ? RF_ACTION_REDACT
                                                                              : RF_ACTION_HIDE;
    if (*action == RF_ACTION_HIDE || !policy_of(tree))
        return 0;
    return rf_gate_decide(tree->gate, path, status, action);
}

static int decide(const struct rf_tree *tree, const struct rf_directory *directory,
                  struct rf_child *child)
{
    char *path;
    if (asprintf(&path, "%s/%s", directory->path.bytes, child->name.text) < 0)
        return -ENOMEM;
    int error = rf_tree_decide(tree, path, &child->status, &child->action);
    free(path);
    return error;
}

int rf_tree_examine(struct rf_tree *tree, const struct rf_directory *directory, const char *name,
                    struct rf_child *child)
{
    if (snprintf(child->name.text, sizeof child->name.text, "%s", name) > NAME_MAX)
        return -ENAMETOOLONG;
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
        return -ENOENT;
    if (fstatat(directory->fd, name, &child->status, AT_SYMLINK_NOFOLLOW))
        return -errno;
    int error = decide(tree, directory, child);
    if (error || child->action == RF_ACTION_HIDE)
        return error ? error : -ENOENT;
    return rf_names_show(tree->names, (const char *)directory->path.bytes, name, &child->shown);
}

int rf_tree_resolve(struct rf_tree *tree, const struct rf_directory *directory, const char *shown,
                    struct rf_child *child)
{
    uint64_t tag;
    struct rf_name name;
    bool tagged = rf_name_is_tagged(shown, &tag);
    int error = tagged ? rf_nodes_unalias(tree->nodes, directory->node, directory->fd, tree->names,
                                          tag, &name)
                       : 0;
    if (!error)
        error = rf_tree_examine(tree, directory, tagged ? name.text : shown, child);
    /* Guessing a hidden name must not even confirm it. */
    return error || strcmp(child->shown.text, shown) == 0 ? error : -ENOENT;
}

uint64_t rf_tree_inode(const struct rf_tree *tree, const struct stat *status, enum rf_action action)
{
    bool at_home = status->st_dev == rf_nodes_root(tree->nodes)->device;
    if (at_home && action == RF_ACTION_REDACT)
        return status->st_ino;
    uint64_t parts[] = {at_home ? 0 : status->st_dev, status->st_ino, action};
    return XXH3_64bits(parts, sizeof parts) >> 2 | UINT64_C(1) << 62;
}

int rf_tree_read_link(struct rf_tree *tree, struct rf_node *node, char shown[PATH_MAX])
{
    int fd;
    struct stat status;
    int error = rf_nodes_open(tree->nodes, node, O_PATH, &fd, &status);
    if (error)
        return error;
    char target[PATH_MAX] = "";
    struct rf_buffer directory = {0};
    error = readlinkat(fd, "", target, sizeof target - 1) < 0
                ? -errno
                : rf_nodes_path(tree->nodes, node->parent, false, &directory);
    close(fd);
    struct rf_link_place place = {tree->config.root, tree->config.root_alias,
                                  (const char *)directory.bytes, policy_of(tree)};
    if (!error)
        error = rf_link_show(tree->names, &place, target, shown);
    rf_buffer_fini(&directory);
    return error;
}

static int read_attribute(int fd, const char *name, struct rf_buffer *value)
{
    char path[RF_FD_PATH_BYTES];
    rf_path_of_fd(fd, path);
    void *room = rf_buffer_extend(value, XATTR_SIZE_MAX);
    if (!room)
        return -ENOMEM;
    /* Most files have none, and asking for the size spares the kernel a large buffer. */
    ssize_t size = getxattr(path, name, NULL, 0);
    if (size > 0)
        size = getxattr(path, name, room, XATTR_SIZE_MAX);
    value->size -= XATTR_SIZE_MAX - (size < 0 ? 0 : size);
    return size >= 0 ? 0 : errno == EOPNOTSUPP ? -ENODATA : -errno;
}

int rf_tree_read_acl(struct rf_tree *tree, struct rf_node *node, const char *name,
                     struct rf_buffer *value)
{
    if (S_ISLNK(node->type) || (strcmp(name, acl_names[0]) != 0 && strcmp(name, acl_names[1]) != 0))
        return -ENODATA;
    struct rf_pin pin;
    if (node->pins && !rf_nodes_pin(tree->nodes, node, &pin)) {
        int error = read_attribute(pin.fd, name, value);
        rf_nodes_unpin(tree->nodes, &pin);
        return error;
    }
    int fd;
    struct stat status;
    int error = rf_nodes_open(tree->nodes, node, O_PATH, &fd, &status);
    if (error)
        return error;
    error = read_attribute(fd, name, value);
    close(fd);
    return error;
}

int rf_tree_list_acls(struct rf_tree *tree, struct rf_node *node, struct rf_buffer *names)
{
    struct rf_buffer value = {0};
    int error = 0;
    for (size_t i = 0; i < 1u + S_ISDIR(node->type) && (!error || error == -ENODATA); i++)
        if (!(error = rf_tree_read_acl(tree, node, acl_names[i], &value)))
            rf_buffer_append(names, acl_names[i], strlen(acl_names[i]) + 1);
    rf_buffer_fini(&value);
    return names->failed ? -ENOMEM : error == -ENODATA ? 0 : error;
}
