#include "engine/formats/pem.h"

#include "engine/bounds.h"
#include "engine/formats/base64.h"
#include "engine/geometry.h"

enum {
    FULL_LINE_DIGITS = 40,
    LONGEST_RUN_BYTES = RF_BLOCK_BEHIND_BYTES / 4, /* the look-back may have missed a BEGIN */
    MOST_OTHER_LINES = 6,
};

static bool opens_key(struct rf_view line)
{
    size_t begin = rf_view_search(line, 0, "-- BEGIN ");
    if (begin == line.size)
        begin = rf_view_search(line, 0, "--BEGIN ");
    if (begin == line.size)
        return rf_view_has_at(line, 0, "private-lines: "); /* PuTTY */
    struct rf_view rest = rf_view_from(line, begin);
    bool is_secret = rf_view_search(rest, 0, "PRIVATE") < rest.size ||
                     rf_view_search(rest, 0, "SECRET") < rest.size ||
                     rf_view_search(rest, 0, "Static key") < rest.size;
    return is_secret && rf_view_search(rest, 0, "--END ") == rest.size;
}

static bool is_in_key(uint8_t byte)
{
    return rf_is_alnum(byte) || byte == '+' || byte == '/' || byte == '=';
}

/* The last word, which a log's prefix, a comment's mark or a string's quotes may surround. */
static struct rf_view last_word(struct rf_view line)
{
    size_t end = line.size;
    while (end && rf_is_one_of(line.bytes[end - 1], " \t\"',;\\"))
        end--;
    if (end > 2 && rf_is_one_of(line.bytes[end - 1], "+.") && line.bytes[end - 2] == ' ')
        for (end--; end && rf_is_one_of(line.bytes[end - 1], " \"'");)
            end--;
    while (end > 2 && line.bytes[end - 2] == '\\' && rf_is_one_of(line.bytes[end - 1], "nr"))
        end -= 2;
    size_t start = end;
    while (start && is_in_key(line.bytes[start - 1]))
        start--;
    return rf_view_slice(line, start, end);
}

static bool read_key_line(struct rf_context *context, struct rf_pem *pem, struct rf_view line,
                          bool in_json)
{
    size_t end = rf_min(rf_view_search(line, 0, "-----END "), rf_view_search(line, 0, "---- END "));
    struct rf_view word = last_word(rf_view_slice(line, 0, end));
    size_t start = word.offset - line.offset;
    uint8_t mark = start ? line.bytes[start - 1] : ' ';
    bool alone = word.size == rf_view_trim(line).size;
    bool is_last = mark == pem->mark && (word.size % 4 == 0 || word.bytes[0] == '=');
    bool is_key = (word.size >= FULL_LINE_DIGITS || is_last || alone) && (!in_json || mark == '"');
    /* OpenPGP's checksum follows the last line. */
    pem->mark =
        word.size >= FULL_LINE_DIGITS || (is_last && mark == ' ' && rf_view_at(line, 0) == '>')
            ? mark
            : 0;
    pem->other_lines = is_key && word.size ? 0 : pem->other_lines + 1;
    pem->is_open = end == line.size && pem->other_lines <= MOST_OTHER_LINES;
    if (is_key)
        rf_value_hide(context, word, RF_CLASS_SECRET, (struct rf_role){0});
    return alone && word.size;
}

bool rf_pem_read(struct rf_context *context, struct rf_pem *pem, struct rf_view line, bool in_json)
{
    if (opens_key(line)) {
        *pem = (struct rf_pem){.is_open = true};
        return false;
    }
    if (pem->is_open)
        return read_key_line(context, pem, line, in_json);
    struct rf_view word = rf_view_trim(line);
    bool is_past_limit = pem->run_bytes > LONGEST_RUN_BYTES;
    if ((word.size < FULL_LINE_DIGITS && !is_past_limit) ||
        rf_view_skip(word, 0, is_in_key) < word.size ||
        rf_view_skip(word, 0, rf_is_hex) == word.size) {
        pem->run_bytes = 0;
        return false;
    }
    if (!is_past_limit || rf_base64_is_text(word)) {
        pem->run_bytes += is_past_limit ? 0 : word.size;
        return false;
    }
    word.size = rf_view_find(word, 0, '=') < word.size - 2 ? word.size : rf_view_find(word, 0, '=');
    rf_value_hide(context, word, RF_CLASS_BINARY, (struct rf_role){.form = RF_FORM_BASE64});
    return true;
}
