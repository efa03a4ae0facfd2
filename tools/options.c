#include "tools/options.h"

#include "engine/bounds.h"
#include "engine/policy/policy.h"
#include "fs/cache.h"
#include "fs/home.h"
#include "fs/processors.h"
#include "tools/fuse_options.h"
#include "tools/report.h"
#include "tools/spelling.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct flag {
    enum rf_flag id;
    char letter;
    const char *name, *value, *help;
} flags[] = {
    {RF_FLAG_FOREGROUND, 'f', "foreground", NULL, "stay in the foreground"},
    {RF_FLAG_MOUNT_OPTIONS, 'o', "options", "LIST", "FUSE options and ours: allow_other,no-cache"},
    {RF_FLAG_NONEMPTY, 0, "nonempty", NULL, "mount over a directory that holds files"},
    {RF_FLAG_NO_SANDBOX, 0, "no-sandbox", NULL, "let the daemon keep all its rights"},
    {RF_FLAG_NO_URING, 0, "no-uring", NULL, "read the source with pread, not io_uring"},
    {RF_FLAG_JSON, 0, "json", NULL, "print JSON"},
    {RF_FLAG_LINES, 0, "lines", NULL, "list each value as PATH:LINE: CLASS"},
    {RF_FLAG_OFFSETS, 0, "offsets", NULL, "list each value as PATH:START-END: CLASS, in bytes"},
    {RF_FLAG_HTML, 0, "html", "FILE", "also write a page with the counts and the redacted lines"},
    {RF_FLAG_CHECK, 0, "check", NULL, "exit with 1 if anything would be hidden or withheld"},
    {RF_FLAG_STATS, 0, "stats", NULL, "report spans, time and tier on standard error"},
    {RF_FLAG_SHARD, 0, "shard", "K/N", "do only the Kth of N even parts, counted from 1"},
    {RF_FLAG_OTHER_VIEWS, 0, "other-views", NULL,
     "gc: remove all that these flags' view cannot use"},
    {RF_FLAG_STYLE, 0, "style", "NAME", "mask, label or pseudonym; only mask keeps sizes"},
    {RF_FLAG_FORMAT, 0, "format", "NAME", "read input as this format, whatever it looks like"},
    {RF_FLAG_POLICY, 0, "policy", "FILE", "what to keep, hide or pass: see redactfs-policy(5)"},
    {RF_FLAG_NO_POLICY, 0, "no-policy", NULL, "do not read ~/.config/redactfs/policy.yml"},
    {RF_FLAG_CACHE, 0, "cache", "DIR", "the directory of the cache"},
    {RF_FLAG_CACHE_SIZE, 0, "cache-size", "SIZE", "the cache's cap, as in 500M or 8G"},
    {RF_FLAG_NO_CACHE, 0, "no-cache", NULL, "neither read nor write a cache"},
    {RF_FLAG_KEY, 0, "key", "FILE", "the key of hashes and pseudonyms, made on first use"},
    {RF_FLAG_MODEL, 0, "model", "FILE", "use this model instead of the built-in one"},
    {RF_FLAG_TAGGER, 0, "tagger", "COMMAND", "add a second model's spans: see redactfs-tagger(7)"},
    {RF_FLAG_TAGGER_TIMEOUT, 0, "tagger-timeout", "N", "seconds for each answer (default: 120)"},
    {RF_FLAG_KERNEL, 0, "kernel", "NAME", "use this tier; 'redactfs cpu' lists them"},
    {RF_FLAG_DEVICE, 0, "device", "NAME", "where the model runs: auto, cpu, cuda or opencl"},
    {RF_FLAG_THREADS, 0, "threads", "N", "worker threads (default: as tuned, or one a processor)"},
    {RF_FLAG_NO_MEMO, 0, "no-memo", NULL, "run the model on repeated lines too"},
    {RF_FLAG_HELP, 'h', "help", NULL, "show this help"},
};

enum {
    FLAG_COUNT = sizeof flags / sizeof *flags,
    FIRST_LONG_CODE = 256, /* above every letter */
};

static int set_style(struct rf_options *options, const char *name)
{
    if (!rf_style_find(name, &options->style))
        return rf_report_usage("unknown style '%s'; use " RF_STYLE_CHOICES, name);
    return RF_EXIT_DONE;
}

static int set_threads(struct rf_options *options, const char *text)
{
    char *end;
    long count = strtol(text, &end, 10);
    if (*end || count < 1 || count > RF_THREADS_MAX)
        return rf_report_usage("--threads takes a number from 1 to %d, not '%s'", RF_THREADS_MAX,
                               text);
    options->threads = (unsigned)count;
    return RF_EXIT_DONE;
}

static int set_tagger_seconds(struct rf_options *options, const char *text)
{
    if (!rf_policy_read_seconds(text, &options->tagger_seconds))
        return rf_report_usage("--tagger-timeout takes 1 to %d seconds, not '%s'",
                               RF_POLICY_MAX_TAGGER_SECONDS, text);
    return RF_EXIT_DONE;
}

static int set_shard(struct rf_options *options, const char *text)
{
    char *end;
    long shard = strtol(text, &end, 10), shards = *end == '/' ? strtol(end + 1, &end, 10) : 0;
    if (*end || shard < 1 || shard > shards || shards > RF_SHARDS_MAX)
        return rf_report_usage("--shard takes K/N, with K from 1 to N and N at most %d, not '%s'",
                               RF_SHARDS_MAX, text);
    options->shard = (unsigned)shard;
    options->shards = (unsigned)shards;
    return RF_EXIT_DONE;
}

static int set_cache_size(struct rf_options *options, const char *text)
{
    static const char units[] = "KMGT";
    char *end;
    double bytes = strtod(text, &end);
    const char *unit = *end ? strchr(units, toupper((unsigned char)*end)) : NULL;
    if (unit) {
        bytes *= (double)(UINT64_C(1) << 10 * (unit - units + 1));
        end++;
    }
    if (*end || !(bytes >= RF_CACHE_MIN_BYTES && bytes < (double)INT64_MAX))
        return rf_report_usage("--cache-size takes 1M or more, as in 500M or 8G, not '%s'", text);
    options->cache_bytes = (uint64_t)bytes;
    return RF_EXIT_DONE;
}

static int set_device(struct rf_options *options, const char *name)
{
    for (options->device = 0; options->device < RF_DEVICE_COUNT; options->device++)
        if (strcmp(name, rf_device_choice_name(options->device)) == 0)
            return RF_EXIT_DONE;
    return rf_report_usage("unknown device '%s'; use auto, cpu, cuda or opencl", name);
}

static int set_value(struct rf_options *options, enum rf_flag id, const char *value)
{
    switch (id) {
    case RF_FLAG_STYLE:
        return set_style(options, value);
    case RF_FLAG_THREADS:
        return set_threads(options, value);
    case RF_FLAG_SHARD:
        return set_shard(options, value);
    case RF_FLAG_CACHE_SIZE:
        return set_cache_size(options, value);
    case RF_FLAG_DEVICE:
        return set_device(options, value);
    case RF_FLAG_HTML:
        options->html = value;
        break;
    case RF_FLAG_TAGGER_TIMEOUT:
        return set_tagger_seconds(options, value);
    case RF_FLAG_TAGGER:
        options->tagger = value;
        break;
    case RF_FLAG_POLICY:
        options->policy = value;
        break;
    case RF_FLAG_CACHE:
        options->cache = value;
        break;
    case RF_FLAG_KEY:
        options->key = value;
        break;
    case RF_FLAG_FORMAT:
        options->format = value;
        break;
    case RF_FLAG_MODEL:
        options->model = value;
        break;
    case RF_FLAG_KERNEL:
        options->kernel = value;
        break;
    default:
        break;
    }
    return RF_EXIT_DONE;
}

static int set_flag(struct rf_options *options, const struct flag *flag, const char *value)
{
    options->given |= flag->id;
    if (!flag->value)
        return value ? rf_report_usage("--%s takes no value", flag->name) : RF_EXIT_DONE;
    if (!value || !*value)
        return rf_report_usage("--%s needs a %s", flag->name, flag->value);
    return set_value(options, flag->id, value);
}

/* Mount options are usually spelt with '_' for '-'. */
static bool is_named(const struct flag *flag, const char *name, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (flag->name[i] != (name[i] == '_' ? '-' : name[i]))
            return false;
    return !flag->name[length];
}

static const char *guess_flag(const char *typed, unsigned accepted)
{
    struct rf_spelling spelling = {.typed = typed};
    for (const struct flag *flag = flags; flag < flags + FLAG_COUNT; flag++)
        if (flag->id & accepted)
            rf_spelling_consider(&spelling, flag->name);
    return spelling.best;
}

static int refuse_mount_option(const char *item, unsigned accepted)
{
    struct rf_spelling spelling = {.typed = item};
    rf_spelling_consider(&spelling, "allow_other");
    rf_spelling_consider(&spelling, "allow_root");
    const char *guess = spelling.best ? spelling.best : guess_flag(item, accepted);
    if (guess)
        return rf_report_usage("unknown option '%s' after -o; did you mean '%s'?", item, guess);
    return rf_report_usage("unknown option '%s' after -o; use those of 'redactfs mount --help' "
                           "without their dashes, or those of mount.fuse3(8)",
                           item);
}

static int set_mount_option(struct rf_options *options, unsigned accepted, const char *item)
{
    size_t length = strcspn(item, "=");
    for (const struct flag *flag = flags; flag < flags + FLAG_COUNT; flag++)
        if (flag->id & accepted && is_named(flag, item, length))
            return set_flag(options, flag, item[length] ? item + length + 1 : NULL);

    int error = rf_fuse_options_add(&options->fuse_options, item);
    if (error == -EPERM)
        return rf_report_usage("auto_unmount is refused: after a crash it leaves an empty "
                               "directory, which a backup would take for the truth");
    if (error == -EINVAL)
        return refuse_mount_option(item, accepted);
    return error ? rf_report_failure("out of memory") : RF_EXIT_DONE;
}

static int set_mount_options(struct rf_options *options, unsigned accepted, char *list)
{
    int status = RF_EXIT_DONE;
    for (const char *item; !status && (item = rf_fuse_options_next(&list));)
        status = set_mount_option(options, accepted & ~RF_FLAG_MOUNT_OPTIONS, item);
    return status;
}

static int code_of(const struct flag *flag)
{
    return flag->letter ? flag->letter : FIRST_LONG_CODE + (int)(flag - flags);
}

static const struct flag *flag_of(int code)
{
    for (const struct flag *flag = flags; flag < flags + FLAG_COUNT; flag++)
        if (code_of(flag) == code)
            return flag;
    return NULL;
}

struct getopt_tables {
    struct option names[FLAG_COUNT + 1];
    char letters[2 * FLAG_COUNT + 2];
};

static void fill_tables(struct getopt_tables *tables, unsigned accepted)
{
    *tables = (struct getopt_tables){.letters = ":"};
    struct option *name = tables->names;
    char *letter = tables->letters + 1;
    for (const struct flag *flag = flags; flag < flags + FLAG_COUNT; flag++) {
        if (!(flag->id & accepted))
            continue;
        *name++ = (struct option){flag->name, flag->value != NULL, NULL, code_of(flag)};
        if (flag->letter)
            *letter++ = flag->letter;
        if (flag->letter && flag->value)
            *letter++ = ':';
    }
}

static int refuse_flag(unsigned accepted, char **argv)
{
    char letter[] = {'-', (char)optopt, '\0'};
    const char *typed = optopt > 0 && optopt < FIRST_LONG_CODE ? letter : argv[optind - 1];
    const char *guess = guess_flag(typed + strspn(typed, "-"), accepted);
    if (guess)
        return rf_report_usage("%s does not take '%s'; did you mean '--%s'?", argv[0], typed,
                               guess);
    return rf_report_usage("%s does not take '%s'; try 'redactfs %s --help'", argv[0], typed,
                           argv[0]);
}

static int take_code(struct rf_options *options, unsigned accepted, int code, char **argv)
{
    const struct flag *flag = flag_of(code == ':' ? optopt : code);
    if (!flag)
        return refuse_flag(accepted, argv);
    int status = set_flag(options, flag, code == ':' ? NULL : optarg);
    if (!status && flag->id == RF_FLAG_MOUNT_OPTIONS)
        status = set_mount_options(options, accepted, optarg);
    return status;
}

/* A link that dangles counts, so that a policy which has gone missing is an error. */
static void find_policy(struct rf_options *options)
{
    char *path = options->usual_policy;
    if (!rf_home_path(RF_HOME_POLICY, path) && !lstat(path, &(struct stat){0}))
        options->policy = path;
}

int rf_options_parse(struct rf_options *options, unsigned accepted, int argc, char **argv)
{
    struct getopt_tables tables;
    fill_tables(&tables, accepted);
    options->threads = options->processors = rf_min(rf_processors_count(), RF_THREADS_MAX);
    options->shard = options->shards = 1;
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, tables.letters, tables.names, NULL)) != -1;) {
        int status = take_code(options, accepted, code, argv);
        if (status)
            return status;
    }
    if (options->given & RF_FLAG_NO_CACHE)
        options->cache = NULL;
    if (accepted & RF_FLAG_POLICY && !(options->given & (RF_FLAG_POLICY | RF_FLAG_NO_POLICY)))
        find_policy(options);
    options->operands = argv + optind;
    options->operand_count = (size_t)(argc - optind);
    return RF_EXIT_DONE;
}

void rf_options_fini(struct rf_options *options)
{
    free(options->fuse_options);
}

void rf_options_describe(unsigned wanted, FILE *out)
{
    enum {
        HELP_COLUMN = 25
    };
    for (const struct flag *flag = flags; flag < flags + FLAG_COUNT; flag++) {
        if (!(flag->id & wanted))
            continue;
        int column = flag->letter ? fprintf(out, "  -%c, ", flag->letter) : fprintf(out, "      ");
        column += fprintf(out, "--%s %s", flag->name, flag->value ? flag->value : "");
        fprintf(out, "%*s%s\n", HELP_COLUMN - column, "", flag->help);
    }
}
