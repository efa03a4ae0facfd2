/* A tally as text for a terminal. It names files as the source does. */
#ifndef RF_TOOLS_SCAN_SUMMARY_H
#define RF_TOOLS_SCAN_SUMMARY_H

#include "tools/tally.h"

#include <stdio.h>

void rf_scan_summary_write(const struct rf_tally *tally, FILE *out);

#endif
