#include "tools/command.h"
#include "tools/fuse_options.h"
#include "tools/spelling.h"
#include "tools/tuning.h"

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char VERSION[] = "0.2.0";

static const struct rf_command *const commands[] = {
    &rf_command_mount,
    &rf_command_redact,
    &rf_command_scan,
    &rf_command_status,
    &rf_command_warm,
    &rf_command_cache,
    &rf_command_cpu,
    &rf_command_tune,
    &rf_command_bench,
    &rf_command_probe,
    NULL,
};

static const struct rf_command *find_command(const char *name)
{
    const struct rf_command *const *command = commands;
    while (*command && strcmp((*command)->name, name) != 0)
        command++;
    return *command;
}

static int show_overview(void)
{
    puts("Usage: redactfs COMMAND [FLAG...] [OPERAND...]\n"
         "Show files with personal data and secrets taken out.\n\n"
         "Commands:");
    for (const struct rf_command *const *command = commands; *command; command++)
        printf("  %-7s %s\n", (*command)->name, (*command)->summary);
    puts("\n'redactfs COMMAND --help' lists its operands and flags; --version shows the version.\n"
         "Exit status: 0 done, 1 failed or --check found something, 2 wrong usage.");
    return RF_EXIT_DONE;
}

static int show_help(const struct rf_command *command)
{
    printf("Usage: redactfs %s [FLAG...] %s\n%s.\n\nFlags:\n", command->name, command->operands,
           command->summary);
    rf_options_describe(command->flags | RF_FLAG_HELP, stdout);
    return RF_EXIT_DONE;
}

static int run_parsed(const struct rf_command *command, const struct rf_options *options)
{
    if (options->given & RF_FLAG_HELP)
        return show_help(command);
    if (options->operand_count < command->min_operands)
        return rf_report_usage("%s needs %s; try 'redactfs %s --help'", command->name,
                               command->operands, command->name);
    if (options->operand_count > command->max_operands)
        return rf_report_usage("%s does not take '%s'; try 'redactfs %s --help'", command->name,
                               options->operands[command->max_operands], command->name);
    return command->run(options);
}

/* Takes `fuse_options`. */
static int run_command(const struct rf_command *command, char *fuse_options, int argc, char **argv)
{
    struct rf_options options = {.style = command->style, .fuse_options = fuse_options};
    int status = rf_options_parse(&options, command->flags | RF_FLAG_HELP, argc, argv);
    if (!status && command->flags & RF_FLAG_KERNEL)
        rf_tuning_apply(&options);
    if (!status)
        status = run_parsed(command, &options);
    rf_options_fini(&options);
    return status;
}

/* For mount(8), mount.fuse3 runs "redactfs SRC MNT -o LIST". */
static bool comes_from_mount(int argc, char **argv)
{
    return argc == 4 && strcmp(argv[2], "-o") == 0;
}

static int run_for_mount(char **argv)
{
    /* mount.fuse3 gives root's to every user who comes without one, and keeps it under setuid=. */
    const char *home = getenv("HOME");
    struct stat status;
    if (home && (stat(home, &status) || status.st_uid != geteuid()))
        unsetenv("HOME");
    /* By this name "mount -a" knows that the line is mounted. Otherwise the source stays out of
     * the mount table, which is public. */
    char name[PATH_MAX], *fuse_options = NULL;
    snprintf(name, sizeof name, "fsname=%s", argv[0]);
    if (rf_fuse_options_add(&fuse_options, name))
        return rf_report_failure("out of memory");
    char *words[] = {(char[]){"mount"}, argv[2], argv[3], (char[]){"--"}, argv[0], argv[1], NULL};
    return run_command(&rf_command_mount, fuse_options, 6, words);
}

static int refuse_command(const char *name)
{
    struct rf_spelling spelling = {.typed = name};
    for (const struct rf_command *const *command = commands; *command; command++)
        rf_spelling_consider(&spelling, (*command)->name);
    if (strcmp(name, "umount") == 0 || strcmp(name, "unmount") == 0)
        return rf_report_usage("unknown command '%s'; 'fusermount3 -u MNT' ends a view", name);
    if (spelling.best)
        return rf_report_usage("unknown command '%s'; did you mean '%s'?", name, spelling.best);
    return rf_report_usage("unknown command '%s'; try 'redactfs --help'", name);
}

static int run(int argc, char **argv)
{
    if (argc < 1)
        return rf_report_usage("no command given; try 'redactfs --help'");
    if (strcmp(argv[0], "--help") == 0 || strcmp(argv[0], "-h") == 0)
        return show_overview();
    if (strcmp(argv[0], "--version") == 0) {
        printf("redactfs %s\n", VERSION);
        return RF_EXIT_DONE;
    }
    const struct rf_command *command = find_command(argv[0]);
    if (!command)
        return comes_from_mount(argc, argv) ? run_for_mount(argv) : refuse_command(argv[0]);
    return run_command(command, NULL, argc, argv);
}

int main(int argc, char **argv)
{
    /* Blocks are as large as malloc's default thresholds, so each would fault its pages in anew. */
    mallopt(M_MMAP_THRESHOLD, 2 << 20);
    mallopt(M_TRIM_THRESHOLD, 4 << 20);
    setvbuf(stderr, NULL, _IOLBF, 0);
    int status = run(argc - 1, argv + 1);
    if (fflush(stdout) != 0 && !status)
        return rf_report_failure("cannot write the output: %s", strerror(errno));
    return status;
}
