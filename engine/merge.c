#include "engine/merge.h"

#include "engine/bounds.h"
#include "engine/bytes.h"

#include <stdlib.h>

/* A total order, so that the result does not depend on how qsort treats ties. */
static int compare_spans(const void *left, const void *right)
{
    const struct rf_span *a = left, *b = right;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    if (a->end != b->end)
        return a->end > b->end ? -1 : 1;
    if (a->kind != b->kind)
        return a->kind - b->kind;
    return a->token != b->token ? (a->token < b->token ? -1 : 1) : a->form - b->form;
}

static bool is_sorted(const struct rf_spans *spans)
{
    for (size_t i = 1; i < spans->count; i++)
        if (compare_spans(&spans->items[i - 1], &spans->items[i]) > 0)
            return false;
    return true;
}

static void absorb(struct rf_span *into, const struct rf_span *span)
{
    if (span->end > into->end)
        into->end = span->end;
    if (span->form != into->form)
        into->form = RF_FORM_PLAIN;
    if (span->serial > into->serial)
        into->serial = span->serial;
}

static uint64_t claim_on_class(const struct rf_span *span)
{
    uint64_t rank = 2 * !span->is_guess + (span->kind == RF_CLASS_SECRET);
    return rank << 32 | (span->end - span->start);
}

void rf_merge_overlaps(struct rf_spans *spans)
{
    if (!is_sorted(spans))
        qsort(spans->items, spans->count, sizeof *spans->items, compare_spans);
    size_t kept = 0;
    for (size_t i = 0; i < spans->count;) {
        struct rf_span joined = spans->items[i++];
        uint64_t best = claim_on_class(&joined);
        for (; i < spans->count && spans->items[i].start < joined.end; i++) {
            const struct rf_span *span = &spans->items[i];
            if (claim_on_class(span) > best) {
                best = claim_on_class(span);
                joined.kind = span->kind;
                joined.is_guess = span->is_guess;
                joined.token = span->token;
            }
            absorb(&joined, span);
        }
        spans->items[kept++] = joined;
    }
    spans->count = kept;
}

void rf_merge_clip(struct rf_spans *spans, size_t start, size_t end)
{
    size_t kept = 0;
    for (size_t i = 0; i < spans->count; i++) {
        struct rf_span span = spans->items[i];
        if (span.end <= start || span.start >= end)
            continue;
        span.start = span.start > start ? span.start - start : 0;
        span.end = rf_min(span.end, end) - start;
        spans->items[kept++] = span;
    }
    spans->count = kept;
}

static void add_remnant(struct rf_span span, uint32_t start, uint32_t end, const uint8_t *text,
                        struct rf_spans *out)
{
    while (start < end && text[start] == ' ')
        start++;
    while (start < end && text[end - 1] == ' ')
        end--;
    span.start = start;
    span.end = end;
    if (start < end && rf_has_word(text + start, end - start))
        rf_spans_push(out, span);
}

void rf_merge_subtract(const struct rf_spans *spans, const struct rf_spans *harmless,
                       const uint8_t *text, struct rf_spans *out)
{
    size_t first = 0;
    for (size_t i = 0; i < spans->count; i++) {
        struct rf_span span = spans->items[i];
        while (first < harmless->count && harmless->items[first].end <= span.start)
            first++;
        uint32_t from = span.start;
        for (size_t h = first; h < harmless->count && harmless->items[h].start < span.end; h++) {
            add_remnant(span, from, harmless->items[h].start, text, out);
            from = harmless->items[h].end;
        }
        if (from == span.start)
            rf_spans_push(out, span);
        else
            add_remnant(span, from, span.end, text, out);
    }
}

void rf_merge_remove_classes(struct rf_spans *spans, uint32_t classes, struct rf_spans *removed)
{
    size_t kept = 0;
    for (size_t i = 0; i < spans->count; i++) {
        if (!(classes & 1U << spans->items[i].kind))
            spans->items[kept++] = spans->items[i];
        else if (removed)
            rf_spans_push(removed, spans->items[i]);
    }
    spans->count = kept;
}

void rf_merge_bridge_blanks(struct rf_spans *spans, const uint8_t *text)
{
    size_t kept = 0;
    for (size_t i = 0; i < spans->count; i++) {
        struct rf_span span = spans->items[i];
        size_t gap = kept ? spans->items[kept - 1].end : 0;
        while (kept && gap < span.start && rf_is_blank(text[gap]))
            gap++;
        if (kept && gap == span.start)
            spans->items[kept - 1].end = span.end;
        else
            spans->items[kept++] = span;
    }
    spans->count = kept;
}

static int compare_to_start(const void *start, const void *item)
{
    const struct rf_span *span = item;
    return *(const uint32_t *)start < span->start ? -1 : *(const uint32_t *)start >= span->end;
}

void rf_merge_remove_covered(struct rf_spans *spans, const struct rf_spans *cover,
                             struct rf_spans *removed)
{
    if (!cover->count)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < spans->count; i++) {
        struct rf_span span = spans->items[i];
        const struct rf_span *over =
            bsearch(&span.start, cover->items, cover->count, sizeof *over, compare_to_start);
        if (!over || over->end < span.end)
            spans->items[kept++] = span;
        else if (removed)
            rf_spans_push(removed, span);
    }
    spans->count = kept;
}
