#include "tools/batch.h"
#include "tools/command.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int feed_file(void *context, struct rf_filter *filter, const struct rf_policy *policy,
                     const char *path)
{
    (void)context;
    (void)policy;
    return rf_batch_feed_path(filter, path);
}

static int show_bytes(void *status, const struct rf_filter_part *part)
{
    if (part->error)
        return 0;
    if (part->withheld)
        *(int *)status = rf_report_failure("%s is withheld: %s", part->name, part->withheld);
    else if (part->bytes.size)
        fwrite(part->bytes.bytes, 1, part->bytes.size, stdout);
    return 0;
}

static int finish(void *status, const struct rf_store *store)
{
    (void)store;
    return *(int *)status;
}

/* An input that the output is appended to would never end. */
static bool is_output(const char *operand)
{
    struct stat in, out;
    int failed = strcmp(operand, "-") == 0 ? fstat(STDIN_FILENO, &in) : stat(operand, &in);
    return !failed && S_ISREG(in.st_mode) && fstat(STDOUT_FILENO, &out) == 0 &&
           in.st_dev == out.st_dev && in.st_ino == out.st_ino;
}

static int run(const struct rf_options *options)
{
    for (size_t i = 0; i == 0 || i < options->operand_count; i++) {
        const char *operand = options->operand_count ? options->operands[i] : "-";
        if (is_output(operand))
            return rf_report_failure("%s is both an input and the output", operand);
    }
    int status = RF_EXIT_DONE;
    struct rf_batch batch = {
        .shows_stats = options->given & RF_FLAG_STATS || isatty(STDOUT_FILENO),
        .context = &status,
        .feed = feed_file,
        .take = show_bytes,
        .finish = finish,
    };
    return rf_batch_run(&batch, options);
}

const struct rf_command rf_command_redact = {
    .name = "redact",
    .operands = "[FILE...]",
    .summary = "Write the files, or standard input, redacted to standard output",
    .max_operands = SIZE_MAX,
    .flags = RF_FLAGS_ENGINE | RF_FLAG_STATS,
    .style = RF_STYLE_LABEL,
    .run = run,
};
