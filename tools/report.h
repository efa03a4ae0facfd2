/* Exit statuses, and text for people and programs in which a user's strings stay text. */
#ifndef RF_TOOLS_REPORT_H
#define RF_TOOLS_REPORT_H

#include <stdint.h>
#include <stdio.h>

enum rf_exit {
    RF_EXIT_DONE,
    RF_EXIT_FAILED, /* or --check found something */
    RF_EXIT_USAGE,
};

/* Each logs an error, and returns its exit status. */
int rf_report_failure(const char *format, ...) __attribute__((format(printf, 1, 2)));
int rf_report_usage(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Writes `text` as a quoted JSON string. A byte that is not UTF-8 becomes \udc80 to \udcff, as in
 * Python's file names, so distinct names stay distinct. */
void rf_report_json_string(const char *text, FILE *out);

static inline const char *rf_report_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
