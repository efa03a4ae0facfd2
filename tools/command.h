/* The subcommands. Each lives in tools/cmd_<name>.c and is listed in tools/redactfs.c. */
#ifndef RF_TOOLS_COMMAND_H
#define RF_TOOLS_COMMAND_H

#include "tools/options.h"
#include "tools/report.h"

struct rf_command {
    const char *name;
    const char *operands; /* as the help shows them */
    const char *summary;
    size_t min_operands, max_operands;
    unsigned flags;      /* enum rf_flag */
    enum rf_style style; /* without --style */
    /* Reports its own failure and returns an exit status. The caller flushes standard output. */
    int (*run)(const struct rf_options *options);
};

extern const struct rf_command rf_command_mount;
extern const struct rf_command rf_command_redact;
extern const struct rf_command rf_command_scan;
extern const struct rf_command rf_command_status;
extern const struct rf_command rf_command_warm;
extern const struct rf_command rf_command_cache;
extern const struct rf_command rf_command_cpu;
extern const struct rf_command rf_command_tune;
extern const struct rf_command rf_command_bench;
extern const struct rf_command rf_command_probe;

#endif
