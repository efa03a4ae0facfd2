#include "tools/scan_page.h"

#include "engine/bounds.h"
#include "tools/html.h"
#include "tools/report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define CUT "<span class=\"cut\">&hellip;</span>"

enum {
    OPEN_PATHS = 20, /* a reason with more starts folded */
    OPEN_ROWS = 400, /* as does each file after so many */
};

extern const char rf_scan_style[];

struct page {
    const struct rf_tally *tally;
    struct rf_names *names;
    FILE *out;
    uint64_t rows;
    int error;
};

static void put_number(const struct page *page, uint64_t number)
{
    char digits[24];
    int size = snprintf(digits, sizeof digits, "%" PRIu64, number);
    for (int i = 0; i < size; i++)
        fprintf(page->out, i && (size - i) % 3 == 0 ? ",%c" : "%c", digits[i]);
}

static void put_amount(const struct page *page, uint64_t number, const char *noun)
{
    put_number(page, number);
    fprintf(page->out, " %s%s", noun, rf_report_plural(number));
}

static void put_string(const struct page *page, const char *text)
{
    rf_html_put_text((const uint8_t *)text, strlen(text), page->out);
}

static void put_class(const struct page *page, enum rf_class kind)
{
    fprintf(page->out, "<mark class=\"%s\">%s</mark>", rf_class_name(kind), rf_class_name(kind));
}

/* The name that takes `size` bytes from path[at]. */
static void put_name(struct page *page, const char *path, size_t at, size_t size)
{
    char name[NAME_MAX + 1], given[PATH_MAX], real[PATH_MAX];
    if (size > NAME_MAX || at >= PATH_MAX) {
        fputs(CUT, page->out);
        return;
    }
    snprintf(name, sizeof name, "%.*s", (int)size, path + at);
    snprintf(given, sizeof given, "%.*s", (int)(at > 1 ? at - 1 : 1), at ? path : ".");
    struct rf_name shown;
    int error = rf_names_show(page->names, realpath(given, real) ? real : given, name, &shown);
    if (error)
        page->error = error;
    else
        put_string(page, shown.text);
}

static void put_path(struct page *page, const char *path)
{
    fputs("<code>", page->out);
    for (size_t at = 0; path[at];) {
        size_t size = strcspn(path + at, "/");
        if (!size || strspn(path + at, ".") == size) {
            putc(path[at++], page->out);
            continue;
        }
        put_name(page, path, at, size);
        at += size;
    }
    fputs("</code>", page->out);
}

static void put_tile(const struct page *page, const char *label, uint64_t number, bool warns)
{
    fprintf(page->out, "<div%s><dt>%s</dt><dd>", warns && number ? " class=\"warn\"" : "", label);
    put_number(page, number);
    fputs("</dd></div>\n", page->out);
}

static void put_head(struct page *page, const struct rf_options *options)
{
    const struct rf_tally *tally = page->tally;
    fprintf(page->out,
            RF_SCAN_PAGE_START
            "<meta charset=\"utf-8\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
            "style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<title>redactfs scan</title>\n<style>\n%s</style>\n"
            "<body>\n<h1>What redactfs would hide</h1>\n<p>In ",
            rf_scan_style);
    size_t named = rf_min(options->operand_count, 3);
    for (size_t i = 0; i < named; i++) {
        fputs(i ? ", " : "", page->out);
        put_path(page, options->operands[i]);
    }
    if (named < options->operand_count) {
        fputs(" and ", page->out);
        put_amount(page, options->operand_count - named, "more path");
    }
    fputs("</p>\n<dl>\n", page->out);
    put_tile(page, "Files scanned", tally->files, false);
    put_tile(page, "Files with values", tally->files_with_values, false);
    put_tile(page, "Values hidden", tally->values, false);
    put_tile(page, "Files withheld", tally->withheld.files, true);
    if (tally->unread.files)
        put_tile(page, "Files not read", tally->unread.files, true);
    if (tally->passed)
        put_tile(page, "Passed unredacted", tally->passed, true);
    fputs("</dl>\n<p>This page has none of the hidden values. But detection is statistical, and "
          "the lines below may show one that was missed: read them before you share the files or "
          "the page.</p>\n",
          page->out);
}

static void put_count_cell(const struct page *page, uint64_t number)
{
    fputs("<td class=\"count\">", page->out);
    put_number(page, number);
    fputs("</td>", page->out);
}

static void put_classes(struct page *page)
{
    const struct rf_tally *tally = page->tally;
    fputs("<h2>By class</h2>\n<table>\n<tr><th>Class</th><th class=\"count\">Values</th>"
          "<th class=\"wide\"></th><th class=\"count\">Files</th><th>First at</th></tr>\n",
          page->out);
    enum rf_class order[RF_CLASS_COUNT];
    for (size_t i = 0, count = rf_tally_order(tally, NULL, order); i < count; i++) {
        const struct rf_tally_class *total = &tally->classes[order[i]];
        fputs("<tr><td>", page->out);
        put_class(page, order[i]);
        fputs("</td>", page->out);
        put_count_cell(page, total->values);
        fprintf(page->out,
                "<td class=\"wide\"><div class=\"bar %s\" style=\"width:%" PRIu64
                "%%\"></div></td>",
                rf_class_name(order[i]), 100 * total->values / tally->classes[order[0]].values);
        put_count_cell(page, total->files);
        fputs("<td>", page->out);
        put_path(page, total->first_path);
        fprintf(page->out, "<code class=\"cut\">:%" PRIu64 "</code></td></tr>\n",
                total->first_line);
    }
    fputs("</table>\n", page->out);
}

static void start_section(const struct page *page, bool open, uint64_t amount, const char *noun)
{
    fprintf(page->out, "<details%s><summary><span>", open ? " open" : "");
    put_amount(page, amount, noun);
    fputs("</span>", page->out);
}

static void put_rest(const struct page *page, uint64_t amount, const char *noun)
{
    if (!amount)
        return;
    fputs("<p>Counted, but not listed here: ", page->out);
    put_amount(page, amount, noun);
    fputs(". <code>scan --lines</code> lists all.</p>\n", page->out);
}

static void put_group(struct page *page, const char *heading, const struct rf_tally_group *group)
{
    if (group->files)
        fputs(heading, page->out);
    for (const struct rf_tally_reason *why = group->reasons; why; why = why->next) {
        size_t listed = rf_min(why->files, RF_TALLY_FILES);
        start_section(page, listed <= OPEN_PATHS, why->files, "file");
        put_string(page, why->text);
        fputs("</summary><ul>\n", page->out);
        for (size_t i = 0; i < listed; i++) {
            fputs("<li>", page->out);
            put_path(page, why->paths[i]);
            fputs("</li>\n", page->out);
        }
        fputs("</ul>", page->out);
        put_rest(page, why->files - listed, "more file");
        fputs("</details>\n", page->out);
    }
}

/* Returns how many values it has. */
static uint64_t put_excerpt(const struct page *page, const struct rf_excerpt *excerpt)
{
    const uint8_t *bytes = excerpt->bytes, *classes = bytes + excerpt->size;
    size_t done = strlen(BYTE_ORDER_MARK), values = 0;
    if (excerpt->line > 1 || excerpt->size < done || memcmp(bytes, BYTE_ORDER_MARK, done) != 0)
        done = 0;
    fprintf(page->out, "<tr><td>%" PRIu64 "</td><td>%s<code>", excerpt->line,
            excerpt->cut_before ? CUT : "");
    for (size_t at = done; at < excerpt->size; at++) {
        if (!classes[at])
            continue;
        rf_html_put_text(bytes + done, at - done, page->out);
        put_class(page, classes[at]);
        done = at + 1;
        values++;
    }
    rf_html_put_text(bytes + done, excerpt->size - done, page->out);
    fprintf(page->out, "</code>%s</td></tr>\n", excerpt->cut_after ? CUT : "");
    return values;
}

static void put_file(struct page *page, const struct rf_tally_file *file)
{
    start_section(page, page->rows < OPEN_ROWS, file->values, "value");
    put_path(page, file->path);
    if (file->codec)
        fprintf(page->out, " <small>%s</small>", file->codec->name);
    fputs("<small class=\"classes\">", page->out);
    enum rf_class order[RF_CLASS_COUNT];
    for (size_t i = 0, count = rf_tally_order(page->tally, file, order); i < count; i++) {
        fputs("<span>", page->out);
        put_class(page, order[i]);
        putc(' ', page->out);
        put_number(page, file->classes[order[i]].values);
        fputs("</span> ", page->out);
    }
    fputs("</small></summary><table>\n", page->out);
    uint64_t shown = 0;
    for (const struct rf_excerpt *excerpt = file->excerpts; excerpt; excerpt = excerpt->next) {
        shown += put_excerpt(page, excerpt);
        page->rows++;
    }
    fputs("</table>", page->out);
    put_rest(page, file->values - shown, "more value");
    fputs("</details>\n", page->out);
}

static void put_files(struct page *page)
{
    const struct rf_tally *tally = page->tally;
    fputs("<h2>By file</h2>\n<p>", page->out);
    if (tally->listed_count < tally->files_with_values) {
        fputs("These are the ", page->out);
        put_amount(page, tally->listed_count, "file");
        fputs(" with most values.", page->out);
    } else {
        fputs("The files with most values come first.", page->out);
    }
    if (tally->excerpt_quota < RF_TALLY_EXCERPTS) {
        fputs(" To keep the page small, each shows the first ", page->out);
        put_amount(page, tally->excerpt_quota, "line");
        fputs(" of each class.", page->out);
    }
    fputs("</p>\n", page->out);
    for (size_t i = 0; i < tally->listed_count; i++)
        put_file(page, tally->listed[i]);
    put_rest(page, tally->files_with_values - tally->listed_count, "more file");
}

int rf_scan_page_write(const struct rf_tally *tally, const struct rf_options *options,
                       struct rf_names *names, FILE *out)
{
    struct page page = {.tally = tally, .names = names, .out = out};
    put_head(&page, options);
    if (tally->values)
        put_classes(&page);
    put_group(&page, "<h2>Withheld</h2>\n<p>A view shows one line in place of each of these.</p>\n",
              &tally->withheld);
    put_group(&page, "<h2>Not read</h2>\n<p>Nothing is known of what these hold.</p>\n",
              &tally->unread);
    if (tally->values)
        put_files(&page);
    fputs("</body>\n</html>\n", out);
    return page.error;
}
