#include "engine/formats/sql.h"

#include "engine/bounds.h"

enum {
    LONGEST_NAME_BYTES = 256,
};

enum statement {
    INSERT = 1,
    CREATE,
    COPY,
};

enum phase {
    BETWEEN,
    AFTER_NAME,
    IN_LIST,
    IN_ROWS,
};

struct opening {
    enum statement statement; /* 0 if there is none */
    struct rf_view table;
    size_t end;
};

struct parser {
    struct rf_context *context;
    struct rf_sql *sql;
    struct rf_columns *columns;
    struct rf_view text;
    size_t at;
};

static bool is_in_word(uint8_t byte)
{
    return rf_is_alnum(byte) || byte == '_' || byte == '$' || byte >= 0x80;
}

static bool is_no_break_space(struct rf_view text, size_t at)
{
    return rf_view_has_at(text, at, "\u00a0");
}

/* A statement that was pasted from a web page has no-break spaces. */
static size_t skip_spaces(struct rf_view text, size_t at)
{
    while (is_no_break_space(text, at = rf_view_skip(text, at, rf_is_blank)))
        at += 2;
    return at;
}

static size_t skip_word(struct rf_view text, size_t at)
{
    while (is_in_word(rf_view_at(text, at)) && !is_no_break_space(text, at))
        at++;
    return at;
}

/* The word or quoted name after the blanks at *at, which moves past it. */
static struct rf_view take_name(struct rf_view text, size_t *at)
{
    size_t start = skip_spaces(text, *at);
    uint8_t first = rf_view_at(text, start);
    text.size = rf_min(text.size, start + LONGEST_NAME_BYTES);
    if (!rf_is_one_of(first, "`\"[")) {
        *at = skip_word(text, start);
        return rf_view_slice(text, start, *at);
    }
    size_t end = rf_view_find(text, start + 1, first == '[' ? ']' : first);
    *at = rf_min(end + 1, text.size);
    return rf_view_slice(text, start + 1, end);
}

static struct opening read_opening(struct rf_view text, size_t at)
{
    static const char *const modifiers[] = {
        "or",   "replace",   "ignore",   "into", "low_priority", "delayed", "table",
        "temp", "temporary", "unlogged", "if",   "not",          "exists",  NULL};
    struct rf_view word = take_name(text, &at);
    enum statement statement = rf_view_is(word, "insert") || rf_view_is(word, "replace") ? INSERT
                               : rf_view_is(word, "create")                              ? CREATE
                               : rf_view_is(word, "copy")                                ? COPY
                                                                                         : 0;
    if (!statement)
        return (struct opening){0};
    bool has_table = false, has_into = false;
    while (rf_view_is_any(word = take_name(text, &at), modifiers) &&
           is_in_word(text.bytes[at - 1])) {
        has_table |= rf_view_is(word, "table");
        has_into |= rf_view_is(word, "into");
    }
    while (word.size && rf_view_at(text, at) == '.') {
        at++;
        word = take_name(text, &at);
    }
    size_t next = skip_spaces(text, at);
    bool has_list = rf_view_at(text, next) == '(', ends_line = next == text.size;
    bool is_valid = statement == CREATE ? has_table && (has_list || ends_line)
                    : statement == COPY ? has_list || rf_view_has_at(text, next, "from stdin")
                                        : has_list || (has_into && ends_line) ||
                                              rf_view_has_at(text, next, "values");
    return (struct opening){is_valid && word.size ? statement : 0, word, at};
}

bool rf_sql_starts_at(struct rf_view text, size_t at)
{
    uint8_t first = rf_to_lower(rf_view_at(text, skip_spaces(text, at)));
    return rf_is_one_of(first, "irc") && read_opening(text, at).statement;
}

static void add_column(struct parser *p, struct rf_view name)
{
    struct rf_sql *sql = p->sql;
    if (sql->statement == CREATE && rf_key_class(name)) {
        struct rf_sql_column *noted = &sql->noted[sql->noted_count++ % RF_SQL_NOTED_COLUMNS];
        struct rf_view tail = rf_view_from(name, name.size - rf_min(name.size, sizeof noted->name));
        *noted = (struct rf_sql_column){sql->table, p->columns->count, tail.size, {0}};
        memcpy(noted->name, tail.bytes, tail.size);
    }
    rf_columns_add(p->columns, name);
}

/* For a statement without a list of its own. */
static void recall_columns(struct parser *p)
{
    const struct rf_sql *sql = p->sql;
    if (sql->has_list || p->columns->table == sql->table)
        return;
    rf_columns_clear(p->columns);
    p->columns->table = sql->table;
    size_t kept = rf_min(sql->noted_count, RF_SQL_NOTED_COLUMNS);
    for (size_t i = sql->noted_count - kept; i < sql->noted_count; i++) {
        const struct rf_sql_column *noted = &sql->noted[i % RF_SQL_NOTED_COLUMNS];
        if (noted->table != sql->table || noted->index < p->columns->count ||
            noted->index >= RF_COLUMN_NAME_BYTES)
            continue;
        while (p->columns->count < noted->index)
            rf_columns_add(p->columns, (struct rf_view){0});
        rf_columns_add(p->columns, (struct rf_view){.bytes = noted->name, .size = noted->size});
    }
}

/* Of what opens a comment or a dollar-quoted string at `at`; 0 if nothing does. */
static size_t opener_size(struct rf_view text, size_t at)
{
    if (text.bytes[at] != '$')
        return rf_view_has_at(text, at, "/*") ? 2 : 0;
    size_t end = at + 1;
    while (rf_is_letter(rf_view_at(text, end)) || rf_view_at(text, end) == '_' ||
           (end > at + 1 && rf_is_digit(rf_view_at(text, end))))
        end++;
    return rf_view_at(text, end) == '$' && end + 1 - at < RF_SQL_CLOSER_BYTES ? end + 1 - at : 0;
}

static void open_enclosure(struct parser *p, size_t size)
{
    memcpy(p->sql->closer, p->text.bytes[p->at] == '$' ? (const char *)p->text.bytes + p->at : "*/",
           size);
    p->at += size;
}

static void read_enclosed(struct parser *p)
{
    struct rf_sql *sql = p->sql;
    size_t end = rf_view_search(p->text, p->at, sql->closer);
    struct rf_view inside = rf_view_slice(p->text, p->at, end);
    struct rf_role role = {0};
    if (sql->closer[0] == '$')
        role.key = rf_row_take(&sql->row, p->columns, inside);
    rf_value_read(p->context, inside, role);
    p->at = rf_min(end + strlen(sql->closer), p->text.size);
    if (end < p->text.size)
        memset(sql->closer, 0, sizeof sql->closer);
}

/* The step_ functions return false where the statement ends or cannot be followed. */

static bool step_between(struct parser *p)
{
    struct opening opening = read_opening(p->text, p->at);
    struct rf_sql *sql = p->sql;
    if (!opening.statement)
        return false;
    p->at = opening.end;
    sql->statement = opening.statement;
    sql->table = rf_view_hash(opening.table);
    sql->is_mysql |= p->text.bytes[p->at - 1] == '`';
    sql->phase = AFTER_NAME;
    sql->has_list = false;
    sql->depth = 0;
    return true;
}

static bool step_after_name(struct parser *p)
{
    static const char *const skipped[] = {"overriding", "system", "user", "value", NULL};
    struct rf_sql *sql = p->sql;
    if (p->text.bytes[p->at] == '(' && !sql->has_list) {
        rf_columns_clear(p->columns);
        p->columns->table = sql->statement == CREATE ? sql->table : 0;
        sql->phase = IN_LIST;
        sql->has_list = sql->wants_name = true;
        sql->depth = 1;
        p->at++;
        return true;
    }
    size_t end = p->at;
    struct rf_view word = take_name(p->text, &end);
    bool has_rows = rf_view_is(word, "values");
    if (sql->statement != INSERT || !(has_rows || rf_view_is_any(word, skipped)))
        return false;
    p->at = end;
    if (has_rows) {
        recall_columns(p);
        sql->phase = IN_ROWS;
    }
    return true;
}

static bool step_in_list(struct parser *p)
{
    struct rf_sql *sql = p->sql;
    uint8_t byte = p->text.bytes[p->at];
    if (rf_view_has_at(p->text, p->at, "--")) {
        p->at = p->text.size;
    } else if (rf_view_has_at(p->text, p->at, "/*")) {
        open_enclosure(p, 2);
    } else if (is_in_word(byte) || rf_is_one_of(byte, "`\"[")) {
        struct rf_view name = take_name(p->text, &p->at);
        if (sql->wants_name)
            add_column(p, name);
        sql->wants_name = false;
    } else if (byte == '\'') {
        p->at = rf_min(rf_view_find(p->text, p->at + 1, '\'') + 1, p->text.size);
    } else {
        p->at++;
        sql->depth += (byte == '(') - (byte == ')');
        sql->wants_name = byte == ',' && sql->depth == 1;
        sql->phase = sql->depth ? IN_LIST : AFTER_NAME;
    }
    return byte != ';' && (sql->depth || sql->statement != CREATE);
}

/* Only MySQL is sure to escape with backslashes; elsewhere 'C:\' is a whole string. */
static bool is_escape(const struct parser *p, size_t at)
{
    if (p->text.bytes[at] != '\\')
        return false;
    if (p->sql->is_mysql || rf_view_at(p->text, at + 1) != p->sql->quote)
        return true;
    return !rf_is_one_of(rf_view_at(p->text, at + 2), ",)");
}

static void read_string(struct parser *p)
{
    struct rf_sql *sql = p->sql;
    struct rf_view text = p->text;
    size_t end = p->at + sql->escaped;
    while (end < text.size) {
        bool is_quote = text.bytes[end] == sql->quote;
        if (is_quote && rf_view_at(text, end + 1) != sql->quote)
            break;
        end += is_quote || is_escape(p, end) ? 2 : 1;
    }
    sql->escaped = end > text.size;
    struct rf_view inside = rf_view_slice(text, p->at, rf_min(end, text.size));
    struct rf_role role = {.key = rf_row_take(&sql->row, p->columns, inside)};
    if (!rf_value_hide_blob(p->context, inside, role.key))
        rf_value_read_string(p->context, inside, sql->is_mysql, sql->quote, role);
    p->at = rf_min(end + 1, text.size);
    if (end < text.size)
        sql->quote = 0;
}

static bool is_in_bare(uint8_t byte)
{
    return !rf_is_one_of(byte, ",()'\"");
}

static bool is_in_number(uint8_t byte)
{
    return rf_is_digit(byte) || rf_is_one_of(byte, "+-.");
}

static bool is_in_keyword(uint8_t byte)
{
    return rf_is_letter(byte) || rf_is_one_of(byte, "_:[]");
}

static bool starts_comment(struct rf_view text, size_t at)
{
    return rf_view_has_at(text, at, "-- ") || rf_view_has_at(text, at, "/*");
}

static void read_bare(struct parser *p)
{
    size_t end = p->at + 1;
    while (end < p->text.size && is_in_bare(p->text.bytes[end]) && !starts_comment(p->text, end))
        end++;
    struct rf_view token = rf_view_trim(rf_view_slice(p->text, p->at, end));
    struct rf_role number = {.key = rf_row_take(&p->sql->row, p->columns, token),
                             .form = token.origins || p->context->wrappings ? RF_FORM_INNER_NUMBER
                                                                            : RF_FORM_SQL_NUMBER};
    p->at = end;
    if (rf_value_hide_blob(p->context, token, (struct rf_view){0}))
        return;
    bool is_hex = rf_view_has_at(token, 0, "0x") && rf_view_skip(token, 2, rf_is_hex) == token.size;
    if (is_hex || rf_view_skip(token, 0, is_in_number) == token.size) {
        rf_value_read(p->context, token, number);
    } else {
        bool is_keyword = rf_view_skip(token, 0, is_in_keyword) == token.size;
        rf_value_read(
            p->context, token,
            (struct rf_role){.audience = is_keyword ? RF_AUDIENCE_RULES : RF_AUDIENCE_ALL});
    }
}

static bool step_in_rows(struct parser *p)
{
    struct rf_sql *sql = p->sql;
    uint8_t byte = p->text.bytes[p->at];
    if (rf_view_has_at(p->text, p->at, "-- ")) {
        rf_value_read(p->context, rf_view_from(p->text, p->at), (struct rf_role){0});
        p->at = p->text.size;
        return true;
    }
    size_t opener = opener_size(p->text, p->at);
    if (opener) {
        open_enclosure(p, opener);
        return true;
    }
    if (!sql->depth && !rf_is_one_of(byte, "(,;"))
        return false;
    if (sql->depth && is_in_bare(byte)) {
        read_bare(p);
        return true;
    }
    p->at++;
    if (byte == '(' && !sql->depth)
        rf_row_begin(&sql->row);
    if (byte == ',' && sql->depth == 1)
        rf_row_advance(&sql->row, p->columns);
    sql->depth += (byte == '(' && sql->depth < UINT32_MAX) - (byte == ')');
    sql->phase = byte == ';' ? BETWEEN : IN_ROWS;
    if (rf_is_one_of(byte, "'\"")) {
        sql->quote = byte;
        read_string(p);
    }
    return true;
}

/* A definition is read as text. In a list, one name must not be taken for the value of another. */
static void show_text(struct parser *p, size_t from)
{
    struct rf_view text = rf_view_slice(p->text, from, p->at);
    if (p->sql->statement == CREATE || rf_view_search(text, 0, "--") < text.size) {
        rf_value_read(p->context, text, (struct rf_role){0});
        return;
    }
    for (size_t at = 0, end; at < text.size; at = end + 1) {
        end = rf_view_find(text, at, ',');
        rf_value_read(p->context, rf_view_slice(text, at, end),
                      (struct rf_role){.audience = RF_AUDIENCE_RULES});
    }
}

static bool read_head(struct parser *p)
{
    size_t start = p->at;
    bool goes_on = true;
    while (goes_on && p->sql->phase != IN_ROWS && !p->sql->closer[0] &&
           (p->at = skip_spaces(p->text, p->at)) < p->text.size)
        goes_on = p->sql->phase == BETWEEN      ? step_between(p)
                  : p->sql->phase == AFTER_NAME ? step_after_name(p)
                                                : step_in_list(p);
    show_text(p, start);
    return goes_on;
}

static bool step(struct parser *p)
{
    if (!p->sql->closer[0])
        return p->sql->phase == IN_ROWS ? step_in_rows(p) : read_head(p);
    read_enclosed(p);
    return true;
}

enum rf_sql_outcome rf_sql_read(struct rf_context *context, struct rf_sql *sql,
                                struct rf_columns *columns, const struct rf_line *line, size_t *at)
{
    struct parser p = {context, sql, columns, line->text, *at};
    bool goes_on = true;
    if (sql->quote)
        read_string(&p);
    while (goes_on && (p.at = skip_spaces(p.text, p.at)) < p.text.size)
        goes_on = step(&p);
    *at = p.at;
    sql->escaped &= line->unfinished;
    if (goes_on && sql->phase != BETWEEN)
        return RF_SQL_GOES_ON;
    bool copies = sql->statement == COPY && rf_view_has_at(p.text, p.at, "from stdin");
    if (copies)
        recall_columns(&p);
    sql->phase = BETWEEN;
    return copies ? RF_SQL_COPY_FOLLOWS : RF_SQL_ENDED;
}

void rf_sql_revisit(struct rf_context *context, struct rf_view text)
{
    struct rf_line line = {.text = text};
    if (rf_view_find(text, 0, '(') == text.size) /* so it has no values */
        return;
    for (size_t at = 1; at < text.size; at++) {
        if (!rf_view_has_at(text, at - 1, "insert into ") || !rf_sql_starts_at(text, at - 1))
            continue;
        struct rf_sql sql = {0};
        struct rf_columns columns;
        size_t end = at - 1;
        rf_columns_clear(&columns);
        context->second_look = true;
        rf_sql_read(context, &sql, &columns, &line, &end);
        context->second_look = false;
        at = rf_max(at, end);
    }
}
