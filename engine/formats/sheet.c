#include "engine/formats/sheet.h"

#include "engine/bounds.h"
#include "engine/formats/siblings.h"

enum {
    SERIAL_BYTES = 5 /* the room that a mask needs to keep a key distinct */
};

static struct rf_entry *entries(const struct rf_sheet *sheet)
{
    return (struct rf_entry *)sheet->entries.bytes;
}

const struct rf_entry *rf_sheet_entries(const struct rf_sheet *sheet)
{
    return entries(sheet);
}

size_t rf_sheet_entry_count(const struct rf_sheet *sheet)
{
    return sheet->entries.size / sizeof(struct rf_entry);
}

static struct rf_range store(struct rf_sheet *sheet, struct rf_view text, uint8_t terminator)
{
    size_t start = sheet->text.size;
    uint8_t *stored = rf_buffer_extend(&sheet->text, text.size + 1);
    if (!stored)
        return (struct rf_range){0, 0};
    if (text.size)
        memcpy(stored, text.bytes, text.size);
    stored[text.size] = terminator;
    return (struct rf_range){start, start + text.size};
}

void rf_sheet_begin(struct rf_sheet *sheet, struct rf_view source, uint32_t kept)
{
    sheet->source = source;
    sheet->kept = kept;
    rf_buffer_clear(&sheet->text);
    rf_buffer_clear(&sheet->origins);
    rf_buffer_clear(&sheet->entries);
    rf_buffer_clear(&sheet->passages);
    rf_spans_clear(&sheet->binary);
    rf_sheet_break(sheet);
    store(sheet, (struct rf_view){0}, 0); /* where the empty ranges point */
}

static void link_prose(struct rf_sheet *sheet, struct rf_entry *entry)
{
    if (sheet->prose.above) {
        struct rf_entry *above = &entries(sheet)[sheet->prose.above - 1];
        above->passage.after = entry->passage.own;
        entry->passage.before = above->passage.own;
    }
    sheet->prose.above = 0;
    sheet->prose.here = rf_sheet_entry_count(sheet);
}

static void add_entry(struct rf_sheet *sheet, struct rf_view text, const struct rf_role *role,
                      enum rf_class known_kind)
{
    struct rf_entry *entry = text.size ? rf_buffer_extend(&sheet->entries, sizeof *entry) : NULL;
    if (!entry)
        return;
    struct rf_origin source = rf_view_origin(text, 0, text.size);
    *entry = (struct rf_entry){.source = {source.start, source.end},
                               .first_origin = sheet->origins.size / sizeof source,
                               .serial = role->serial,
                               .line = sheet->line,
                               .audience = known_kind ? RF_AUDIENCE_RULES : role->audience,
                               .known_kind = known_kind,
                               .form = role->form,
                               .fence = role->fence,
                               .is_decoded = text.origins};
    if (role->key.size)
        entry->passage.key = store(sheet, role->key, 0);
    if (role->above.size)
        entry->passage.before = store(sheet, role->above, '\n');
    entry->passage.own = store(sheet, text, '\n');
    if (text.origins)
        rf_buffer_append(&sheet->origins, text.origins, text.size * sizeof source);
    if (role->is_prose && entry->audience == RF_AUDIENCE_ALL)
        link_prose(sheet, entry);
    if (role->audience == RF_AUDIENCE_NOBODY)
        sheet->unnamed.here = rf_sheet_entry_count(sheet);
}

void rf_sheet_name_value(struct rf_sheet *sheet, struct rf_view key)
{
    size_t place = sheet->unnamed.here ? sheet->unnamed.here : sheet->unnamed.above;
    sheet->unnamed = (struct rf_neighbours){0};
    if (!place || !key.size)
        return;
    entries(sheet)[place - 1].passage.key = store(sheet, key, 0);
    entries(sheet)[place - 1].audience = RF_AUDIENCE_RULES;
}

void rf_sheet_add(struct rf_sheet *sheet, struct rf_view text, const struct rf_role *role)
{
    add_entry(sheet, text, role, RF_CLASS_NONE);
}

void rf_sheet_next_line(struct rf_sheet *sheet)
{
    sheet->line++;
    sheet->prose = (struct rf_neighbours){.above = sheet->prose.here};
    sheet->unnamed = (struct rf_neighbours){.above = sheet->unnamed.here};
}

void rf_sheet_break(struct rf_sheet *sheet)
{
    sheet->line += 2;
    sheet->prose = sheet->unnamed = (struct rf_neighbours){0};
}

/* Line breaks stay where they are, even inside a base64 group. */
static void push_source(const struct rf_sheet *sheet, struct rf_span span, struct rf_origin origin,
                        struct rf_spans *out)
{
    if (origin.is_base64)
        span.form = RF_FORM_BASE64;
    span.start = origin.start;
    for (size_t at = origin.start; at <= origin.end; at++) {
        if (at < origin.end && !rf_is_line_break(sheet->source.bytes[at]))
            continue;
        span.end = at;
        if (span.start < span.end)
            rf_spans_push(out, span);
        span.start = at + 1;
    }
}

static bool is_fence(const struct rf_sheet *sheet, struct rf_view text, size_t at, uint8_t fence)
{
    if (!fence)
        return false;
    struct rf_origin origin = rf_view_origin(text, at, at + 1);
    uint8_t last = sheet->source.bytes[origin.end - 1];
    bool is_escaped =
        fence == '"' && origin.end - origin.start > 1; /* a table has no such escapes */
    return (last == fence || last == '"') && !is_escaped;
}

/* Source bytes that decoding skipped (a colour, a tag, a soft line break) are not hidden. */
static bool follows_at_once(struct rf_view text, size_t at)
{
    return !text.origins || (text.origins[at].start <= text.origins[at - 1].end &&
                             text.origins[at].is_base64 == text.origins[at - 1].is_base64);
}

static void push_text(const struct rf_sheet *sheet, struct rf_view text, struct rf_span span,
                      uint8_t fence, struct rf_spans *out)
{
    for (size_t from = 0, to; from < text.size; from = to) {
        to = fence || text.origins ? from + 1 : text.size;
        if (is_fence(sheet, text, from, fence))
            continue;
        while (to < text.size && !is_fence(sheet, text, to, fence) && follows_at_once(text, to))
            to++;
        struct rf_view piece = rf_view_slice(text, from, to);
        if ((piece.size < text.size && span.kind != RF_CLASS_SECRET) || !rf_view_trim(piece).size)
            piece = rf_view_trim(piece);
        if (piece.size)
            push_source(sheet, span, rf_view_origin(piece, 0, piece.size), out);
    }
}

void rf_sheet_hide(struct rf_sheet *sheet, struct rf_view text, enum rf_class kind,
                   const struct rf_role *role)
{
    struct rf_span span = {.kind = kind, .form = role->form, .serial = role->serial};
    if (kind == RF_CLASS_BINARY)
        push_text(sheet, text, span, role->fence, &sheet->binary);
    else
        add_entry(sheet, text, role, sheet->kept & 1U << kind ? RF_CLASS_NONE : kind);
}

void rf_sheet_locate(const struct rf_sheet *sheet, const struct rf_entry *entry,
                     struct rf_span span, struct rf_spans *out)
{
    struct rf_range own = entry->passage.own;
    struct rf_view text = {.bytes = sheet->text.bytes + own.start,
                           .size = own.end - own.start,
                           .offset = entry->source.start};
    if (entry->is_decoded)
        text.origins = (const struct rf_origin *)sheet->origins.bytes + entry->first_origin;
    if (span.end <= own.start || span.start >= own.end)
        return;
    size_t from = rf_max(span.start, own.start) - own.start;
    size_t to = rf_min(span.end, own.end) - own.start;
    bool goes_whole = entry->form != RF_FORM_PLAIN || (entry->serial && to - from < SERIAL_BYTES);
    if (!goes_whole) {
        while (from && rf_is_continuation(text.bytes[from]))
            from--;
        text = rf_view_slice(text, from, rf_view_skip(text, to, rf_is_continuation));
    }
    span.form = entry->form;
    span.serial = entry->serial;
    push_text(sheet, text, span, entry->fence, out);
}

void rf_sheet_end(struct rf_sheet *sheet, struct rf_range own, bool next_line_awaited)
{
    if (next_line_awaited && sheet->prose.here)
        entries(sheet)[sheet->prose.here - 1].passage.open_ended = true;
    rf_siblings_mark_people((const char *)sheet->text.bytes, entries(sheet),
                            rf_sheet_entry_count(sheet));
    size_t count = 0;
    for (size_t i = 0; i < rf_sheet_entry_count(sheet); i++) {
        const struct rf_entry *entry = &entries(sheet)[i];
        if (entry->audience == RF_AUDIENCE_NOBODY || entry->source.end <= own.start ||
            entry->source.start >= own.end)
            continue;
        if (entry->audience == RF_AUDIENCE_ALL)
            rf_buffer_append(&sheet->passages, &entry->passage, sizeof entry->passage);
        entries(sheet)[count++] = *entry;
    }
    sheet->entries.size = count * sizeof(struct rf_entry);
}

const struct rf_passage *rf_sheet_passages(const struct rf_sheet *sheet)
{
    return (const struct rf_passage *)sheet->passages.bytes;
}

size_t rf_sheet_passage_count(const struct rf_sheet *sheet)
{
    return sheet->passages.size / sizeof(struct rf_passage);
}

bool rf_sheet_failed(const struct rf_sheet *sheet)
{
    return sheet->text.failed || sheet->origins.failed || sheet->entries.failed ||
           sheet->passages.failed || sheet->binary.failed;
}

void rf_sheet_fini(struct rf_sheet *sheet)
{
    rf_buffer_fini(&sheet->text);
    rf_buffer_fini(&sheet->origins);
    rf_buffer_fini(&sheet->entries);
    rf_buffer_fini(&sheet->passages);
    rf_spans_fini(&sheet->binary);
}
