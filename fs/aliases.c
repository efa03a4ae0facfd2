#include "fs/aliases.h"

#include "engine/buffer.h"
#include "fs/path.h"
#include "fs/stamp.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

struct alias {
    uint64_t tag;
    size_t name_at;
};

struct rf_aliases {
    struct rf_stamp stamp;
    bool settled;
    struct rf_buffer sorted, names;
};

static int by_tag(const void *a, const void *b)
{
    uint64_t first = ((const struct alias *)a)->tag, second = ((const struct alias *)b)->tag;
    return (first > second) - (first < second);
}

static int fill(struct rf_aliases *aliases, struct rf_names *names, DIR *listing)
{
    struct stat status;
    if (fstat(dirfd(listing), &status))
        return -errno;
    aliases->stamp = rf_stamp_of(&status);
    aliases->settled = rf_stamp_is_settled(&aliases->stamp);
    for (const struct dirent *entry; errno = 0, (entry = readdir(listing));) {
        struct alias alias = {.name_at = aliases->names.size};
        int error = rf_names_tag(names, entry->d_name, &alias.tag);
        if (error)
            return error;
        rf_buffer_append(&aliases->sorted, &alias, sizeof alias);
        rf_buffer_append(&aliases->names, entry->d_name, strlen(entry->d_name) + 1);
    }
    if (errno || aliases->sorted.failed || aliases->names.failed)
        return errno ? -errno : -ENOMEM;
    if (!aliases->sorted.size)
        return -ENOENT; /* not even ".": it has been removed */
    qsort(aliases->sorted.bytes, aliases->sorted.size / sizeof(struct alias), sizeof(struct alias),
          by_tag);
    return 0;
}

int rf_aliases_create(struct rf_names *names, int directory_fd, struct rf_aliases **aliases)
{
    DIR *listing;
    int error = rf_path_list(directory_fd, &listing);
    if (error)
        return error;
    struct rf_aliases *made = calloc(1, sizeof *made);
    error = made ? fill(made, names, listing) : -ENOMEM;
    closedir(listing);
    if (error)
        rf_aliases_destroy(made);
    else
        *aliases = made;
    return error;
}

void rf_aliases_destroy(struct rf_aliases *aliases)
{
    if (!aliases)
        return;
    rf_buffer_fini(&aliases->sorted);
    rf_buffer_fini(&aliases->names);
    free(aliases);
}

bool rf_aliases_find(const struct rf_aliases *aliases, uint64_t tag, struct rf_name *name)
{
    const struct alias *found =
        bsearch(&(struct alias){.tag = tag}, aliases->sorted.bytes,
                aliases->sorted.size / sizeof *found, sizeof *found, by_tag);
    if (found)
        snprintf(name->text, sizeof name->text, "%s", aliases->names.bytes + found->name_at);
    return found;
}

bool rf_aliases_are_current(const struct rf_aliases *aliases, const struct stat *directory)
{
    struct rf_stamp stamp = rf_stamp_of(directory);
    return aliases->settled && rf_stamp_equals(&stamp, &aliases->stamp);
}
