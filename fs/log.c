#include "fs/log.h"

#include "fs/terminal.h"

#include <errno.h>
#include <limits.h>

enum {
    LINE_BYTES = 3 * PATH_MAX
};

static _Atomic bool uses_syslog;

static void write_to_syslog(int priority, const char *message)
{
    char line[LINE_BYTES] = "";
    FILE *out = fmemopen(line, sizeof line - 1, "w");
    if (!out)
        return;
    rf_terminal_put_text(message, out);
    fclose(out);
    syslog(priority, "%s", line);
}

static void write_to_stderr(int priority, const char *message)
{
    enum rf_colour colour = priority <= LOG_ERR       ? RF_COLOUR_RED
                            : priority == LOG_WARNING ? RF_COLOUR_YELLOW
                                                      : RF_COLOUR_BOLD;
    flockfile(stderr);
    fprintf(stderr, "%sredactfs:%s ", rf_terminal_colour(stderr, colour),
            rf_terminal_colour(stderr, RF_COLOUR_NONE));
    rf_terminal_put_text(message, stderr);
    putc('\n', stderr);
    funlockfile(stderr);
}

void rf_log_list(int priority, const char *format, va_list arguments)
{
    int saved = errno;
    char message[LINE_BYTES] = "";
    vsnprintf(message, sizeof message, format, arguments);
    (uses_syslog ? write_to_syslog : write_to_stderr)(priority, message);
    errno = saved;
}

void rf_log(int priority, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    rf_log_list(priority, format, arguments);
    va_end(arguments);
}

void rf_log_to_syslog(void)
{
    openlog("redactfs", LOG_PID | LOG_NDELAY, LOG_DAEMON);
    uses_syslog = true;
}
