/* Prepares a passage for scanning: splits it into lines, folds them, and joins wrapped ones. */
#include "engine/rules/rules.h"

#include "engine/rules/code.h"
#include "engine/rules/fold.h"
#include "engine/rules/harmless.h"
#include "engine/rules/secret.h"
#include "engine/rules/shapes.h"
#include "engine/rules/value.h"

#include <string.h>

enum {
    WINDOW_BYTES = 4096, /* of text that needs folding */
    OVERLAP_BYTES = 512,
    SEAM_BYTES = 96, /* of each line */
    MAX_KEY_BYTES = 128,
    MAX_CAPTION_BYTES = 24,
};

struct job {
    const char *text;
    struct rf_spans *found, *harmless;
    struct rf_label label; /* from the key, if the next text to scan starts its value */
    struct rf_range above;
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
        while (((uint8_t)text[end] & 0xc0) == 0x80 && end > at + WINDOW_BYTES - 3)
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

/* Whether the break between two lines may have cut a value in two, and not replaced a space. */
static bool cuts_value(const char *upper, const char *upper_end, const char *lower)
{
    const char *last = upper_end,
               *first_end = rf_skip(lower, RF_DOTTED | RF_BASE64_SIGN, SEAM_BYTES);
    while (last > upper && rf_is(last[-1], RF_UNQUOTED))
        last--;
    const char *sign = memchr(last, '@', upper_end - last);
    if (sign) /* an address without its domain's last part */
        return sign > last && rf_all(sign + 1, upper_end, RF_DOTTED | RF_FOREIGN) &&
               !rf_count(sign, upper_end - 1, RF_DOT);
    if (*lower == '@') { /* a domain, and no decorator */
        const char *end = rf_skip(lower + 1, RF_DOTTED, SEAM_BYTES),
                   *top = memrchr(lower, '.', end - 1 - lower);
        return rf_is(upper_end[-1], RF_ALNUM) && top && *end != '(' &&
               (end - top <= 5 || rf_after(top, ".example"));
    }
    if (rf_is(*lower, RF_DIGIT) &&
        (upper_end[-1] == '-' || (upper_end[-1] == '.' && rf_count(last, upper_end, RF_DOT) > 1)))
        return true;
    if (*first_end == '@')
        return rf_is(upper_end[-1], RF_DASH | RF_UNDERSCORE) && rf_is(*last, RF_LETTER);
    return upper_end - last >= 12 && rf_looks_random(last, upper_end) &&
           rf_looks_random(lower, first_end) && rf_count(lower, first_end, RF_DIGIT) &&
           !rf_is(*first_end, RF_VISIBLE);
}

/* Past the indent, and the signs that mark a quotation or a comment. */
static const char *skip_margin(const char *at)
{
    while (rf_is(*at, RF_BLANK) || *at == '>')
        at++;
    const char *end = rf_skip(at, RF_SYMBOL, 4);
    return rf_is(*end, RF_BLANK) && !rf_is_one_of(*at, "-+,=") ? rf_skip_blanks(end) : at;
}

/* The end of one line and the start of the next, as one text. */
struct seam {
    char text[2 * SEAM_BYTES + 2];
    size_t upper_size, lower_at, size;
    bool is_continued; /* by a backslash */
};

/* Whether a span that lies wholly in the lower line owes its meaning to the upper one. */
static bool is_announced(const struct seam *seam, struct rf_span span)
{
    const char *upper_end = seam->text + seam->upper_size, *lower = seam->text + seam->lower_at;
    const char *start = seam->text + span.start, *end = seam->text + span.end, *word = upper_end;
    if (start >= lower && seam->is_continued)
        return true;
    if (start < lower || start - lower > SEAM_BYTES / 4)
        return false;
    if (span.kind >= RF_CLASS_PHONE && span.kind <= RF_CLASS_DATE_OF_BIRTH)
        return true;
    /* Any word will do for a name or a password, so more must speak for it. */
    if (rf_is_one_of(upper_end[-1], ":=") || *upper_end == ':')
        return rf_all(end, seam->text + seam->size, RF_SYMBOL | RF_QUOTE | RF_BLANK) &&
               start[-1] != '@' && *end != '(';
    while (word > seam->text && rf_is(word[-1], RF_LETTER))
        word--;
    return (rf_traits_of(word, upper_end) | rf_term_at(lower).traits) & RF_TRAIT_COPULA ||
           (span.kind == RF_CLASS_SECRET && rf_looks_random(start, end) &&
            rf_count(start, end, RF_DIGIT));
}

static bool holds(struct rf_range outer, struct rf_range inner)
{
    return inner.start >= outer.start && inner.end <= outer.end;
}

/* `folded` must outlive the label. */
static struct rf_label label_of(const char *key, size_t size, char folded[MAX_KEY_BYTES + 1])
{
    size_t skipped = size > MAX_KEY_BYTES ? size - MAX_KEY_BYTES : 0;
    return rf_label_of_key(folded, folded + rf_fold(key + skipped, size - skipped, folded, NULL));
}

/* The field that a line names if it is a form's caption and nothing else: "Last name". */
static enum rf_field caption_field(const char *text, struct rf_range line)
{
    char folded[MAX_KEY_BYTES + 1];
    const char *start = text + line.start, *end = text + line.end;
    if (end - start > MAX_CAPTION_BYTES || !rf_is(*start, RF_UPPER | RF_FOREIGN) ||
        !rf_all(start, end, RF_LETTER | RF_FOREIGN | RF_BLANK | RF_DASH))
        return RF_FIELD_NONE;
    struct rf_label label = label_of(start, end - start, folded);
    return label.weak || label.qualified ? RF_FIELD_NONE : label.field;
}

/* A web form that is copied as text has its captions and values on alternate lines. */
static bool captions_word(const char *text, struct rf_range upper, struct rf_range lower)
{
    enum rf_field field = caption_field(text, upper);
    return (field == RF_FIELD_PASSWORD || field == RF_FIELD_TOKEN || field == RF_FIELD_PERSON ||
            field == RF_FIELD_LOGIN) &&
           !caption_field(text, lower) &&
           (field == RF_FIELD_PERSON || !memchr(text + lower.start, ' ', lower.end - lower.start));
}

/* Scans the seam of two lines, and keeps what falls in `own`. False if neither line has a share. */
static bool scan_seam(struct job *job, struct rf_range upper, struct rf_range lower,
                      struct rf_range own)
{
    const char *text = job->text;
    job->above = upper;
    while (upper.end > upper.start && rf_is(text[upper.end - 1], RF_BLANK))
        upper.end--;
    bool is_continued = upper.end - upper.start > 2 && rf_after(text + upper.end - 2, " \\");
    upper.end -= is_continued ? 2 : 0;
    if (upper.start == upper.end || lower.start == lower.end)
        return false;
    lower.start = skip_margin(text + lower.start) - text;
    if (lower.start >= lower.end)
        return false;
    if (upper.end - upper.start > SEAM_BYTES)
        upper.start = upper.end - SEAM_BYTES;
    if (lower.end - lower.start > SEAM_BYTES)
        lower.end = lower.start + SEAM_BYTES;

    struct seam seam = {.upper_size = upper.end - upper.start, .is_continued = is_continued};
    seam.lower_at =
        seam.upper_size + !cuts_value(text + upper.start, text + upper.end, text + lower.start);
    seam.size = seam.lower_at + lower.end - lower.start;
    memcpy(seam.text, text + upper.start, seam.upper_size);
    seam.text[seam.upper_size] = captions_word(text, upper, lower) ? ':' : ' ';
    memcpy(seam.text + seam.lower_at, text + lower.start, lower.end - lower.start);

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
        bool crosses = span.start < seam.upper_size && span.end > seam.lower_at;
        /* A name has no end of its own, so it would swallow the next line's first word. */
        if (crosses ? span.kind == RF_CLASS_PERSON : !is_announced(&seam, span))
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

/* Hides an ending that the next line could complete: groups of digits, or half an e-mail address.
 */
static void hide_open_end(struct job *job, struct rf_range line)
{
    const char *start = job->text + line.start, *end = job->text + line.end;
    while (end > start && rf_is(end[-1], RF_BLANK))
        end--;
    const char *at = end;
    while (at > start && end - at < SEAM_BYTES && rf_is(at[-1], RF_UNQUOTED))
        at--;
    const char *sign = memchr(at, '@', end - at);
    if (sign && sign > at && !rf_count(sign, end - 1, RF_DOT)) {
        rf_spans_add(job->found, at - job->text, end - job->text, RF_CLASS_EMAIL);
        return;
    }
    for (at = end; at > start && end - at < SEAM_BYTES &&
                   (rf_is(at[-1], RF_DIGIT) || rf_is_one_of(at[-1], " -()+"));)
        at--;
    if (at > start && rf_is(*at, RF_DIGIT | RF_DASH))
        at = rf_skip(at, RF_VISIBLE, end - at);
    at = rf_skip(at, RF_BLANK, end - at);
    size_t digits = rf_count(at, end, RF_DIGIT);
    bool is_dialled =
        rf_is_one_of(*at, "+(") && digits >= 3 && (*at == '+' || memchr(at, ')', end - at));
    if (is_dialled ||
        (digits >= 6 && digits < 16 && rf_count(at, end, RF_BLANK | RF_DASH) && !rf_shape_time(at)))
        rf_spans_add(job->found, at - job->text, end - job->text,
                     is_dialled || digits < 8 ? RF_CLASS_PHONE : RF_CLASS_CARD);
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
    char key[MAX_KEY_BYTES + 1];
    rf_lexicon_prepare();
    job.keyed = passage->key.end > passage->key.start;
    if (job.keyed) {
        job.label =
            label_of(job.text + passage->key.start, passage->key.end - passage->key.start, key);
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
        hide_open_end(&job, above);
}

void rf_rules_scan(const uint8_t *text, const struct rf_passage *passage, struct rf_spans *found,
                   struct rf_spans *harmless)
{
    uint32_t bare_seam = 0;
    rf_rules_scan_next(text, passage, &bare_seam, found, harmless);
}

enum rf_class rf_rules_key_class(const uint8_t *key, size_t size)
{
    char folded[MAX_KEY_BYTES + 1];
    rf_lexicon_prepare();
    return rf_field_class(label_of((const char *)key, size, folded).field);
}
