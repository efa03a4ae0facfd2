/* A tagger that finds its arguments, given as CLASS=TEXT, and has faults to order.
 * It heeds these files in its working directory, and appends to those that end in ".seen":
 *   fault      one word, for each batch that holds "poison"; "fault.once" is removed when heeded
 *   revision   a part of its identity
 *   providers  lines of its greeting; a provider behaves as its name says */
#include <fcntl.h>
#include <linux/io_uring.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    LINE_BYTES = 1024,
    TEXT_BYTES = 256 << 10,
    SLOW_MICROSECONDS = 20000,
};

static char provider[LINE_BYTES], setting[LINE_BYTES], text[TEXT_BYTES + 1];

/* Empty if there is no such file. */
static const char *read_setting(const char *path)
{
    FILE *file = fopen(path, "r");
    setting[file ? fread(setting, 1, sizeof setting - 1, file) : 0] = '\0';
    if (file)
        fclose(file);
    return setting;
}

static bool is_set(const char *word)
{
    return strncmp(setting, word, strlen(word)) == 0 && setting[strlen(word)] == '\n';
}

static bool runs_on(const char *name)
{
    return strcmp(provider, name) == 0;
}

static void note(const char *path, const char *line)
{
    FILE *file = fopen(path, "a");
    if (file) {
        fprintf(file, "%s\n", line);
        fclose(file);
    }
}

static void note_process(const char *path)
{
    char line[LINE_BYTES];
    snprintf(line, sizeof line, "%d", getpid());
    note(path, line);
}

static void hang(void)
{
    fflush(stdout);
    for (;;)
        pause();
}

static void misbehave(size_t index, size_t size)
{
    if (!*read_setting("fault") && *read_setting("fault.once"))
        unlink("fault.once");
    if (*setting)
        fprintf(stderr, "trouble with %s\n", text);
    if (is_set("orphan") && fork() == 0) {
        note_process("children.seen");
        hang();
    }
    while (is_set("orphan") && access("children.seen", F_OK))
        usleep(SLOW_MICROSECONDS);
    if (is_set("crash") || is_set("orphan"))
        raise(SIGUSR1);
    if (is_set("exit"))
        exit(0);
    if (is_set("stammer"))
        printf("span %zu 0 1 PERSON\nspan %zu 0", index, index);
    if (is_set("hang") || is_set("stammer"))
        hang();
    if (is_set("range"))
        printf("span %zu 0 %zu PERSON\n", index, size + 1);
    if (is_set("garbage"))
        puts(text);
    if (is_set("error"))
        printf("error %s\n", text);
    while (is_set("flood"))
        printf("span %zu 0 1 PERSON\n", index);
}

static void find(size_t index, char **words)
{
    for (; *words; words++) {
        const char *word = strchr(*words, '=') + 1;
        if (runs_on("wrong") && strncmp(*words, "SECRET", strlen("SECRET")) == 0)
            continue;
        for (const char *at = text; (at = strstr(at, word)); at++)
            printf("span %zu %td %td %.*s\n", index, at - text, at + strlen(word) - text,
                   (int)(word - 1 - *words), *words);
    }
}

static void tag(size_t count, char **words)
{
    char line[LINE_BYTES];
    for (size_t i = 0; i < count && fgets(line, sizeof line, stdin); i++) {
        size_t size = strtoul(line, NULL, 10);
        if (!size || size > TEXT_BYTES || fread(text, 1, size + 1, stdin) != size + 1)
            exit(3);
        text[size] = '\0';
        note("texts.seen", text);
        if (strstr(text, "poison") && runs_on("dying"))
            raise(SIGUSR1);
        if (strstr(text, "poison"))
            misbehave(i, size);
        find(i, words);
    }
    if (runs_on("cpu") && *read_setting("providers"))
        usleep(SLOW_MICROSECONDS);
    if (runs_on("slow"))
        usleep(4 * SLOW_MICROSECONDS);
    printf("done %zu\n", count);
}

static void answer_unasked(int number)
{
    (void)number;
    if (write(STDOUT_FILENO, "done 1\n", strlen("done 1\n")) > 0)
        close(creat("stray.seen", S_IRUSR));
}

int main(int argc, char **argv)
{
    (void)argc;
    signal(SIGUSR2, answer_unasked);
    note_process("starts.seen");
    if (socket(AF_INET, SOCK_DGRAM, 0) >= 0 ||
        syscall(SYS_io_uring_setup, 1, &(struct io_uring_params){0}) >= 0)
        note_process("network.seen");
    printf("redactfs-tagger 1\nidentity repository example/words\n");
    printf("identity revision %ld\n", strtol(read_setting("revision"), NULL, 10));
    printf("%sprovider cpu any; 1.0\nready\n", read_setting("providers"));
    for (char line[LINE_BYTES]; !fflush(stdout) && fgets(line, sizeof line, stdin);) {
        if (sscanf(line, "use %1023s", provider) != 1) {
            tag(strtoul(line + strlen("tag "), NULL, 10), argv + 1);
            continue;
        }
        note("providers.seen", provider);
        puts(runs_on("absent") ? "error no driver" : "ok");
        read_setting("fault");
        if (is_set("deaf"))
            hang();
    }
    return 0;
}
