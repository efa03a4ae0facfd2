/* What `probe` says of each device: a paragraph for people, or an element of a JSON list. */
#ifndef RF_TOOLS_VERDICT_REPORT_H
#define RF_TOOLS_VERDICT_REPORT_H

#include "fs/verdict.h"
#include "tools/fields.h"

struct rf_verdict_report {
    const char *backend;
    const char *device, *driver; /* NULL if there is none */
    bool used;
    const char *why;
    const char *advice; /* what to install, or NULL */
    const char *unit;   /* of the timings' sizes */
    const struct rf_verdict *verdict;
};

/* Adds to the list that `list` is writing; `begun` is false before the first. */
void rf_verdict_report_write(const struct rf_verdict_report *report, struct rf_fields *list);

#endif
