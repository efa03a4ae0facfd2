#include "tools/source_tree.h"

#include "fs/home.h"

int rf_source_tree_create(const struct rf_options *options, struct rf_store *store,
                          const struct rf_mount_paths *paths, struct rf_epoch epoch,
                          struct rf_tree **tree)
{
    static const enum rf_home kept[] = {RF_HOME_EPOCHS, RF_HOME_VERDICTS, RF_HOME_DRIVERS};
    char folders[3][PATH_MAX];
    for (size_t i = 0; i < 3; i++)
        if (rf_home_path(kept[i], folders[i]))
            folders[i][0] = '\0';
    /* What the cache's directory holds too, in case that is the source itself. */
    static const char *const names[] = {RF_CACHE_FILE_NAME, RF_CACHE_FILE_NAME "-wal",
                                        RF_CACHE_FILE_NAME "-shm", RF_CACHE_FOLDER_NAME};
    char files[4][PATH_MAX + NAME_MAX];
    for (size_t i = 0; i < 4; i++)
        snprintf(files[i], sizeof files[i], "%s/%s", store->cache_path, names[i]);
    struct rf_tree_config config = {
        .root = paths->source,
        .root_alias = paths->source_alias,
        .redactor = &store->redactor,
        .name_key = store->key.marks,
        .threads = options->threads,
        .backend = options->given & RF_FLAG_NO_URING ? RF_RING_PREAD : RF_RING_URING,
        .epoch = epoch,
        .private_paths = {store->key_path, store->cache_path, folders[0], folders[1], folders[2],
                          files[0], files[1], files[2], files[3], options->policy},
    };
    return rf_tree_create(&config, tree);
}
