/* Where the user's files are kept, after the XDG base directory specification. */
#ifndef RF_FS_HOME_H
#define RF_FS_HOME_H

#include <limits.h>
#include <sys/types.h>

enum rf_home {
    RF_HOME_CACHE,    /* a directory */
    RF_HOME_DRIVERS,  /* a directory */
    RF_HOME_POLICY,   /* a file */
    RF_HOME_KEY,      /* a file */
    RF_HOME_EPOCHS,   /* a directory */
    RF_HOME_TUNING,   /* a file */
    RF_HOME_VERDICTS, /* a directory */
};

/* Makes nothing. -ENOENT: the user has no home directory. */
int rf_home_path(enum rf_home which, char path[PATH_MAX]);

/* Sets HOME from the list of users if it is not set, for a process that will lose that list. */
void rf_home_pin(void);

/* Makes the missing directories above `path`, private to the user. */
int rf_home_make_parents(const char *path);

/* Likewise, and `path` itself. */
int rf_home_make_directory(const char *path);

/* Reads the start of a small file, and returns the bytes read. */
ssize_t rf_home_read(const char *path, void *bytes, size_t size);

/* Writes a small file whole or not at all, with the directories above it. */
int rf_home_replace(const char *path, const char *text);

#endif
