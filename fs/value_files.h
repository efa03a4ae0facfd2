/* The cache's large values, each in a plain file that is named after its entry's id. Whoever makes
 * or removes one holds the database's write lock. Readers hold none: seals catch what they race
 * with. `folder` is a descriptor. */
#ifndef RF_FS_VALUE_FILES_H
#define RF_FS_VALUE_FILES_H

#include "engine/buffer.h"

/* Makes the folder if there is none. Gives a descriptor, or an error. */
int rf_value_files_open(const char *directory);

/* What a value of this size takes of the disk. */
int64_t rf_value_files_cost(size_t size);

/* Leaves no file if it fails. */
int rf_value_files_write(int folder, int64_t id, const void *value, size_t size);

/* Appends `size` bytes, or as many as the file has. */
int rf_value_files_read(int folder, int64_t id, size_t size, struct rf_buffer *value);

void rf_value_files_remove(int folder, int64_t id);

/* Removes the files that are not wanted. */
int rf_value_files_sweep(int folder, bool (*is_wanted)(void *context, int64_t id), void *context);

#endif
