/* The FILE of `scan --html`; "-" is standard output. Each function reports its own failure, and
 * returns an exit status. */
#ifndef RF_TOOLS_PAGE_FILE_H
#define RF_TOOLS_PAGE_FILE_H

#include "tools/options.h"

/* Before the scan: refuses a FILE that cannot be written, or that would cost the user a file. */
int rf_page_file_check(const struct rf_options *options);

/* A regular file gets all of the page, or stays as it was. */
int rf_page_file_save(const char *path, const char *page, size_t size);

#endif
