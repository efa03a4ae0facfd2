#include "tools/landlock.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Debian 12's headers end at version 2 of the interface. */
enum {
    FS_REFER = 1 << 13,
    FS_TRUNCATE = 1 << 14,
    FS_IOCTL_DEV = 1 << 15,
    NET_TCP = 3 << 0, /* bind and connect */
    NET_UDP = 3 << 2,
    SCOPE_SIGNAL = 1 << 1,

    READ = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR,
    /* The rights that a rule on a single file may hold. */
    OF_FILES = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_WRITE_FILE |
               LANDLOCK_ACCESS_FS_READ_FILE | FS_TRUNCATE | FS_IOCTL_DEV,
};

struct ruleset {
    uint64_t files, network, scopes;
};

static const uint64_t rights[] = {
    [RF_ACCESS_READ] = READ,
    [RF_ACCESS_RUN] = READ | LANDLOCK_ACCESS_FS_EXECUTE,
    [RF_ACCESS_DEVICE] = READ | LANDLOCK_ACCESS_FS_WRITE_FILE | FS_IOCTL_DEV,
    [RF_ACCESS_WRITE] = READ | LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR |
                        LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_DIR |
                        LANDLOCK_ACCESS_FS_MAKE_REG | FS_REFER | FS_TRUNCATE,
};

int rf_landlock_begin(struct rf_landlock *rules)
{
    long version = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    if (version < 0)
        return -errno;
    struct ruleset withheld = {
        .files = (FS_REFER - 1) | (version >= 2 ? FS_REFER : 0) | (version >= 3 ? FS_TRUNCATE : 0) |
                 (version >= 5 ? FS_IOCTL_DEV : 0),
        .network = (version >= 4 ? NET_TCP : 0) | (version >= 10 ? NET_UDP : 0),
        .scopes = version >= 6 ? SCOPE_SIGNAL : 0,
    };
    int fd = (int)syscall(SYS_landlock_create_ruleset, &withheld, sizeof withheld, 0);
    *rules = (struct rf_landlock){fd, withheld.files, fd < 0 ? -errno : 0};
    return 0;
}

void rf_landlock_allow(struct rf_landlock *rules, const char *path, enum rf_access access)
{
    struct landlock_path_beneath_attr rule = {rights[access] & rules->known,
                                              open(path, O_PATH | O_CLOEXEC)};
    if (rule.parent_fd < 0)
        return;
    struct stat status;
    if (fstat(rule.parent_fd, &status) || !S_ISDIR(status.st_mode))
        rule.allowed_access &= OF_FILES;
    if (!rules->error &&
        syscall(SYS_landlock_add_rule, rules->fd, LANDLOCK_RULE_PATH_BENEATH, &rule, 0))
        rules->error = -errno;
    close(rule.parent_fd);
}

int rf_landlock_enforce(struct rf_landlock *rules)
{
    if (!rules->error && syscall(SYS_landlock_restrict_self, rules->fd, 0))
        rules->error = -errno;
    if (rules->fd >= 0)
        close(rules->fd);
    return rules->error;
}
