#include "engine/rules/harmless.h"

#include "engine/rules/birth.h"
#include "engine/rules/code.h"
#include "engine/rules/eponym.h"
#include "engine/rules/label_key.h"
#include "engine/rules/shapes.h"

enum {
    MAX_PRODUCT_BYTES = 96,
    MAX_AMOUNT_BYTES = 20,
    MAX_SETTING_BYTES = 24,
    MOST_DIALLED_DIGITS = 14,
    DIGITS_IN_PAIRS = 10, /* of a French number, of which several may stand in a row */
};

static bool spare(struct rf_scan *scan, const char *start, const char *end)
{
    if (!end || rf_is(*end, RF_ALNUM))
        return false;
    rf_spare(scan, start, end);
    rf_pass_over(scan, end);
    return true;
}

bool rf_spare_time(struct rf_scan *scan, const char *at)
{
    const char *end = rf_shape_time(at);
    if (!end || (rf_is_one_of(*end, ".-:") && rf_is(end[1], RF_HEX) && end - at <= 11))
        return false;
    /* Context that no rule knows may yet show a lone date to be one of birth. */
    if (end - at <= 10 && rf_skip(at, RF_DIGIT, 2)[0] != ':' && !rf_is(*end, RF_ALNUM)) {
        rf_pass_over(scan, end);
        return true;
    }
    return spare(scan, at, end);
}

bool rf_spare_hex(struct rf_scan *scan, const char *at)
{
    if (at[0] == '0' && at[1] == 'x')
        return spare(scan, at, rf_skip(at + 2, RF_HEX, 16));
    const char *end = rf_skip(at, RF_HEX, 129);
    size_t size = end - at;
    if (size == 8)
        return spare(scan, at, rf_shape_uuid(at));
    return size >= 32 && size % 8 == 0 && spare(scan, at, end);
}

void rf_spare_byte_dump(struct rf_scan *scan, const char *at)
{
    bool began = rf_behind(scan, at, 1) == ' ' && rf_skip_back(scan, at - 1, RF_HEX, 3) == at - 3;
    const char *end = began ? NULL : rf_shape_byte_dump(at);
    if (!end || rf_is(*end, RF_ALNUM))
        return;
    size_t digits = rf_count(at, end, RF_DIGIT), letters = rf_count(at, end, RF_LETTER);
    if ((digits > MOST_DIALLED_DIGITS && digits % DIGITS_IN_PAIRS) || (letters > 2 && digits) ||
        rf_follows(scan, at - (at > scan->start), "<buffer"))
        rf_spare(scan, at, end);
}

bool rf_spare_integrity(struct rf_scan *scan, const char *at)
{
    return spare(scan, at, rf_shape_integrity(at));
}

void rf_spare_shell(struct rf_scan *scan, const char *slash)
{
    const char *end = rf_shape_shell(slash);
    if (end && !rf_is(*end, RF_SLUG))
        rf_spare(scan, slash - (rf_follows(scan, slash, "shell=") ? strlen("shell=") : 0), end);
}

void rf_spare_next_key(struct rf_scan *scan, const char *at)
{
    if (!rf_is_one_of(*at, "&;"))
        return;
    const char *end = rf_skip(at + 1, RF_LOWER | RF_UNDERSCORE, MAX_SETTING_BYTES);
    if (*end == '=' && end - at > 3)
        rf_spare(scan, at, end + 1);
}

bool rf_spare_version(struct rf_scan *scan, const char *at)
{
    const char *end = at + (*at == 'v');
    size_t parts = 0;
    for (; parts < 5 && rf_is(*end, RF_DIGIT); parts++) {
        const char *start = end;
        end = rf_skip(start, RF_DIGIT, 6);
        if (parts == 0 && end - start > 2)
            return false;
        if (*end != '.' || !rf_is(end[1], RF_DIGIT))
            return parts >= (*at == 'v' ? 1 : 2) && !rf_number_goes_on(end) && spare(scan, at, end);
        end++;
    }
    return false;
}

bool rf_is_measured(const char *end)
{
    if (*end != ' ')
        return false;
    struct rf_term unit = rf_term_at(end + 1);
    return rf_after(end + 1, "€") ||
           (unit.signs & RF_SIGN_MEASURE && !rf_is(*unit.end, RF_SLUG) &&
            !rf_is_one_of(*unit.end, ":=") &&
            !(*unit.end == ' ' && rf_is(unit.end[1], RF_UPPER | RF_DIGIT)));
}

/* Thousands in groups, if they are round or have a unit. */
static void spare_amount(struct rf_scan *scan, const char *start, const char *end)
{
    const char *first_end = end;
    while (end - start < MAX_AMOUNT_BYTES && *end == *first_end &&
           rf_skip(end + 1, RF_DIGIT, 4) == end + 4)
        end += 4;
    if (end > first_end && !rf_number_began(scan, start) && !rf_among_numbers(scan, start, end) &&
        (rf_is_measured(end) || rf_follows(scan, start, "$ € £") ||
         (end - first_end >= 8 && rf_follows(scan, end, "000"))))
        rf_spare(scan, start - (rf_behind(scan, start, 1) == '+'), end);
}

/* "Invoice Number" has the line above to itself. */
static bool is_under_serial_caption(const struct rf_scan *scan)
{
    char folded[RF_MAX_NAME_BYTES + 1];
    size_t size = scan->above.end - scan->above.start;
    return size && size <= MAX_SETTING_BYTES &&
           rf_label_of_name(scan->above.start, size, folded).field == RF_FIELD_SERIAL;
}

void rf_spare_digits(struct rf_scan *scan, const char *start, const char *end)
{
    size_t size = end - start;
    if (size <= 3 && rf_is_one_of(*end, " ,.'") && rf_is(end[1], RF_DIGIT))
        spare_amount(scan, start, end);
    if (size < (start == scan->start && end == scan->end ? 3 : 5) ||
        rf_behind(scan, start, 1) == '+')
        return;
    bool is_unix_time =
        size >= 10 && size <= 19 && size % 3 == 1 && start[0] == '1' &&
        (size > 10 || (start[1] >= '5' && start[1] <= '8') || start - scan->start <= 2);
    if (scan->cue.field == RF_FIELD_SERIAL || rf_is_measured(end) ||
        (start == scan->start && end == scan->end && is_under_serial_caption(scan)) ||
        (is_unix_time && (!scan->cue.field || rf_called_serial(scan))))
        rf_spare(scan, start, end);
}

bool rf_is_total(const char *start, const char *end)
{
    struct rf_term word = rf_term_at(start);
    return word.signs & RF_SIGN_TOTAL && word.end <= end && rf_all(word.end, end, RF_SYMBOL);
}

/* Only a value of one word, which ends its line or column. */
static void spare_setting(struct rf_scan *scan, const struct rf_term *key)
{
    const char *sign = key->end + (*key->end == ' ');
    if (!rf_is_one_of(*sign, ":="))
        return;
    const char *start = rf_skip_blanks(sign + 1),
               *end = rf_skip(start, RF_SLUG | RF_FOREIGN, MAX_SETTING_BYTES);
    if (rf_is(*start, RF_LETTER | RF_FOREIGN) && (end == scan->end || rf_after(end, "  ")))
        rf_spare(scan, start, end);
}

bool rf_is_harmless_under(const char *key, const char *start, const char *end)
{
    if (end - start > MAX_PRODUCT_BYTES)
        return false;
    if (end - start == 3 && memcmp(start, "NaN", 3) == 0)
        return true;
    const char *dot = strrchr(key, '.');
    struct rf_term name = rf_term_at(dot ? dot + 1 : key);
    return !*name.end && (name.signs & RF_SIGN_PRODUCT ||
                          (name.signs & RF_SIGN_SETTING && rf_all(start, end, RF_SLUG)));
}

void rf_spare_by_signs(struct rf_scan *scan, const struct rf_term *word)
{
    if (word->signs & (RF_SIGN_CLASS | RF_SIGN_PACKAGE))
        rf_spare_symbol(scan, word);
    if (word->signs & RF_SIGN_KEYWORD)
        rf_spare_declared(scan, word);
    if (word->signs & RF_SIGN_SETTING)
        spare_setting(scan, word);
    if (rf_is(*word->end, RF_IDENTIFIER) || rf_is(rf_behind(scan, word->start, 1), RF_IDENTIFIER))
        return;
    if (word->signs & (RF_SIGN_NAMED | RF_SIGN_EPONYM))
        rf_spare_eponym(scan, word);
    if (word->signs & RF_SIGN_EVENT)
        rf_spare_event_date(scan, word);
    if ((word->signs & RF_SIGN_TOTAL && word->start == scan->start &&
         rf_is_total(word->start, scan->end)) ||
        (word->signs & RF_SIGN_OUTCOME && scan->previous.field))
        rf_spare(scan, word->start, word->end);
}

bool rf_is_extension(const char *start, const char *end)
{
    return rf_is_listed(
        start, end,
        "service socket target timer mount slice scope device path swap png jpg jpeg gif svg "
        "webp js css json yaml yml txt html tgz gz conf log patch csv pdf zip eml xml lock");
}

void rf_spare_extensions(struct rf_scan *scan, size_t first)
{
    for (size_t i = first; i < scan->found->count; i++) {
        const char *start = scan->start + scan->found->items[i].end,
                   *end = rf_skip(start, RF_DOTTED, MAX_SETTING_BYTES);
        const char *dot = memrchr(start, '.', end - start);
        if (dot && rf_is_extension(dot + 1, end))
            rf_spare(scan, dot, end);
    }
}
