#include "fs/value_files.h"

#include "fs/cache.h"
#include "fs/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    DISK_BLOCK_BYTES = 4096,
    NAME_AND_INODE_BYTES = 512,
};

struct name {
    char text[sizeof "-9223372036854775808"];
};

static struct name name_of(int64_t id)
{
    struct name name;
    snprintf(name.text, sizeof name.text, "%" PRId64, id);
    return name;
}

int rf_value_files_open(const char *directory)
{
    char path[PATH_MAX];
    if (rf_path_join(directory, RF_CACHE_FOLDER_NAME, path))
        return -ENAMETOOLONG;
    mkdir(path, 0700);
    int folder = open(path, O_PATH | O_DIRECTORY | O_CLOEXEC);
    return folder < 0 ? -errno : folder;
}

int64_t rf_value_files_cost(size_t size)
{
    return (int64_t)((size + DISK_BLOCK_BYTES - 1) / DISK_BLOCK_BYTES * DISK_BLOCK_BYTES) +
           NAME_AND_INODE_BYTES;
}

int rf_value_files_write(int folder, int64_t id, const void *value, size_t size)
{
    struct name name = name_of(id);
    int fd = openat(folder, name.text, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (fd < 0)
        return -errno;
    ssize_t written = pwrite(fd, value, size, 0);
    int error = written < 0 ? -errno : (size_t)written < size ? -ENOSPC : 0;
    close(fd);
    if (error)
        unlinkat(folder, name.text, 0);
    return error;
}

int rf_value_files_read(int folder, int64_t id, size_t size, struct rf_buffer *value)
{
    struct name name = name_of(id);
    int fd = openat(folder, name.text, O_RDONLY | O_NOATIME | O_CLOEXEC);
    if (fd < 0)
        return -errno;
    void *room = rf_buffer_extend(value, size);
    ssize_t got = room ? pread(fd, room, size, 0) : -1;
    int error = got >= 0 ? 0 : room ? -errno : -ENOMEM;
    if (room)
        value->size -= error ? size : size - (size_t)got;
    close(fd);
    return error;
}

void rf_value_files_remove(int folder, int64_t id)
{
    struct name name = name_of(id);
    unlinkat(folder, name.text, 0);
}

int rf_value_files_sweep(int folder, bool (*is_wanted)(void *context, int64_t id), void *context)
{
    DIR *listing;
    int error = rf_path_list(folder, &listing);
    if (error)
        return error;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        int64_t id = strtoll(entry->d_name, NULL, 10);
        if (!is_wanted(context, id))
            rf_value_files_remove(folder, id);
    }
    closedir(listing);
    return 0;
}
