#include "tools/progress.h"

#include "engine/bounds.h"
#include "engine/clock.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define FULL_BAR "####################"

enum {
    BAR_COLUMNS = sizeof FULL_BAR - 1,
    USUAL_COLUMNS = 80,
};

/* A line that wraps could not be drawn over. */
static int count_columns(void)
{
    struct winsize size;
    return !ioctl(STDERR_FILENO, TIOCGWINSZ, &size) && size.ws_col ? size.ws_col : USUAL_COLUMNS;
}

void rf_progress_draw(const struct rf_progress *progress)
{
    double done = (double)(progress->bytes + progress->files) /
                  (double)rf_max(progress->total_bytes + progress->total_files, 1);
    int64_t seconds = progress->elapsed_ns / RF_SECOND_NS;
    char line[160];
    snprintf(
        line, sizeof line,
        "[%-*.*s] %3d%%  %" PRIu64 "/%" PRIu64 " files  %.1f MB tagged  %" PRId64 ":%02" PRId64,
        BAR_COLUMNS, (int)(done * BAR_COLUMNS), FULL_BAR, (int)(done * 100), progress->files,
        progress->total_files, (double)progress->bytes_tagged / 1e6, seconds / 60, seconds % 60);
    fprintf(stderr, "\r%.*s\033[K", count_columns() - 1, line);
    fflush(stderr);
}

void rf_progress_erase(void)
{
    fputs("\r\033[K", stderr);
    fflush(stderr);
}
