/* The flags of all commands, from one table. */
#ifndef RF_TOOLS_OPTIONS_H
#define RF_TOOLS_OPTIONS_H

#include "engine/engine.h"
#include "fs/device.h"

#include <limits.h>
#include <stdio.h>

enum rf_flag {
    RF_FLAG_CACHE = 1 << 0,
    RF_FLAG_NO_CACHE = 1 << 1,
    RF_FLAG_KEY = 1 << 2,
    RF_FLAG_STYLE = 1 << 3,
    RF_FLAG_POLICY = 1 << 4,
    RF_FLAG_FORMAT = 1 << 5,
    RF_FLAG_MODEL = 1 << 6,
    RF_FLAG_KERNEL = 1 << 7,
    RF_FLAG_THREADS = 1 << 8,
    RF_FLAG_NO_MEMO = 1 << 9,
    RF_FLAG_DEVICE = 1 << 10,
    RF_FLAG_JSON = 1 << 11,
    RF_FLAG_STATS = 1 << 12,
    RF_FLAG_CHECK = 1 << 13,
    RF_FLAG_FOREGROUND = 1 << 14,
    RF_FLAG_MOUNT_OPTIONS = 1 << 15,
    RF_FLAG_HELP = 1 << 16,
    RF_FLAG_CACHE_SIZE = 1 << 17,
    RF_FLAG_NO_URING = 1 << 18,
    RF_FLAG_SHARD = 1 << 19,
    RF_FLAG_OTHER_VIEWS = 1 << 20,
    RF_FLAG_LINES = 1 << 21,
    RF_FLAG_OFFSETS = 1 << 22,
    RF_FLAG_HTML = 1 << 23,
    RF_FLAG_NO_POLICY = 1 << 26,
    RF_FLAG_NO_SANDBOX = 1 << 27,
    RF_FLAG_NONEMPTY = 1 << 28,
    RF_FLAG_TAGGER = 1 << 29,
    RF_FLAG_TAGGER_TIMEOUT = 1 << 30,

    RF_FLAGS_TAGGER = RF_FLAG_TAGGER | RF_FLAG_TAGGER_TIMEOUT,
    /* Those of every command that redacts. */
    RF_FLAGS_ENGINE = RF_FLAG_NO_POLICY | RF_FLAG_CACHE | RF_FLAG_CACHE_SIZE | RF_FLAG_NO_CACHE |
                      RF_FLAG_KEY | RF_FLAG_STYLE | RF_FLAG_POLICY | RF_FLAG_FORMAT |
                      RF_FLAG_MODEL | RF_FLAG_KERNEL | RF_FLAG_THREADS | RF_FLAG_NO_MEMO |
                      RF_FLAG_DEVICE | RF_FLAGS_TAGGER,
};

enum {
    RF_THREADS_MAX = 256,
    RF_SHARDS_MAX = 10000,
};

/* Strings point into argv, and are NULL where the flag was not given. */
struct rf_options {
    unsigned given;       /* enum rf_flag; the only record of a flag that takes no value */
    const char *cache;    /* NULL under --no-cache too */
    uint64_t cache_bytes; /* 0 if not given */
    const char *key, *policy, *format, *model, *kernel, *html;
    const char *tagger;
    unsigned tagger_seconds; /* 0 if not given */
    enum rf_style style;
    enum rf_device_choice device;
    unsigned processors;         /* that we may use */
    unsigned threads;            /* at least 1; by default, as tuned or as many as the processors */
    const char *untuned;         /* why `kernel` and `threads` have no tuned defaults, or NULL */
    unsigned shard, shards;      /* from 1; by default, 1 of 1 */
    char *fuse_options;          /* what -o held for FUSE, or NULL */
    char usual_policy[PATH_MAX]; /* `policy` points here if the user has one and names none */
    char **operands;
    size_t operand_count;
};

/* Reads the flags after argv[0], the command's name, and refuses those outside `accepted`.
 * options->style is the default on entry. Reports a failure, and returns an exit status. */
int rf_options_parse(struct rf_options *options, unsigned accepted, int argc, char **argv);

void rf_options_fini(struct rf_options *options);

/* One line of help for each wanted flag. */
void rf_options_describe(unsigned wanted, FILE *out);

#endif
