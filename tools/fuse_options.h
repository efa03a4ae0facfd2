/* The items of -o that are not our own flags: libfuse's, and those that come from fstab. */
#ifndef RF_TOOLS_FUSE_OPTIONS_H
#define RF_TOOLS_FUSE_OPTIONS_H

/* Cuts the next item off a list that commas separate, in which "\," stands for a comma.
 * NULL at the end. */
char *rf_fuse_options_next(char **list);

/* Adds an item to a list for libfuse, which starts as NULL and is the caller's to free, or drops it
 * if it was meant for mount(8). -EINVAL: nobody knows it. -EPERM: it is auto_unmount. */
int rf_fuse_options_add(char **list, const char *item);

#endif
