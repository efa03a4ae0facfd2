#include "fs/terminal.h"
#include "tools/bench.h"
#include "tools/command.h"

#include <limits.h>
#include <stdarg.h>
#include <string.h>

static void show_heading(const struct rf_bench *bench)
{
    const struct rf_options *options = bench->options;
    printf(options->given & RF_FLAG_JSON ? "{\"kernel\": \"%s\", \"threads\": %u, \"figures\": ["
                                         : "kernel %s, threads %u\n",
           bench->setup.tier->name, options->threads);
}

void rf_bench_show(struct rf_bench *bench, double value, const char *unit, const char *format, ...)
{
    char name[PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    if (!bench->figures)
        show_heading(bench);
    if (bench->options->given & RF_FLAG_JSON) {
        printf("%s{\"part\": \"%s\", \"name\": ", bench->figures ? ", " : "", bench->part);
        rf_report_json_string(name, stdout);
        printf(", \"value\": %.6g, \"unit\": \"%s\"}", value, unit);
    } else {
        printf("%-8s %10.2f %-10s ", bench->part, value, unit);
        rf_terminal_put_text(name, stdout);
        putchar('\n');
    }
    fflush(stdout);
    bench->figures++;
}

static bool begins(struct rf_bench *bench, const char *part)
{
    bench->part = part;
    return !bench->options->operand_count || strcmp(bench->options->operands[0], part) == 0;
}

static int run(const struct rf_options *given)
{
    /* `auto` could change devices in the middle of a figure. */
    struct rf_options fixed = *given, *options = &fixed;
    fixed.device = given->device == RF_DEVICE_AUTO ? RF_DEVICE_CPU : given->device;
    struct rf_bench bench = {.options = options};
    size_t files = options->operand_count ? options->operand_count - 1 : 0;
    if (!begins(&bench, "kernels") && !begins(&bench, "engine") && !begins(&bench, "mount"))
        return rf_report_usage("unknown part '%s'; use kernels, engine or mount",
                               options->operands[0]);
    if (files && !begins(&bench, "engine"))
        return rf_report_usage("only 'bench engine' takes files");
    int status = rf_setup_init(&bench.setup, options);
    if (!status && begins(&bench, "kernels"))
        status = rf_bench_kernels(&bench);
    if (!status && begins(&bench, "engine"))
        status = rf_bench_engine(&bench, options->operands + 1, files);
    if (!status && begins(&bench, "mount"))
        status = rf_bench_mount(&bench);
    if (bench.figures && options->given & RF_FLAG_JSON)
        puts("]}");
    rf_setup_fini(&bench.setup);
    return status;
}

const struct rf_command rf_command_bench = {
    .name = "bench",
    .operands = "[kernels|mount|engine [FILE...]]",
    .summary = "Time the kernels, the engine (also on FILE...) and a mount, or one of these",
    .max_operands = SIZE_MAX,
    .flags = RF_FLAG_JSON | RF_FLAG_MODEL | RF_FLAG_KERNEL | RF_FLAG_THREADS | RF_FLAG_NO_MEMO |
             RF_FLAG_NO_URING | RF_FLAG_DEVICE,
    .style = RF_STYLE_MASK,
    .run = run,
};
