/* Prepares a passage for scanning: splits it into lines, folds them, and joins wrapped ones. */
#include "engine/rules/rules.h"

#include "engine/rules/code.h"
#include "engine/rules/fold.h"
#include "engine/rules/harmless.h"
#include "engine/rules/label_key.h"
#include "engine/rules/person.h"
#include "engine/rules/seam.h"
#include "engine/rules/token.h"
#include "engine/rules/value.h"

#include <string.h>

enum {
    WINDOW_BYTES = 4096, /* of text that needs folding */
    OVERLAP_BYTES = 512,
};

struct job {
    const char *text;
    struct rf_spans *found, *harmless;
    struct rf_label label; /* from the key, if the next text to scan starts its value */
    struct rf_range above, below;
    bool keyed;
    bool in_armour;
};

/* Scans text that is folded already. The spans count from `start`. */
static void scan_folded(struct job *job, const char *start, const char *end, bool wrapped)
{
    struct rf_scan scan = {
        .start = start,
        .end = end,
        .resume = start,
        .cue.from = start,
        .found = job->found,
        .harmless = job->harmless,
        .above = {job->text + job->above.start, job->text + job->above.end},
        .below = {job->text + job->below.start, job->text + job->below.end},
        .keyed = job->keyed,
        .wrapped = wrapped,
        .in_armour = job->in_armour && !wrapped,
    };
    if (job->label.field && !wrapped) {
        struct rf_label label = job->label;
        label.apart = true;
        label.value = rf_skip_blanks(start);
        for (label.limit = end; label.limit > label.value && rf_is(label.limit[-1], RF_BLANK);)
            label.limit--;
        rf_value_take(&scan, &label);
    }
    rf_scan_line(&scan);
    if (!wrapped)
        job->in_armour = scan.in_armour;
}

/* Turns the spans from `first` on into offsets in the source. */
static void place(struct rf_spans *spans, size_t first, size_t base, const uint32_t *origins)
{
    for (size_t i = first; i < spans->count; i++) {
        struct rf_span *span = &spans->items[i];
        span->start = base + (origins ? origins[span->start] : span->start);
        span->end = base + (origins ? origins[span->end] : span->end);
    }
}

/* Scans at most a window of text, folded. The spans count from `base`. */
static void scan_window(struct job *job, const char *start, size_t size, size_t base, bool wrapped)
{
    char folded[WINDOW_BYTES + 1];
    uint32_t origins[WINDOW_BYTES + 1];
    size_t found = job->found->count, harmless = job->harmless->count;
    scan_folded(job, folded, folded + rf_fold(start, size, folded, origins), wrapped);
    place(job->found, found, base, origins);
    place(job->harmless, harmless, base, origins);
}

static void scan_line(struct job *job, struct rf_range line)
{
    const char *text = job->text;
    size_t first = job->found->count, harmless = job->harmless->count;
    if (!rf_fold_needed(text + line.start, line.end - line.start)) {
        scan_folded(job, text + line.start, text + line.end, false);
        place(job->found, first, line.start, NULL);
        place(job->harmless, harmless, line.start, NULL);
        return;
    }
    size_t at = line.start;
    while (line.end - at > WINDOW_BYTES) {
        size_t end = at + WINDOW_BYTES, next = end - OVERLAP_BYTES;
        while (rf_is_continuation(text[end]) && end > at + WINDOW_BYTES - 3)
            end--;
        first = job->found->count;
        scan_window(job, text + at, end - at, at, false);
        /* A secret may be longer than any overlap, so one that the window cuts goes on to its end.
         */
        for (size_t i = first; i < job->found->count; i++) {
            struct rf_span *span = &job->found->items[i];
            if (span->end != end || span->kind != RF_CLASS_SECRET)
                continue;
            span->end = rf_skip(text + end, RF_UNQUOTED, line.end - end) - text;
            if (span->end - end > OVERLAP_BYTES)
                next = span->end;
        }
        at = next;
    }
    scan_window(job, text + at, line.end - at, at, false);
}

static bool holds(struct rf_range outer, struct rf_range inner)
{
    return inner.start >= outer.start && inner.end <= outer.end;
}

/* Scans the seam of two lines, and keeps what falls in `own`. False if neither line has a share. */
static bool scan_seam(struct job *job, struct rf_range upper, struct rf_range lower,
                      struct rf_range own)
{
    job->above = upper;
    struct rf_seam seam;
    if (!rf_seam_join(job->text, &upper, &lower, &seam))
        return false;
    struct rf_spans *found = job->found;
    size_t first = found->count, harmless = job->harmless->count;
    if (rf_fold_needed(seam.text, seam.size))
        scan_window(job, seam.text, seam.size, 0, true);
    else
        scan_folded(job, seam.text, seam.text + seam.size, true);
    job->harmless->count = harmless;
    size_t count = found->count;
    bool is_shared = false;
    for (size_t i = first; i < count; i++) {
        struct rf_span span = found->items[i];
        bool crosses = rf_seam_is_crossed(&seam, span);
        if (!rf_seam_is_needed(&seam, span))
            continue;
        is_shared = true;
        if (crosses && holds(own, upper))
            rf_spans_add(found, upper.start + span.start, upper.end, span.kind);
        if (holds(own, lower))
            rf_spans_add(found, lower.start + (crosses ? 0 : span.start - seam.lower_at),
                         lower.start + span.end - seam.lower_at, span.kind);
    }
    if (count > first)
        memmove(found->items + first, found->items + count,
                (found->count - count) * sizeof *found->items);
    found->count -= count - first;
    return is_shared;
}

static void spare_decorator(struct job *job, struct rf_range line, struct rf_range next)
{
    const char *end = line.end > line.start && next.end > next.start
                          ? rf_skip_decorator(job->text + line.start, job->text + next.start)
                          : NULL;
    if (end)
        rf_spans_add(job->harmless, line.start, end - job->text, RF_CLASS_NONE);
}

void rf_rules_scan_next(const uint8_t *text, const struct rf_passage *passage, uint32_t *bare_seam,
                        struct rf_spans *found, struct rf_spans *harmless)
{
    struct job job = {.text = (const char *)text, .found = found, .harmless = harmless};
    char key[RF_MAX_NAME_BYTES + 1];
    rf_lexicon_prepare();
    job.keyed = passage->key.end > passage->key.start;
    if (job.keyed) {
        job.label = rf_label_of_name(job.text + passage->key.start,
                                     passage->key.end - passage->key.start, key);
        job.label.of_person = passage->of_person;
        if (rf_is_harmless_under(key, job.text + passage->own.start, job.text + passage->own.end))
            rf_spans_add(harmless, passage->own.start, passage->own.end, RF_CLASS_NONE);
        if (rf_is_private_member(key, job.text + passage->own.start, job.text + passage->own.end))
            rf_spans_add(found, passage->own.start, passage->own.end, RF_CLASS_SECRET);
    }

    struct rf_range own = passage->own, above = passage->before;
    for (uint32_t at = own.start; at <= own.end; at = above.end + 1) {
        const char *line_end = memchr(text + at, '\n', own.end - at);
        struct rf_range line = {at, line_end ? (uint32_t)(line_end - job.text) : own.end};
        job.above = above;
        job.below = line_end ? (struct rf_range){line.end + 1, own.end} : passage->after;
        scan_line(&job, line);
        if (!at || at != *bare_seam)
            scan_seam(&job, above, line, own);
        if (at > own.start)
            spare_decorator(&job, above, line);
        above = line;
    }
    if (passage->after.end && !scan_seam(&job, above, passage->after, own))
        *bare_seam = passage->after.start;
    spare_decorator(&job, above, passage->after);
    if (passage->open_ended)
        rf_seam_hide_open_end(job.text, above, found);
}

void rf_rules_scan(const uint8_t *text, const struct rf_passage *passage, struct rf_spans *found,
                   struct rf_spans *harmless)
{
    uint32_t bare_seam = 0;
    rf_rules_scan_next(text, passage, &bare_seam, found, harmless);
}

enum rf_class rf_rules_key_class(const uint8_t *key, size_t size)
{
    char folded[RF_MAX_NAME_BYTES + 1];
    rf_lexicon_prepare();
    return rf_field_class(rf_label_of_name((const char *)key, size, folded).field);
}

enum rf_member rf_rules_member(const char *member)
{
    rf_lexicon_prepare();
    struct rf_term word = rf_term_at(member);
    if (word.field == RF_FIELD_NAME && !*word.end)
        return RF_MEMBER_NAME;
    return rf_is_personal_key(&word) ? RF_MEMBER_PERSONAL : RF_MEMBER_OTHER;
}

bool rf_rules_name_nobody(const uint8_t *text, struct rf_span guess)
{
    const char *start = (const char *)text + guess.start, *end = (const char *)text + guess.end;
    if (guess.kind != RF_CLASS_PERSON && guess.kind != RF_CLASS_USERNAME)
        return false;
    rf_lexicon_prepare();
    if (rf_is_listed(start, end, "nan nil")) /* Nan and Nil are names */
        return !rf_is(*start, RF_UPPER) || rf_is(end[-1], RF_UPPER);
    return rf_is_listed(
               start, end,
               "null none inf infinity undefined true false olá hola hallo bonjour merhaba") ||
           (rf_all(start, end, RF_HEX) && memmem(start, end - start, "fff", strlen("fff"))) ||
           (guess.kind == RF_CLASS_USERNAME && rf_all(start, end, RF_LOWER) && end - start > 4 &&
            rf_traits_of(start, end) & RF_TRAIT_COMMON);
}
