/* A tally as one HTML page that needs no script and no other file. It names files as a view does.
 */
#ifndef RF_TOOLS_SCAN_PAGE_H
#define RF_TOOLS_SCAN_PAGE_H

#include "fs/name.h"
#include "tools/options.h"
#include "tools/tally.h"

/* How every such page starts. */
#define RF_SCAN_PAGE_START "<!DOCTYPE html>\n<html lang=\"en\" class=\"redactfs-scan\">\n"

/* Fails only if a name cannot be redacted; the caller checks `out`. */
int rf_scan_page_write(const struct rf_tally *tally, const struct rf_options *options,
                       struct rf_names *names, FILE *out);

#endif
