#include "engine/rules/phone.h"

#include "engine/rules/shapes.h"

enum {
    MAX_DIGITS = 15,
    ENOUGH_DIGITS = 11, /* past these, a space more likely ends the number than parts it */
};

struct dialled {
    const char *end;
    size_t digits, groups, dots;
};

/* Reads groups of digits, and the signs that people put between them. */
static struct dialled read_dialled(const char *at)
{
    struct dialled number = {.end = at};
    size_t allowance = rf_after(at, "00") ? 2 : 0;
    for (bool spaced = false;;) {
        bool opens = *at == '(';
        const char *digits = at + opens + (!number.groups && at[opens] == '+');
        const char *end = rf_skip(digits, RF_DIGIT, MAX_DIGITS + 3);
        size_t count = end - digits;
        allowance += opens && count == 1; /* +44 (0)20 */
        bool is_other =
            (*end == ':' && rf_is(end[1], RF_DIGIT)) ||
            (spaced && (rf_shape_time(digits) || rf_after(digits, "24/7") ||
                        (count <= 2 && rf_after_listed(end, "am pm")))) ||
            (spaced && number.digits >= ENOUGH_DIGITS + allowance && (count == 1 || opens));
        if (!count || is_other || number.digits + count > MAX_DIGITS + allowance)
            return number;
        if (opens && *end != ')' && number.groups)
            return number;
        number.dots += number.groups && at[-1] == '.';
        number.end = at = end + (opens && *end == ')');
        number.digits += count;
        number.groups++;
        spaced = *at == ' ';
        if (spaced && rf_is_one_of(at[1], "-/") && at[2] == ' ' && number.digits < 8)
            at += 3;
        else
            at += rf_is_one_of(*at, " -./");
    }
}

static const char *skip_extension(const char *end)
{
    const char *at = end + (*end == ',');
    at += *at == ' ';
    const char *word_end = rf_skip(at, RF_LETTER, 10);
    if (!rf_is_listed(at, word_end, "x ext extn extension"))
        return end;
    const char *digits = word_end + (*word_end == '.');
    digits += *digits == ' ';
    return rf_is(*digits, RF_DIGIT) ? rf_skip(digits, RF_DIGIT, 6) : end;
}

static bool claim(struct rf_scan *scan, const char *start, const char *end)
{
    end = skip_extension(end);
    if ((rf_code_goes_on(end) && !rf_label_is_glued(end)) ||
        (rf_is_one_of(*end, ".-:_") && rf_is(end[1], RF_DIGIT)))
        return false;
    if (*start == '(' && rf_skip(start + 1, RF_DIGIT | RF_BASE64_SIGN, 8)[0] != ')')
        start++;
    rf_claim(scan, start, end, RF_CLASS_PHONE);
    return true;
}

static bool find_international(struct rf_scan *scan, const char *at)
{
    const char *sign = at + (*at == '('), *code = sign + (*sign == '+' ? 1 : 2);
    if (!rf_is(*code, RF_DIGIT) || *code == '0' || rf_is_one_of(rf_behind(scan, at, 1), "+)]"))
        return false;
    struct dialled number = read_dialled(at);
    size_t code_digits = rf_skip(code, RF_DIGIT, MAX_DIGITS) - code;
    bool is_fraction = number.groups == 2 && number.dots && number.digits - code_digits != 10;
    bool fits = *code == '1' || *code == '7' ? number.digits >= 11 : number.digits >= 9;
    if (*sign != '+')
        fits = number.digits >= 11 && number.groups >= 3 && code_digits <= 3 && !number.dots &&
               number.groups <= 6 && !rf_called_serial(scan) &&
               !rf_among_numbers(scan, at, number.end);
    else if (number.groups == 1)
        fits &= number.digits >= 10 && number.digits <= (*code == '1' ? 11 : 13);
    return fits && !is_fraction && claim(scan, at, number.end);
}

/* Eleven bare digits are a mobile number only in Chinese text. */
static const char *chinese_mobile_end(const struct rf_scan *scan, const char *at)
{
    if (at[0] != '1' || at[1] < '3' || rf_skip(at, RF_DIGIT, 12) != at + 11)
        return NULL;
    return rf_is_wide(at[11]) || rf_is_wide(rf_behind(scan, at, 3)) ? at + 11 : NULL;
}

/* A signature labels its numbers with one letter: "T: 01 555 0100 | M: ...". */
static const char *signature_number_end(const struct rf_scan *scan, const char *at)
{
    if (rf_behind(scan, at, 1) != ' ' || !rf_follows(scan, at - 1, "t: m: d: p: f: o: c:") ||
        (at - 3 > scan->start && !rf_is_one_of(rf_behind(scan, at, 5), "|*")))
        return NULL;
    struct dialled number = read_dialled(at);
    return number.groups > 1 && number.groups < 6 && !number.dots ? number.end : NULL;
}

bool rf_find_phone(struct rf_scan *scan, const char *at)
{
    const char *word = rf_skip_back(scan, at, RF_ALNUM, 24);
    if (rf_number_began(scan, at) || (word < at && (*at == '(' || !rf_is_plain_word(word, at))))
        return false;
    if ((at[*at == '('] == '+' || rf_after(at, "00")) && find_international(scan, at))
        return true;
    const char *end = rf_shape_phone(at);
    if (!end)
        end = chinese_mobile_end(scan, at);
    if (!end)
        end = signature_number_end(scan, at);
    if (!end)
        return false;
    bool is_plain = *at != '(' && !rf_count(at, end, RF_DOT | RF_DASH);
    if (*at != '(' && scan->cue.field == RF_FIELD_SERIAL)
        return false;
    bool is_status =
        rf_behind(scan, at, 2) == '"' && rf_behind(scan, at, 1) == ' '; /* of an access log */
    if (is_plain && (is_status || rf_among_numbers(scan, at, end)))
        return false;
    size_t digits = rf_count(at, end, RF_DIGIT);
    return digits >= 9 && digits <= 13 && claim(scan, at, end);
}

bool rf_find_cued_phone(struct rf_scan *scan, const char *at)
{
    const struct rf_cue *cue = &scan->cue;
    const char *end = rf_shape_phone(at);
    struct dialled number = read_dialled(at);
    if (end && *end == ' ' && rf_count(at, end, RF_DASH | RF_DOT))
        return claim(scan, at, end);
    size_t fewest = !cue->weak && !cue->distant ? 6 : number.groups > 1 ? 7 : 9;
    bool is_fraction = number.groups == 2 && number.dots && cue->weak;
    return number.digits >= fewest && !is_fraction &&
           !(cue->weak && number.groups == 1 && number.digits > 12) && claim(scan, at, number.end);
}
