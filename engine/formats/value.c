#include "engine/formats/value.h"

#include "engine/bounds.h"
#include "engine/formats/base64.h"
#include "engine/formats/binary.h"
#include "engine/formats/content.h"
#include "engine/formats/escape.h"
#include "engine/formats/visible.h"

enum {
    SHORTEST_BASE64_DIGITS = 14,
    RUN_GROUPS = (1 << (SHORTEST_BASE64_DIGITS - 2) / 3) - 1, /* that so many digits must fill */
    SHORTEST_BLOB_DIGITS = 1024, /* of base64 that is taken for binary data unannounced */
    LONGEST_HASH_DIGITS = 128,   /* longer hexadecimal is a blob */
};

/* What one pass over the bytes says may be in them. */
enum hint {
    BASE64 = 1,
    ESCAPE = 2,
    CONTROL = 4,
    FOREIGN = 8,
    BREAK = 16,
    BRACKET = 32,
    TAG = 64,
    APOSTROPHE = 128,
    RUN = 256, /* of base64 digits, which may be long enough to hold anything */
};

#define HINT(b)                                                                                    \
    ((b) == '\n' || (b) == '\r'                               ? BREAK                              \
     : (b) >= 0x80 || (b) == '\033'                           ? FOREIGN                            \
     : (b) < ' ' && (b) != '\t'                               ? CONTROL                            \
     : (b) == '+'                                             ? BASE64 | ESCAPE                    \
     : (b) == '%' || (b) == '&' || (b) == '\\' || (b) == '?'  ? ESCAPE                             \
     : (b) == '{'                                             ? BRACKET                            \
     : (b) == '<'                                             ? TAG                                \
     : (b) == '\''                                            ? APOSTROPHE                         \
     : ((b) >= '/' && (b) <= '9') || (b) == '-' || (b) == '_' ? BASE64                             \
     : ((b) | 0x20) >= 'a' && ((b) | 0x20) <= 'z'             ? BASE64                             \
                                                              : 0)
#define HINTS_4(b) HINT(b), HINT((b) + 1), HINT((b) + 2), HINT((b) + 3)
#define HINTS_16(b) HINTS_4(b), HINTS_4((b) + 4), HINTS_4((b) + 8), HINTS_4((b) + 12)
#define HINTS_64(b) HINTS_16(b), HINTS_16((b) + 16), HINTS_16((b) + 32), HINTS_16((b) + 48)

static const uint8_t hint_of[256] = {HINTS_64(0), HINTS_64(64), HINTS_64(128), HINTS_64(192)};

static unsigned find_hints(struct rf_view text)
{
    const uint8_t *at = text.bytes, *end = at + text.size;
    unsigned hints = 0, groups = 0; /* a bit for each group of three, set if it is all base64 */
    bool has_run = false;
    for (; end - at >= 3; at += 3) {
        hints |= hint_of[at[0]] | hint_of[at[1]] | hint_of[at[2]];
        groups = 2 * groups + (hint_of[at[0]] & hint_of[at[1]] & hint_of[at[2]] & BASE64);
        has_run |= (~groups & RUN_GROUPS) == 0;
    }
    for (; at < end; at++)
        hints |= hint_of[*at];
    return hints | has_run * RUN;
}

static bool is_base64(uint8_t byte)
{
    return hint_of[byte] & BASE64;
}

static void add(struct rf_context *context, struct rf_view text, struct rf_role role)
{
    if (context->second_look && role.audience == RF_AUDIENCE_ALL)
        role.audience = RF_AUDIENCE_RULES;
    rf_sheet_add(context->sheet, text, &role);
}

/* What is wrapped in a line has its own neighbours, and leaves the line's alone. */
static void read_apart(struct rf_context *context, struct rf_view text, struct rf_role role)
{
    struct rf_sheet *sheet = context->sheet;
    struct rf_neighbours prose = sheet->prose, unnamed = sheet->unnamed;
    rf_sheet_break(sheet);
    role.is_prose = false;
    rf_value_read(context, text, role);
    sheet->prose = prose;
    sheet->unnamed = unnamed;
}

static bool read_base64_text(struct rf_context *context, struct rf_view run, struct rf_role role)
{
    if (run.size < SHORTEST_BASE64_DIGITS || !rf_base64_is_text(run))
        return false;
    struct rf_layer *decoded = rf_layers_push(&context->layers, run.size);
    if (decoded) {
        rf_base64_decode(run, decoded);
        read_apart(context, rf_layer_view(decoded), role);
        rf_layers_pop(&context->layers);
    }
    return true;
}

static bool is_mixed(struct rf_view run)
{
    bool upper = false, lower = false;
    for (size_t at = 0; at < run.size && !(upper && lower); at++) {
        upper |= run.bytes[at] > 'F' && rf_is_upper(run.bytes[at]);
        lower |= rf_is_lower(run.bytes[at]);
    }
    return upper && lower;
}

/* False if the run is encoded binary data. */
static bool read_base64_run(struct rf_context *context, struct rf_view run, bool announced,
                            struct rf_role role)
{
    bool is_long = run.size >= SHORTEST_BLOB_DIGITS;
    for (size_t skipped = 0; skipped < (is_long ? 4 : 1); skipped++) /* a cut loses the rhythm */
        if (read_base64_text(context, rf_view_from(run, skipped), role))
            return true;
    if (announced || (is_long && is_mixed(run)))
        return false;
    for (size_t at = 0, end; at < run.size; at = end + 1) { /* as in a path or after a prefix */
        end = rf_view_skip(run, at, rf_is_alnum);
        if (end - at < run.size)
            read_base64_text(context, rf_view_slice(run, at, end), role);
    }
    return true;
}

static void read_unwrapped(struct rf_context *context, struct rf_view text, struct rf_role role)
{
    static const char announcement[] = ";base64,";
    size_t done = 0;
    for (size_t probe = SHORTEST_BASE64_DIGITS - 1; probe < text.size;) {
        size_t start = probe + 1;
        while (start && is_base64(text.bytes[start - 1]))
            start--;
        size_t end = start > probe ? probe : rf_view_skip(text, probe, is_base64);
        probe = end + SHORTEST_BASE64_DIGITS;
        if (end < start + SHORTEST_BASE64_DIGITS)
            continue;
        struct rf_view run = rf_view_slice(text, start, end);
        bool announced = start >= strlen(announcement) &&
                         rf_view_has_at(text, start - strlen(announcement), announcement);
        if (read_base64_run(context, run, announced, role))
            continue;
        rf_value_hide(context, run, RF_CLASS_BINARY,
                      (struct rf_role){.form = RF_FORM_BASE64, .serial = role.serial});
        add(context, rf_view_slice(text, done, start), role);
        done = end;
    }
    add(context, rf_view_from(text, done), role);
}

static bool read_binary(struct rf_context *context, struct rf_view text, struct rf_role role)
{
    struct rf_range binary = rf_binary_find(text);
    if (!binary.end)
        return false;
    rf_value_hide(context, rf_view_slice(text, binary.start, binary.end), RF_CLASS_BINARY, role);
    rf_value_read(context, rf_view_slice(text, 0, binary.start), role);
    rf_value_read(context, rf_view_from(text, binary.end), role);
    return true;
}

static bool read_visible(struct rf_context *context, struct rf_view text, struct rf_role role)
{
    if (rf_visible_as_written(text))
        return false;
    struct rf_layer *visible = rf_layers_push(&context->layers, 2 * text.size);
    if (visible) {
        rf_visible_decode(text, visible);
        rf_value_read(context, rf_layer_view(visible), role);
        rf_layers_pop(&context->layers);
    }
    return true;
}

static bool read_lines(struct rf_context *context, struct rf_view text, struct rf_role role)
{
    if (role.serial || rf_key_class(role.key))
        return false;
    struct rf_sheet *sheet = context->sheet;
    struct rf_neighbours prose = sheet->prose, unnamed = sheet->unnamed;
    struct rf_content content = {0};
    rf_sheet_break(sheet);
    rf_content_read(context, &content, text, false);
    sheet->prose = prose;
    sheet->unnamed = unnamed;
    return true;
}

static bool read_unescaped(struct rf_context *context, struct rf_view text, struct rf_role role)
{
    struct rf_layer *decoded = rf_layers_push(&context->layers, text.size);
    if (!decoded)
        return true;
    bool changed = rf_escape_any(text, decoded);
    if (changed) {
        /* Only as it is written does "password=a%26b&c=d" show where the secret ends. */
        struct rf_role written = role;
        written.audience = RF_AUDIENCE_SECRET_RULES;
        add(context, text, written);
        bool was_escaped = context->was_escaped;
        context->was_escaped = true;
        rf_value_read(context, rf_layer_view(decoded), role);
        context->was_escaped = was_escaped;
    }
    rf_layers_pop(&context->layers);
    return changed;
}

static bool read_around_json(struct rf_context *context, struct rf_view text, struct rf_role role)
{
    size_t start = rf_json_starts_text(text) ? 0 : rf_json_find(text, 0), done = 0;
    if (start == text.size || role.serial)
        return false;
    if (rf_key_class(role.key) == RF_CLASS_SECRET)
        return false;
    role.is_prose = false;
    while (start < text.size) {
        rf_value_read(context, rf_view_slice(text, done, start), role);
        struct rf_json json;
        rf_json_begin(&json, role.key, false);
        struct rf_line line = {.text = text};
        done = start;
        rf_json_read(context, &json, &line, &done);
        start = rf_json_find(text, rf_max(done, start + 1));
    }
    if (!done)
        return false;
    rf_value_read(context, rf_view_from(text, done), role);
    return true;
}

static void unwrap(struct rf_context *context, struct rf_view text, struct rf_role role)
{
    unsigned hints = find_hints(text);
    if (hints & BREAK && read_lines(context, text, role))
        return;
    if (hints & (CONTROL | FOREIGN) && !context->was_escaped && read_binary(context, text, role))
        return;
    if (hints & FOREIGN && read_visible(context, text, role))
        return;
    if ((hints & BRACKET || text.bytes[0] == '[') && read_around_json(context, text, role))
        return;
    if (hints & ESCAPE && read_unescaped(context, text, role))
        return;
    if (hints & RUN)
        read_unwrapped(context, text, role);
    else
        add(context, text, role);
    if (hints & TAG)
        rf_markup_revisit(context, text);
    if (hints & APOSTROPHE && !context->second_look)
        rf_sql_revisit(context, text);
}

void rf_value_read(struct rf_context *context, struct rf_view text, struct rf_role role)
{
    if (!context->sheet || rf_view_skip(text, 0, rf_is_blank) == text.size)
        return;
    role.fence = context->fence ? context->fence : role.fence;
    if (role.form != RF_FORM_PLAIN || context->wrappings > RF_MAX_WRAPPINGS) {
        add(context, text, role);
        return;
    }
    uint8_t outer_fence = context->fence;
    context->fence = role.fence;
    context->wrappings++;
    unwrap(context, text, role);
    context->wrappings--;
    context->fence = outer_fence;
}

void rf_value_read_string(struct rf_context *context, struct rf_view text, bool backslashes,
                          uint8_t doubled, struct rf_role role)
{
    if (!context->sheet)
        return;
    if (!(backslashes && rf_view_find(text, 0, '\\') < text.size) &&
        !(doubled && rf_view_find(text, 0, doubled) < text.size)) {
        rf_value_read(context, text, role);
        return;
    }
    struct rf_layer *decoded = rf_layers_push(&context->layers, text.size);
    if (!decoded)
        return;
    rf_escape_string(text, backslashes, doubled, decoded);
    rf_value_read(context, rf_layer_view(decoded), role);
    rf_layers_pop(&context->layers);
}

static void revisit(struct rf_context *context, struct rf_view text, struct rf_role role)
{
    context->second_look = true;
    read_apart(context, text, role);
    context->second_look = false;
}

void rf_value_revisit(struct rf_context *context, struct rf_view text, struct rf_view key)
{
    if (context->sheet && !context->second_look && text.size && rf_key_class(key))
        revisit(context, text, (struct rf_role){.key = key});
}

void rf_value_revisit_below(struct rf_context *context, struct rf_view line, struct rf_view above)
{
    if (context->sheet && !context->second_look)
        revisit(context, line, (struct rf_role){.above = above});
}

void rf_value_await_name(struct rf_context *context, struct rf_view text)
{
    if (context->sheet)
        add(context, text,
            (struct rf_role){.audience = RF_AUDIENCE_NOBODY, .fence = context->fence});
}

void rf_value_give_name(struct rf_context *context, struct rf_view key)
{
    if (context->sheet)
        rf_sheet_name_value(context->sheet, key);
}

void rf_value_hide(struct rf_context *context, struct rf_view text, enum rf_class kind,
                   struct rf_role role)
{
    role.fence = context->fence ? context->fence : role.fence;
    if (context->sheet)
        rf_sheet_hide(context->sheet, text, kind, &role);
}

bool rf_value_hide_blob(struct rf_context *context, struct rf_view text, struct rf_view key)
{
    if (!context->sheet || text.size <= LONGEST_HASH_DIGITS)
        return false;
    size_t mark = rf_view_has_at(text, 0, "\\\\") ? 2 : rf_is_one_of(text.bytes[0], "0\\");
    struct rf_view digits =
        rf_view_from(text, mark && rf_view_has_at(text, mark, "x") ? mark + 1 : 0);
    if (digits.size <= LONGEST_HASH_DIGITS || rf_view_skip(digits, 0, rf_is_hex) < digits.size ||
        rf_key_class(key) == RF_CLASS_SECRET)
        return false;
    rf_value_hide(context, digits, RF_CLASS_BINARY, (struct rf_role){.form = RF_FORM_HEX});
    return true;
}
