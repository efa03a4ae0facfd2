#include "engine/formats/mail.h"

#include "engine/formats/base64.h"
#include "engine/formats/escape.h"

enum encoding {
    AS_WRITTEN,
    QUOTED_PRINTABLE,
    BASE64,
};

enum header {
    OTHER_HEADER,
    CONTENT_TYPE,
    TRANSFER_ENCODING,
};

struct parser {
    struct rf_context *context;
    struct rf_mail *mail;
    struct rf_content *content;
    struct rf_lines lines;
    struct rf_line line;
};

static bool is_boundary(const struct rf_mail *mail, struct rf_view line)
{
    if (!mail->boundary_count || !rf_view_has_at(line, 0, "--"))
        return false;
    line = rf_view_trim(rf_view_from(line, 2));
    uint32_t opening = rf_view_hash(line), closing = opening;
    if (line.size > 2 && rf_view_has_at(line, line.size - 2, "--"))
        closing = rf_view_hash(rf_view_slice(line, 0, line.size - 2));
    for (size_t i = 0; i < RF_MAIL_BOUNDARIES; i++)
        if (mail->boundaries[i] == opening || mail->boundaries[i] == closing)
            return true;
    return false;
}

static bool is_in_token(uint8_t byte)
{
    return byte > ' ' && byte != ';';
}

static bool note_boundary(struct rf_mail *mail, struct rf_view line)
{
    static const char parameter[] = "boundary=";
    size_t at = 0;
    while (at < line.size && !rf_view_has_at(line, at, parameter))
        at++;
    if (at == line.size)
        return false;
    at += strlen(parameter);
    bool is_quoted = rf_view_at(line, at) == '"';
    size_t end = is_quoted ? rf_view_find(line, ++at, '"') : rf_view_skip(line, at, is_in_token);
    mail->boundaries[mail->boundary_count % RF_MAIL_BOUNDARIES] =
        rf_view_hash(rf_view_slice(line, at, end));
    mail->boundary_count = mail->boundary_count % RF_MAIL_BOUNDARIES + 1;
    return true;
}

static void begin_part(struct parser *p)
{
    p->mail->encoding = AS_WRITTEN;
    p->mail->is_attachment = false;
    p->mail->in_headers = p->mail->was_seen = true;
    rf_content_end_format(p->content);
}

static void take_value(struct rf_mail *mail, enum header header, struct rf_view value)
{
    value = rf_view_trim(value);
    size_t start = rf_view_at(value, 0) == '"';
    mail->awaited = value.size ? OTHER_HEADER : header;
    if (header == CONTENT_TYPE) {
        mail->is_attachment = value.size && !rf_view_has_at(value, start, "text/") &&
                              !rf_view_has_at(value, start, "message/");
        return;
    }
    mail->encoding = rf_view_has_at(value, start, "base64")             ? BASE64
                     : rf_view_has_at(value, start, "quoted-printable") ? QUOTED_PRINTABLE
                                                                        : AS_WRITTEN;
    mail->was_encoded |= mail->encoding != AS_WRITTEN;
}

static void read_header(struct parser *p, const char *name, enum header header)
{
    if (!rf_view_has_at(p->line.text, 0, name))
        return;
    if (!p->mail->in_headers)
        begin_part(p);
    take_value(p->mail, header, rf_view_from(p->line.text, strlen(name)));
}

/* The line that starts a message in a mailbox ends with a time and a year. */
static bool is_envelope(struct rf_view line)
{
    size_t colon = rf_view_find(line, 0, ':');
    return rf_view_at(line, 0) == 'F' && rf_view_has_at(line, 0, "from ") &&
           rf_view_at(line, colon + 3) == ':' && rf_is_digit(line.bytes[line.size - 1]);
}

/* Moves the state on. True if the line holds a boundary, which the model must not hide. */
static bool follow_headers(struct parser *p)
{
    struct rf_mail *mail = p->mail;
    struct rf_view line = p->line.text;
    if (!mail->was_seen && (p->content->current || p->content->table.rows))
        return false; /* a message quoted in another format must not take it over */
    enum header awaited = mail->awaited;
    mail->awaited = OTHER_HEADER;
    if (is_boundary(mail, line)) {
        begin_part(p);
        return true;
    }
    if (mail->was_seen && is_envelope(line)) {
        begin_part(p);
    } else if (mail->in_headers && !rf_view_trim(line).size) {
        mail->in_headers = false;
    } else if (awaited && rf_is_blank(line.bytes[0])) {
        take_value(mail, awaited, line);
    } else {
        read_header(p, "content-type:", CONTENT_TYPE);
        read_header(p, "content-transfer-encoding:", TRANSFER_ENCODING);
    }
    return mail->in_headers && note_boundary(mail, line);
}

/* Takes the next line too, if the test passes it. */
static bool take_next(struct parser *p, bool (*belongs)(const struct rf_mail *, struct rf_view))
{
    struct rf_lines ahead = p->lines;
    struct rf_line line;
    if (!rf_lines_next(&ahead, &line) || !belongs(p->mail, line.text))
        return false;
    p->lines = ahead;
    p->line = line;
    return true;
}

static bool is_in_part(const struct rf_mail *mail, struct rf_view line)
{
    return !is_boundary(mail, line);
}

static bool is_in_base64(const struct rf_mail *mail, struct rf_view line)
{
    return rf_base64_fills(rf_view_trim(line)) && !rf_view_has_at(line, 0, "--") &&
           is_in_part(mail, line);
}

static void read_decoded(struct parser *p, const struct rf_layer *decoded, bool may_go_on)
{
    bool is_cut = p->lines.at == p->lines.text.size && p->lines.ends_mid_line && may_go_on;
    rf_content_read(p->context, p->content, rf_layer_view(decoded), is_cut || p->line.unfinished);
    rf_layers_pop(&p->context->layers);
}

static void read_base64(struct parser *p)
{
    struct rf_view first = rf_view_trim(p->line.text);
    if (p->mail->is_attachment) {
        first.size = rf_view_skip(first, 0, rf_is_base64);
        rf_value_hide(p->context, first, RF_CLASS_BINARY, (struct rf_role){.form = RF_FORM_BASE64});
        return;
    }
    size_t start = first.offset - p->lines.text.offset;
    while (take_next(p, is_in_base64))
        continue;
    struct rf_view run = rf_view_slice(p->lines.text, start, p->lines.at);
    struct rf_layer *decoded = rf_layers_push(&p->context->layers, run.size);
    if (!decoded)
        return;
    rf_base64_decode(run, decoded);
    read_decoded(p, decoded, true);
}

/* Decodes the line from `start` on, and those that soft breaks join to it, into a new layer. */
static struct rf_layer *join_quoted_printable(struct parser *p, size_t start, bool *is_soft)
{
    size_t room = p->lines.text.size - (p->line.text.offset - p->lines.text.offset);
    struct rf_layer *decoded = rf_layers_push(&p->context->layers, room);
    if (!decoded)
        return NULL;
    rf_layer_copy(decoded, p->line.text, 0, start);
    do {
        struct rf_view text = rf_view_from(p->line.text, start);
        size_t end = text.size;
        while (end && rf_is_blank(text.bytes[end - 1]))
            end--;
        *is_soft = end && text.bytes[end - 1] == '=';
        rf_escape_quoted_printable(rf_view_slice(text, 0, *is_soft ? end - 1 : text.size), decoded);
        start = 0;
    } while (*is_soft && take_next(p, is_in_part));
    return decoded;
}

static void read_quoted_printable(struct parser *p)
{
    bool is_soft;
    struct rf_layer *decoded = join_quoted_printable(p, 0, &is_soft);
    if (decoded)
        read_decoded(p, decoded, is_soft);
}

/* The line breaks that its value holds do not end the property. */
static void read_encoded_property(struct parser *p, size_t value)
{
    bool is_soft;
    struct rf_layer *decoded = join_quoted_printable(p, value, &is_soft);
    if (!decoded)
        return;
    p->mail->was_encoded = true;
    rf_content_read_line(
        p->context, p->content,
        (struct rf_line){.text = rf_layer_view(decoded), .unfinished = p->line.unfinished});
    rf_layers_pop(&p->context->layers);
}

static void read_line(struct parser *p, bool resumed)
{
    const struct rf_mail *mail = p->mail;
    struct rf_view text = p->line.text;
    bool has_boundary = !resumed && follow_headers(p);
    enum encoding encoding = mail->in_headers ? AS_WRITTEN : mail->encoding;
    if (encoding == BASE64 && is_in_base64(mail, text)) {
        read_base64(p);
        return;
    }
    if (encoding == BASE64 && text.size)
        p->mail->encoding = AS_WRITTEN;
    if (encoding == QUOTED_PRINTABLE && rf_view_find(text, 0, '=') < text.size) {
        read_quoted_printable(p);
        return;
    }
    if (encoding != QUOTED_PRINTABLE)
        p->content->mid_line = resumed;
    size_t encoded_value = resumed ? 0 : rf_vcard_encoded_value(&p->content->card, text);
    if (encoded_value) {
        read_encoded_property(p, encoded_value);
        return;
    }
    p->context->second_look = has_boundary;
    rf_content_read_line(p->context, p->content, p->line);
    p->context->second_look = false;
}

void rf_mail_read(struct rf_context *context, struct rf_mail *mail, struct rf_content *content,
                  struct rf_view text, bool ends_mid_line)
{
    struct parser p = {context, mail, content,
                       .lines = {.text = text, .ends_mid_line = ends_mid_line}};
    while (rf_lines_next(&p.lines, &p.line)) {
        read_line(&p, mail->mid_line);
        mail->mid_line = p.line.unfinished;
    }
}
