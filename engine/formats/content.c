#include "engine/formats/content.h"

#include "engine/formats/escape.h"
#include "engine/formats/record.h"
#include "engine/formats/visible.h"

enum {
    HEAD_LINES = 16, /* a table that starts later is part of a text */
    STAMPS_OF_A_LOG = 3,
    LOWEST_STAMPS = -8,
};

struct step {
    struct rf_context *context;
    struct rf_content *content;
    struct rf_line line;
    size_t at; /* all before this has been read */
    uint8_t outer_fence;
};

static void take_over(struct rf_content *content, enum rf_format format)
{
    if (content->owner != format || format == RF_FORMAT_MARKUP)
        memset(&content->of, 0, sizeof content->of);
    content->current = content->owner = format;
}

static void begin_json(struct rf_content *content, bool adrift)
{
    take_over(content, RF_FORMAT_JSON);
    rf_json_begin(&content->of.json, (struct rf_view){0}, adrift);
}

void rf_content_end_format(struct rf_content *content)
{
    content->current = RF_FORMAT_ANY;
    content->table = (struct rf_table){.fence = content->table.fence};
}

static bool read_sql(struct step *s)
{
    struct rf_content *content = s->content;
    enum rf_sql_outcome outcome =
        rf_sql_read(s->context, &content->of.sql, &content->columns, &s->line, &s->at);
    if (outcome == RF_SQL_COPY_FOLLOWS)
        rf_table_begin_copy(&content->table);
    return outcome == RF_SQL_GOES_ON;
}

/* False once the format has ended. */
static bool read_in_format(struct step *s)
{
    struct rf_content *content = s->content;
    switch (content->current) {
    case RF_FORMAT_JSON:
        return rf_json_read(s->context, &content->of.json, &s->line, &s->at);
    case RF_FORMAT_SQL:
        return read_sql(s);
    case RF_FORMAT_TABLE:
        s->at = s->line.text.size;
        s->context->fence = s->outer_fence;
        return rf_table_read(s->context, &content->table, &content->columns, &s->line);
    default:
        s->at = s->line.text.size;
        return rf_markup_read(s->context, &content->of.markup, &content->columns, &s->line);
    }
}

/* Lets the current format read as much of the line as it can. */
static void read_structure(struct step *s)
{
    struct rf_content *content = s->content;
    enum rf_format format = content->current;
    content->caption.size = content->caption.gap = 0;
    bool goes_on = read_in_format(s);
    content->current = goes_on ? format : RF_FORMAT_ANY;
    content->has_structure |= (goes_on || format != RF_FORMAT_JSON) && !content->is_log;
}

static void count_stamp(struct rf_content *content, bool is_stamped)
{
    if (content->is_log)
        return;
    content->stamps += is_stamped ? 1 : -(content->stamps > LOWEST_STAMPS);
    content->is_log = content->stamps >= STAMPS_OF_A_LOG || content->told == RF_FORMAT_LOG;
}

static bool may_be(const struct rf_content *content, enum rf_format format)
{
    uint8_t told = content->told;
    return told == format || told == RF_FORMAT_ANY || told == RF_FORMAT_MAIL ||
           (told == RF_FORMAT_LOG && format == RF_FORMAT_JSON);
}

/* Gives the line to the format that it opens, if any. */
static bool open_format(struct rf_content *content, struct rf_view text)
{
    size_t indent = rf_view_skip(text, 0, rf_is_blank);
    bool may_be_json = may_be(content, RF_FORMAT_JSON);
    if (may_be_json && rf_json_starts_text(text)) {
        begin_json(content, false);
    } else if (may_be_json && rf_json_has_key_at(text, indent)) {
        begin_json(content, true);
    } else if (content->told == RF_FORMAT_MARKUP ||
               (may_be(content, RF_FORMAT_MARKUP) && rf_markup_starts_line(text))) {
        take_over(content, RF_FORMAT_MARKUP);
    } else if (may_be(content, RF_FORMAT_SQL) && rf_sql_starts_at(text, indent)) {
        take_over(content, RF_FORMAT_SQL);
    }
    return content->current;
}

/* After a forced cut in text, which may be the middle of a long JSON record. */
static void read_resumed(struct step *s)
{
    struct rf_view text = s->line.text;
    uint8_t fence = s->content->table.fence;
    s->at = fence ? text.size : rf_json_find_key(text);
    struct rf_view before = rf_view_slice(text, 0, s->at);
    rf_value_read_string(s->context, before, !fence && rf_escape_owns_backslashes(before), 0,
                         (struct rf_role){.fence = fence ? fence : '"'});
    if (s->at < text.size) {
        begin_json(s->content, true);
        s->content->of.json.levels[0].members = s->content->first_serial;
        read_structure(s);
    }
}

static bool opens_row(struct step *s, uint8_t *fence)
{
    struct rf_content *content = s->content;
    struct rf_table_place place = {.is_first = content->lines == 0,
                                   .in_head = content->lines < HEAD_LINES,
                                   .is_told = content->told == RF_FORMAT_TABLE};
    if (!may_be(content, RF_FORMAT_TABLE) && !content->table.is_copy)
        return false;
    if (!rf_table_claims(s->context, &content->table, &content->columns, s->line.text, place,
                         fence))
        return false;
    content->current = RF_FORMAT_TABLE;
    return true;
}

static void read_text(struct step *s, uint8_t fence, bool is_stamped)
{
    struct rf_content *content = s->content;
    struct rf_view text = s->line.text;
    count_stamp(content, is_stamped);
    if (fence && !s->outer_fence)
        s->context->fence = fence;
    if (!is_stamped)
        rf_outline_read(s->context, &content->outline, text);
    rf_caption_read(s->context, &content->caption, text);
    rf_aligned_read(s->context, &content->aligned, text, !is_stamped);
    content->has_structure |= content->aligned.rows == UINT8_MAX && !content->is_log;
    struct rf_role role = {.is_prose = !is_stamped && !content->is_log};
    bool holds_json = fence && rf_view_search(text, 0, "{\"\"") < text.size;
    rf_value_read_string(s->context, text, false, holds_json ? '"' : 0, role);
    s->at = text.size;
}

/* From its start, a line that no format is in the middle of. */
static void read_fresh(struct step *s)
{
    struct rf_content *content = s->content;
    const struct rf_table *table = &content->table;
    uint8_t fence = table->fence;
    bool in_table = table->is_copy || (table->separator && table->is_firm);
    if (!in_table && open_format(content, s->line.text)) {
        bool is_json = content->current == RF_FORMAT_JSON && !content->of.json.adrift;
        if (content->current != RF_FORMAT_JSON) /* the table's columns are about to be replaced */
            content->table.separator = content->table.rows = 0;
        read_structure(s);
        count_stamp(content, is_json && !content->current && s->at == s->line.text.size);
        return;
    }
    bool is_stamped = !in_table && rf_record_is_stamped(s->line.text);
    bool may_be_row = !is_stamped || table->separator || content->lines < HEAD_LINES;
    if (may_be_row && opens_row(s, &fence))
        read_structure(s);
    else
        read_text(s, fence, is_stamped);
}

/* A key file may hold nothing but 128, 256 or 512 bits in hexadecimal. */
static bool read_lone_key(struct step *s)
{
    struct rf_view text = s->line.text;
    if (s->content->lines || (text.size != 32 && text.size != 64 && text.size != 128) ||
        rf_view_skip(text, 0, rf_is_hex) < text.size)
        return false;
    rf_value_hide(s->context, text, RF_CLASS_SECRET, (struct rf_role){0});
    return true;
}

static void read_line(struct step *s)
{
    struct rf_content *content = s->content;
    struct rf_view text = s->line.text;
    bool is_key_alone =
        rf_pem_read(s->context, &content->pem, text, content->current == RF_FORMAT_JSON);
    if (content->current)
        read_structure(s);
    else if (s->line.resumed)
        read_resumed(s);
    else if (!rf_vcard_read(s->context, &content->card, text) && !is_key_alone && !read_lone_key(s))
        read_fresh(s);
    else
        return;
    if (s->at == text.size)
        return;
    /* A format gave up or ended. What it left is text. */
    if (!s->at && !s->line.resumed)
        read_text(s, 0, rf_record_is_stamped(text));
    else
        rf_value_read(s->context, rf_view_from(text, s->at), (struct rf_role){0});
}

/* A pager or `jq -C` colours the very bytes that show a line's format. */
static void read_without_colours(struct step *s)
{
    struct rf_view text = s->line.text;
    if (rf_view_find(text, 0, '\033') == text.size) {
        read_line(s);
        return;
    }
    struct rf_layer *plain = rf_layers_push(&s->context->layers, text.size);
    if (!plain)
        return;
    rf_visible_drop_colours(text, plain);
    s->line.text = rf_layer_view(plain);
    read_line(s);
    rf_layers_pop(&s->context->layers);
}

void rf_content_read_line(struct rf_context *context, struct rf_content *content,
                          struct rf_line line)
{
    static const char byte_order_mark[] = "\ufeff";
    line.resumed = content->mid_line;
    content->mid_line = line.unfinished;
    bool is_long = line.resumed || line.unfinished || line.text.size + 2 > RF_SHORT_LINE_BYTES;
    if (rf_view_has_at(line.text, 0, byte_order_mark))
        line.text = rf_view_from(line.text, strlen(byte_order_mark));
    if (context->sheet)
        (is_long ? rf_sheet_break : rf_sheet_next_line)(context->sheet);
    struct step step = {context, content, line, 0, context->fence};
    if (!context->fence) /* whatever a row may look like, its separators stay */
        context->fence = content->table.fence;
    read_without_colours(&step);
    context->fence = step.outer_fence;
    if (context->sheet && is_long)
        rf_sheet_break(context->sheet);
    content->lines += line.text.size && content->lines < UINT8_MAX;
}

void rf_content_read(struct rf_context *context, struct rf_content *content, struct rf_view text,
                     bool ends_mid_line)
{
    struct rf_lines lines = {.text = text, .ends_mid_line = ends_mid_line};
    struct rf_line line;
    while (rf_lines_next(&lines, &line))
        rf_content_read_line(context, content, line);
}
