/* Passages are joined into a script of texts: a paragraph, a record, or a value after its key. Each
 * text is read through one window or several that overlap, and equal windows are read once. */
#include "engine/second_look.h"

#include "engine/bounds.h"
#include "engine/bytes.h"
#include "engine/formats/sheet.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum {
    MARGIN_BYTES = 512, /* of a window, which its neighbour answers for */
    CUT_SEARCH_BYTES = 64,
};

/* Where a passage's own text stands in the script. */
struct placement {
    struct rf_range in_script;
    uint32_t in_sheet;
};

struct window {
    struct rf_range whole, core;
    size_t snippet;
};

struct script {
    const uint8_t *sheet_text;
    struct rf_buffer text, placements, windows, snippets;
};

static size_t size_of(struct rf_range range)
{
    return range.end - range.start;
}

/* Byte for byte, so that offsets hold. */
static void copy(struct script *script, struct rf_range range)
{
    size_t size = size_of(range);
    uint8_t *bytes = size ? rf_buffer_extend(&script->text, size) : NULL;
    if (!bytes)
        return;
    memcpy(bytes, script->sheet_text + range.start, size);
    for (size_t at = 0; at < size;) {
        utf8proc_int32_t code;
        utf8proc_ssize_t length = utf8proc_iterate(bytes + at, (ssize_t)(size - at), &code);
        if (length > 0 && code)
            at += (size_t)length;
        else
            bytes[at++] = '?';
    }
}

static void add_lead(struct script *script, struct rf_range lead, const char *separator)
{
    copy(script, lead);
    if (size_of(lead))
        rf_buffer_append_text(&script->text, separator);
}

static void add_own(struct script *script, struct rf_range own)
{
    struct placement placement = {{script->text.size, script->text.size + size_of(own)}, own.start};
    rf_buffer_append(&script->placements, &placement, sizeof placement);
    copy(script, own);
}

/* The start of a word, or else of a character, at or shortly before `latest`. */
static size_t find_cut(const uint8_t *text, size_t latest)
{
    for (size_t at = latest; at > latest - CUT_SEARCH_BYTES; at--)
        if (text[at - 1] <= ' ')
            return at;
    while (rf_is_continuation(text[latest]))
        latest--;
    return latest;
}

/* Over the script from `start` on. */
static void add_windows(struct script *script, size_t start)
{
    const uint8_t *text = script->text.bytes;
    size_t end = script->text.size;
    struct window window = {.whole.start = start, .core.start = start};
    while (end - window.whole.start > RF_SNIPPET_BYTES) {
        window.whole.end = find_cut(text, window.whole.start + RF_SNIPPET_BYTES);
        window.core.end = window.whole.end - MARGIN_BYTES;
        rf_buffer_append(&script->windows, &window, sizeof window);
        window.core.start = window.core.end;
        window.whole.start = find_cut(text, window.core.start - MARGIN_BYTES);
    }
    window.whole.end = window.core.end = end;
    rf_buffer_append(&script->windows, &window, sizeof window);
}

static bool write_script(struct script *script, const struct rf_passage *passages, size_t count)
{
    for (const struct rf_passage *at = passages, *end = at + count; at < end; at++) {
        size_t start = script->text.size;
        add_lead(script, at->before, "\n");
        add_lead(script, at->key, ": ");
        for (add_own(script, at->own); size_of(at->after); add_own(script, (++at)->own)) {
            rf_buffer_append(&script->text, "\n", 1);
            if (at + 1 == end || at[1].own.start != at->after.start) {
                copy(script, at->after);
                break;
            }
        }
        if (script->text.failed)
            return false;
        add_windows(script, start);
    }
    return !script->placements.failed && !script->windows.failed;
}

/* By size first, which also gives the model batches that need little padding. */
static int compare_windows(const void *left, const void *right, void *text)
{
    struct rf_range a = ((const struct window *)left)->whole;
    struct rf_range b = ((const struct window *)right)->whole;
    if (size_of(a) != size_of(b))
        return size_of(a) < size_of(b) ? -1 : 1;
    return memcmp((uint8_t *)text + a.start, (uint8_t *)text + b.start, size_of(a));
}

static bool list_snippets(struct script *script, struct window *windows, size_t count)
{
    qsort_r(windows, count, sizeof *windows, compare_windows, script->text.bytes);
    for (size_t i = 0; i < count; i++) {
        struct rf_snippet snippet = {.bytes = script->text.bytes + windows[i].whole.start,
                                     .size = size_of(windows[i].whole)};
        if (i == 0 || compare_windows(&windows[i - 1], &windows[i], script->text.bytes))
            rf_buffer_append(&script->snippets, &snippet, sizeof snippet);
        windows[i].snippet = script->snippets.size / sizeof snippet - 1;
    }
    return !script->snippets.failed;
}

/* Gives each passage its part of a span in the script, less the blanks at that part's ends. */
static void place(const struct script *script, struct rf_span span, struct rf_spans *found)
{
    const struct placement *placements = (const struct placement *)script->placements.bytes;
    const uint8_t *text = script->text.bytes;
    size_t count = script->placements.size / sizeof *placements, first = 0;
    for (size_t last = count; first < last;) {
        size_t middle = (first + last) / 2;
        if (placements[middle].in_script.end <= span.start)
            first = middle + 1;
        else
            last = middle;
    }
    for (size_t i = first; i < count && placements[i].in_script.start < span.end; i++) {
        struct rf_range own = placements[i].in_script;
        size_t start = rf_max(span.start, own.start), end = rf_min(span.end, own.end);
        while (start < end && text[start] <= ' ')
            start++;
        while (start < end && text[end - 1] <= ' ')
            end--;
        rf_spans_add(found, start - own.start + placements[i].in_sheet,
                     end - own.start + placements[i].in_sheet, span.kind);
    }
}

static void place_window(const struct script *script, const struct window *window,
                         const struct rf_spans *spans, struct rf_spans *found)
{
    found->failed |= spans->failed;
    for (size_t i = 0; i < spans->count; i++) {
        struct rf_span span = spans->items[i];
        span.start += window->whole.start;
        span.end += window->whole.start;
        if (span.start < window->core.end && span.end > window->core.start)
            place(script, span, found);
    }
}

static int read_script(struct script *script, const struct rf_second_look *look,
                       struct rf_spans *found)
{
    struct window *windows = (struct window *)script->windows.bytes;
    size_t window_count = script->windows.size / sizeof *windows;
    if (!windows || !list_snippets(script, windows, window_count))
        return -ENOMEM;
    struct rf_snippet *snippets = (struct rf_snippet *)script->snippets.bytes;
    size_t count = script->snippets.size / sizeof *snippets;
    int error = look->tag(look->context, snippets, count);
    for (size_t i = 0; !error && i < window_count; i++)
        place_window(script, &windows[i], &snippets[windows[i].snippet].found, found);
    for (size_t i = 0; i < count; i++)
        rf_spans_fini(&snippets[i].found);
    return error || !found->failed ? error : -ENOMEM;
}

int rf_second_look_take(const struct rf_second_look *look, const struct rf_sheet *sheet,
                        struct rf_spans *found)
{
    size_t count = rf_sheet_passage_count(sheet);
    if (!count)
        return 0;
    struct script script = {.sheet_text = sheet->text.bytes};
    int error = write_script(&script, rf_sheet_passages(sheet), count)
                    ? read_script(&script, look, found)
                    : -ENOMEM;
    rf_buffer_fini(&script.text);
    rf_buffer_fini(&script.placements);
    rf_buffer_fini(&script.windows);
    rf_buffer_fini(&script.snippets);
    return error;
}
