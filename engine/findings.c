#include "engine/findings.h"

#include "engine/formats/escape.h"
#include "engine/merge.h"
#include "engine/policy/layout.h"
#include "engine/pseudonym.h"
#include "engine/rules/rules.h"

#include <errno.h>

enum {
    MOST_ESCAPINGS = 4,
    /* Where a rule finds one of these, it knows both of its ends. */
    EXACT_CLASSES = 1 << RF_CLASS_EMAIL | 1 << RF_CLASS_PHONE | 1 << RF_CLASS_CARD |
                    1 << RF_CLASS_ACCOUNT_NUM | 1 << RF_CLASS_GOV_ID | 1 << RF_CLASS_IP_ADDRESS,
};

int rf_findings_init(struct rf_findings *findings, const struct rf_policy *policy,
                     const struct rf_hash *pseudonym_key)
{
    findings->policy = policy;
    int error = policy ? rf_matcher_create(&findings->matcher) : 0;
    if (!error && pseudonym_key)
        error = rf_pseudonyms_create(pseudonym_key, &findings->pseudonyms);
    return error;
}

void rf_findings_fini(struct rf_findings *findings)
{
    rf_matcher_destroy(findings->matcher);
    rf_pseudonyms_destroy(findings->pseudonyms);
    rf_spans_fini(&findings->found);
    rf_spans_fini(&findings->harmless);
    rf_spans_fini(&findings->guessed);
    rf_spans_fini(&findings->allowed);
    rf_spans_fini(&findings->kept);
    rf_buffer_fini(&findings->alone);
    rf_layers_fini(&findings->layers);
}

/* Runs the rules on a range with nothing around it. */
static void scan_alone(struct rf_findings *f, const uint8_t *text, size_t start, size_t end)
{
    size_t first = f->found.count, harmless = f->harmless.count;
    rf_buffer_clear(&f->alone);
    rf_buffer_append(&f->alone, "", 1); /* where the empty ranges point */
    rf_buffer_append(&f->alone, text + start, end - start);
    rf_buffer_append(&f->alone, "\n", 1);
    f->found.failed |= f->alone.failed;
    if (!f->alone.failed)
        rf_rules_scan(f->alone.bytes, &(struct rf_passage){.own = {1, 1 + end - start}}, &f->found,
                      &f->harmless);
    f->harmless.count = harmless;
    for (size_t i = first; i < f->found.count; i++) {
        f->found.items[i].start += start - 1;
        f->found.items[i].end += start - 1;
    }
}

static void scan_parts(struct rf_findings *f, const uint8_t *text, struct rf_span span,
                       const char *separators)
{
    for (size_t start = span.start, end; start < span.end; start = end + 1) {
        for (end = start; end < span.end && !rf_is_one_of(text[end], separators);)
            end++;
        if (end > start)
            scan_alone(f, text, start, end);
    }
}

/* The rules pass over what they have found. What is kept may hold something that is not, as a
 * "user=" may hold an e-mail address, so they read it again without what announced it. */
static void look_into_kept(struct rf_findings *f, const uint8_t *text, uint32_t kept)
{
    rf_spans_clear(&f->kept);
    rf_merge_remove_classes(&f->found, kept, &f->kept);
    f->found.failed |= f->kept.failed;
    for (size_t i = 0; i < f->kept.count; i++) {
        struct rf_span span = f->kept.items[i];
        if (span.kind == RF_CLASS_URL) { /* as a whole, it would be a link again */
            scan_parts(f, text, span, "?&#");
            scan_parts(f, text, span, "?&#/");
        } else {
            scan_alone(f, text, span.start, span.end);
        }
    }
    rf_merge_remove_classes(&f->found, kept, NULL);
}

static void ask_rules(struct rf_findings *f, const uint8_t *text, const struct rf_entry *entry)
{
    if (entry->known_kind) {
        rf_spans_add(&f->found, entry->passage.own.start, entry->passage.own.end,
                     entry->known_kind);
        return;
    }
    rf_rules_scan_next(text, &entry->passage, &f->bare_seam, &f->found, &f->harmless);
    if (rf_policy_kept(f->policy))
        look_into_kept(f, text, rf_policy_kept(f->policy));
    if (entry->audience == RF_AUDIENCE_SECRET_RULES)
        rf_merge_remove_classes(&f->found, ~(1U << RF_CLASS_SECRET), NULL);
}

/* Only a finding that is allowed as a whole is dropped: "Ann" must not open up "ann@example.org".
 * What the rules may not hide, the model may not hide under another class. */
static void ask_policy(struct rf_findings *f, const uint8_t *text, const struct rf_passage *passage,
                       bool model_spoke)
{
    rf_phrases_find(&f->policy->denied, text, passage, &f->found);
    rf_patterns_find(&f->policy->patterns, f->matcher, text, passage->own, &f->found);
    if (!f->found.count && !model_spoke)
        return;
    struct rf_passage written = *passage;
    written.open_ended = false; /* half a phrase allows nothing */
    rf_phrases_find(&f->policy->allowed, text, &written, &f->allowed);
    rf_merge_overlaps(&f->allowed);
    rf_merge_bridge_blanks(&f->allowed, text);
    rf_merge_remove_covered(&f->found, &f->allowed, &f->harmless);
}

static void add_guesses(struct rf_findings *f, const uint8_t *text,
                        const struct rf_spans *model_spans)
{
    /* A guess that runs on past a value, or over several, must not change their tokens. */
    for (size_t i = 0; f->pseudonyms && i < f->found.count; i++)
        if (EXACT_CLASSES & 1 << f->found.items[i].kind)
            rf_spans_push(&f->harmless, f->found.items[i]);
    rf_merge_overlaps(&f->harmless);
    rf_merge_subtract(model_spans, &f->harmless, text, &f->guessed);
    rf_merge_remove_covered(&f->guessed, &f->allowed, NULL);
    for (size_t i = 0; i < f->guessed.count; i++) {
        f->guessed.items[i].is_guess = true;
        if (!rf_rules_name_nobody(text, f->guessed.items[i]))
            rf_spans_push(&f->found, f->guessed.items[i]);
    }
}

static int name_value(struct rf_findings *f, struct rf_view value, size_t escapings,
                      struct rf_span *span)
{
    if (!escapings)
        return rf_pseudonyms_make(f->pseudonyms, span->kind, value.bytes, value.size, &span->token);
    struct rf_layer *decoded = rf_layers_push(&f->layers, value.size);
    if (!decoded)
        return -ENOMEM;
    int error = rf_escape_any(value, decoded)
                    ? name_value(f, rf_layer_view(decoded), escapings - 1, span)
                    : name_value(f, value, 0, span);
    rf_layers_pop(&f->layers);
    return error;
}

static int name_span(struct rf_findings *f, const uint8_t *text, const struct rf_entry *entry,
                     struct rf_span *span)
{
    struct rf_range range = entry->form == RF_FORM_PLAIN ? (struct rf_range){span->start, span->end}
                                                         : entry->passage.own;
    struct rf_view value = {.bytes = text + range.start, .size = range.end - range.start};
    bool is_as_written = entry->audience == RF_AUDIENCE_SECRET_RULES;
    return name_value(f, value, is_as_written ? MOST_ESCAPINGS : 0, span);
}

static int judge_entry(struct rf_findings *f, const struct rf_sheet *sheet,
                       const struct rf_entry *entry, const struct rf_spans *model_spans,
                       struct rf_spans *out)
{
    const uint8_t *text = sheet->text.bytes;
    rf_spans_clear(&f->found);
    rf_spans_clear(&f->harmless);
    rf_spans_clear(&f->guessed);
    rf_spans_clear(&f->allowed);
    ask_rules(f, text, entry);
    if (f->policy)
        ask_policy(f, text, &entry->passage, model_spans->count);
    if (model_spans->count)
        add_guesses(f, text, model_spans);
    rf_merge_overlaps(&f->found);

    bool failed = f->found.failed || f->harmless.failed || f->guessed.failed || f->allowed.failed;
    int error = failed ? -ENOMEM : 0;
    for (size_t i = 0; !error && i < f->found.count; i++) {
        if (f->pseudonyms)
            error = name_span(f, text, entry, &f->found.items[i]);
        rf_sheet_locate(sheet, entry, f->found.items[i], out);
    }
    return error;
}

int rf_findings_gather(struct rf_findings *findings, const struct rf_sheet *sheet,
                       const struct rf_spans *model_spans, struct rf_spans *out)
{
    int error = 0;
    findings->bare_seam = 0;
    for (size_t i = 0, next = 0; !error && i < rf_sheet_entry_count(sheet); i++) {
        const struct rf_entry *entry = &rf_sheet_entries(sheet)[i];
        struct rf_spans share = {0};
        for (; next < model_spans->count && model_spans->items[next].end <= entry->passage.own.end;
             next++)
            if (!share.count++)
                share.items = &model_spans->items[next];
        error = judge_entry(findings, sheet, entry, &share, out);
    }
    for (size_t i = 0; i < sheet->binary.count; i++)
        rf_spans_push(out, sheet->binary.items[i]);
    return error ? error : out->failed ? -ENOMEM : 0;
}
