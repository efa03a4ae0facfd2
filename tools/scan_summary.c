#include "tools/scan_summary.h"

#include "engine/bounds.h"
#include "fs/terminal.h"
#include "tools/report.h"

#include <inttypes.h>

enum {
    SHOWN_FILES = 20, /* in each list */
    CLASS_COLUMNS = sizeof "DATE_OF_BIRTH" - 1,
};

struct summary {
    const struct rf_tally *tally;
    FILE *out;
    int columns; /* of a count, with its indent */
    const char *bold, *red, *yellow, *green, *plain;
};

static void put_count(const struct summary *s, uint64_t count)
{
    fprintf(s->out, "%*" PRIu64 "  ", s->columns, count);
}

static void put_class(const struct summary *s, enum rf_class kind)
{
    fprintf(s->out, "%s%-*s%s  ", kind == RF_CLASS_SECRET ? s->red : s->yellow, CLASS_COLUMNS,
            rf_class_name(kind), s->plain);
}

static void put_rest(const struct summary *s, uint64_t files)
{
    if (files > SHOWN_FILES)
        fprintf(s->out, "%*s  and %" PRIu64 " more; --lines lists them all\n", s->columns, "",
                files - SHOWN_FILES);
}

static void put_file(const struct summary *s, const struct rf_tally_file *file)
{
    put_count(s, file->values);
    fputs(s->bold, s->out);
    rf_terminal_put_text(file->path, s->out);
    fprintf(s->out, "%s\n", s->plain);
    enum rf_class order[RF_CLASS_COUNT];
    for (size_t i = 0, count = rf_tally_order(s->tally, file, order); i < count; i++) {
        const struct rf_tally_lines *lines = &file->classes[order[i]];
        fprintf(s->out, "%*s", s->columns, "");
        put_count(s, lines->values);
        put_class(s, order[i]);
        fprintf(s->out, "line%s", rf_report_plural(lines->count));
        for (size_t j = 0; j < lines->count; j++)
            fprintf(s->out, "%s %" PRIu64, j ? "," : "", lines->first[j]);
        fputs(lines->has_more ? ", ...\n" : "\n", s->out);
    }
}

static void put_files(const struct summary *s)
{
    fprintf(s->out, "%sBy file%s\n", s->bold, s->plain);
    for (size_t i = 0; i < rf_min(s->tally->listed_count, SHOWN_FILES); i++)
        put_file(s, s->tally->listed[i]);
    put_rest(s, s->tally->files_with_values);
    putc('\n', s->out);
}

static void put_classes(const struct summary *s)
{
    fprintf(s->out, "%sBy class%s\n", s->bold, s->plain);
    enum rf_class order[RF_CLASS_COUNT];
    for (size_t i = 0, count = rf_tally_order(s->tally, NULL, order); i < count; i++) {
        const struct rf_tally_class *total = &s->tally->classes[order[i]];
        put_count(s, total->values);
        put_class(s, order[i]);
        fprintf(s->out, "in %" PRIu64 " file%s", total->files, rf_report_plural(total->files));
        if (s->tally->files_with_values > SHOWN_FILES) { /* a rare class may be in none above */
            fputs(", first at ", s->out);
            rf_terminal_put_text(total->first_path, s->out);
            fprintf(s->out, ":%" PRIu64, total->first_line);
        }
        putc('\n', s->out);
    }
    putc('\n', s->out);
}

static void put_withheld(const struct summary *s)
{
    fprintf(s->out, "%sWithheld%s\n", s->bold, s->plain);
    for (const struct rf_tally_reason *why = s->tally->withheld.reasons; why; why = why->next) {
        put_count(s, why->files);
        fprintf(s->out, "%s%s%s\n", s->yellow, why->text, s->plain);
        for (size_t i = 0; i < rf_min(why->files, SHOWN_FILES); i++) {
            fprintf(s->out, "%*s    ", s->columns, "");
            rf_terminal_put_text(why->paths[i], s->out);
            putc('\n', s->out);
        }
        put_rest(s, why->files);
    }
    putc('\n', s->out);
}

static void put_fate(const struct summary *s, const char *colour, uint64_t files, const char *fate)
{
    if (files)
        fprintf(s->out, "%s%" PRIu64 " file%s %s.%s\n", colour, files, rf_report_plural(files),
                fate, s->plain);
}

static void put_totals(const struct summary *s)
{
    const struct rf_tally *tally = s->tally;
    if (tally->values)
        fprintf(s->out, "%s%" PRIu64 " value%s would be hidden in %" PRIu64 " of ", s->bold,
                tally->values, rf_report_plural(tally->values), tally->files_with_values);
    else
        fprintf(s->out, "%sNo value to hide was found in ",
                tally->withheld.files || tally->unread.files ? s->bold : s->green);
    fprintf(s->out, "%" PRIu64 " file%s.%s\n", tally->files, rf_report_plural(tally->files),
            s->plain);
    put_fate(s, s->yellow, tally->withheld.files, "would be withheld");
    put_fate(s, s->red, tally->unread.files, "could not be read");
    put_fate(s, s->yellow, tally->passed, "besides would be shown unredacted, as the policy asks");
}

/* The totals come last, where they stay on the screen. */
void rf_scan_summary_write(const struct rf_tally *tally, FILE *out)
{
    struct summary s = {
        .tally = tally,
        .out = out,
        .columns = snprintf(NULL, 0, "  %" PRIu64, rf_max(tally->values, tally->withheld.files)),
        .bold = rf_terminal_colour(out, RF_COLOUR_BOLD),
        .red = rf_terminal_colour(out, RF_COLOUR_RED),
        .yellow = rf_terminal_colour(out, RF_COLOUR_YELLOW),
        .green = rf_terminal_colour(out, RF_COLOUR_GREEN),
        .plain = rf_terminal_colour(out, RF_COLOUR_NONE),
    };
    if (tally->values) {
        put_files(&s);
        put_classes(&s);
    }
    if (tally->withheld.files)
        put_withheld(&s);
    put_totals(&s);
}
