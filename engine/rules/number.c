#include "engine/rules/number.h"

#include "engine/rules/checksum.h"
#include "engine/rules/harmless.h"
#include "engine/rules/shapes.h"

bool rf_find_card(struct rf_scan *scan, const char *at)
{
    const char *end = rf_shape_card(at);
    if (!end || rf_number_began(scan, at))
        return false;
    bool is_grouped = !rf_is(at[4], RF_DIGIT);
    bool in_file_name = end - at <= 16 && rf_is_one_of(*end, "_.") && rf_is(end[1], RF_LETTER);
    if (is_grouped ? *end == at[4] && rf_skip(end + 1, RF_DIGIT, 5) == end + 5 &&
                         (rf_called_serial(scan) || rf_among_numbers(scan, end, end + 5))
                   : rf_called_serial(scan) || rf_is_measured(end) ||
                         (rf_is_one_of(rf_behind(scan, at, 1), "-#_") && !in_file_name))
        return false;
    struct rf_code code = rf_code_of(at, end);
    if (is_grouped && !rf_is_card(&code) && *end == at[4] &&
        rf_skip(end + 1, RF_DIGIT, 4) == end + 4) {
        end += 4;
        code = rf_code_of(at, end);
    }
    if (rf_code_goes_on(end) || (rf_is_one_of(*end, ".-_") && rf_is(end[1], RF_DIGIT)) ||
        !rf_is_card(&code))
        return false;
    rf_claim(scan, at, end, RF_CLASS_CARD);
    return true;
}

bool rf_find_iban(struct rf_scan *scan, const char *at)
{
    if (!rf_all(at, at + 2, RF_LETTER) || !rf_all(at + 2, at + 4, RF_DIGIT))
        return false;
    size_t size = rf_iban_size(at);
    const char *end = at;
    for (size_t count = 0; count < size; count++, end++) {
        end += rf_is(*end, RF_BLANK | RF_DASH);
        if (!rf_is(*end, RF_ALNUM))
            return false;
    }
    struct rf_code code = rf_code_of(at, end);
    /* A mistyped IBAN gives away as much as a right one. */
    bool is_evident = rf_all(at, at + 2, RF_UPPER) && rf_count(at, end, RF_DIGIT) + 6 >= size &&
                      !rf_count(at, end, RF_LOWER) && !rf_called_serial(scan);
    bool is_glued = rf_is(*end, RF_LETTER) || rf_is(rf_behind(scan, at, 1), RF_LETTER);
    if (rf_is(*end, RF_DIGIT) ||
        (is_glued ? !is_evident || !rf_is_iban(&code) : !is_evident && !rf_is_iban(&code)))
        return false;
    rf_claim(scan, at, end, RF_CLASS_ACCOUNT_NUM);
    return true;
}

bool rf_find_national_id(struct rf_scan *scan, const char *at)
{
    const char *end = NULL;
    enum rf_id_scheme scheme = rf_shape_national_id(at, &end);
    if (!scheme || rf_number_goes_on(end) || rf_number_began(scan, at) ||
        scan->cue.field == RF_FIELD_SERIAL)
        return false;
    if (rf_count(at, end, RF_BLANK) && rf_among_numbers(scan, at, end))
        return false;
    /* One in ten ids of other kinds passes a single check digit. */
    bool is_bare = rf_all(at, end, RF_DIGIT) && scheme != RF_ID_CN_RESIDENT;
    if (is_bare && (rf_called_serial(scan) || rf_is_one_of(rf_behind(scan, at, 1), "=-/#:[_")))
        return false;
    struct rf_code code = rf_code_of(at, end);
    if (!rf_is_national_id(scheme, &code))
        return false;
    rf_claim(scan, at, end, RF_CLASS_GOV_ID);
    return true;
}

/* Whether a group of letters and digits may be part of a number that is written with spaces. */
static bool is_group(const char *start, const char *end)
{
    if (rf_count(start, end, RF_DIGIT))
        return !rf_is_one_of(*end, ":%") || !rf_is(end[1], RF_DIGIT);
    return end > start && end - start <= 4 && rf_all(start, end, RF_UPPER) &&
           !rf_is_one_of(*end, ":=") && (end - start == 1 || !rf_term_at(start).field);
}

/* The end of the groups at `at`. Capitals at the end count only as a check letter or two. */
static const char *skip_groups(const char *at)
{
    const char *end = at;
    for (const char *group = at; group - at < RF_MAX_CODE_BYTES;) {
        const char *next = rf_skip(group, RF_ALNUM, RF_MAX_CODE_BYTES);
        while (next > group && next - at < RF_MAX_CODE_BYTES && rf_is_one_of(*next, "-./") &&
               rf_is(next[1], *next == '-' ? RF_ALNUM : RF_DIGIT))
            next = rf_skip(next + 1, RF_ALNUM, RF_MAX_CODE_BYTES);
        bool is_expiry = next - group >= 5 && group[2] == '/';
        bool is_amount =
            next - group <= 3 && *next == ',' && rf_skip(next + 1, RF_DIGIT, 4) == next + 4;
        if (!is_group(group, next) ||
            (group > at && (is_expiry || is_amount || rf_shape_time(group))))
            break;
        bool is_word = *group == 'I' || (*next == ' ' && rf_is(next[1], RF_LOWER) && end - at > 12);
        if (rf_count(group, next, RF_DIGIT) || (end > at && next - group <= 2 && !is_word))
            end = next;
        if (*next != ' ')
            break;
        group = next + 1;
    }
    return end;
}

bool rf_find_cued_number(struct rf_scan *scan, const char *at, enum rf_class kind)
{
    static const struct {
        uint8_t fewest, fewest_in_doubt, most; /* digits */
    } lengths[RF_FIELD_COUNT] = {
        [RF_FIELD_PIN] = {3, 4, 10},    [RF_FIELD_POSTCODE] = {2, 5, 9},
        [RF_FIELD_CARD] = {8, 12, 19},  [RF_FIELD_ACCOUNT] = {4, 7, 34},
        [RF_FIELD_GOV_ID] = {4, 6, 20}, [RF_FIELD_MAC] = {3, 3, 12},
    };
    const struct rf_cue *cue = &scan->cue;
    const char *end = skip_groups(at);
    size_t digits = rf_count(at, end, RF_DIGIT);
    bool in_doubt = cue->weak || cue->distant;
    if (digits < (in_doubt ? lengths[cue->field].fewest_in_doubt : lengths[cue->field].fewest) ||
        digits > lengths[cue->field].most || rf_is(*end, RF_ALNUM) || rf_after(at, "0x"))
        return false;
    if (rf_is(rf_behind(scan, at, 1), RF_ALNUM) && at != cue->from)
        return false;
    if (rf_is_one_of(rf_behind(scan, at, 1), "$,") && at > cue->from + 1)
        return false;
    bool is_year = end - at == 4 && rf_after_listed(at, "19 20");
    bool is_amount = end - at > 3 && end[-3] == '.' && rf_count(at, end, RF_SYMBOL) == 1;
    if (is_amount || (is_year && cue->field > RF_FIELD_POSTCODE))
        return false;
    if (cue->field == RF_FIELD_MAC && !(end - at == 12 && rf_all(at, end, RF_HEX)))
        return false;
    if (cue->field == RF_FIELD_CARD && rf_count(at, end, RF_LOWER))
        return false;
    rf_claim(scan, at, end, kind);
    return true;
}
