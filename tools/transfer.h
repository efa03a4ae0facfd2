/* `cache export` and `cache import`. Each reports its own failure, and returns an exit status. */
#ifndef RF_TOOLS_TRANSFER_H
#define RF_TOOLS_TRANSFER_H

#include "tools/options.h"

/* `directory` is the cache's. */
int rf_transfer_export(const char *directory, const struct rf_options *options);
int rf_transfer_import(const char *directory, const struct rf_options *options);

#endif
