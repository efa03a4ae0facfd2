#include "engine/rules/birth.h"

/* The end of a day spelt as an English ordinal, or NULL. */
static const char *skip_ordinal(const char *at)
{
    const char *end = rf_skip(at, RF_LETTER, 12);
    if (rf_is_listed(at, end, "twenty thirty") && rf_is_one_of(*end, " -")) {
        at = end + 1;
        end = rf_skip(at, RF_LETTER, 12);
    }
    return rf_is_listed(at, end,
                        "first second third fourth fifth sixth seventh eighth ninth tenth eleventh "
                        "twelfth thirtieth twentieth") ||
                   rf_ends_with_listed(at, end, "teenth")
               ? end
               : NULL;
}

/* Past what stands between two parts of a date. */
static const char *skip_link(const char *at)
{
    at += rf_is_one_of(*at, "-/.,");
    at += *at == ' ';
    if (rf_is_one_of(*at, "-/") && at[1] == ' ')
        at += 2;
    const char *end = rf_skip(at, RF_LETTER, 4);
    if (*end == ' ' && rf_is_listed(at, end, "of de del the di"))
        return end + 1;
    return at + (*at == '\'');
}

/* A part of a date will do only if it `is_stated` to be one. */
static const char *skip_date(const char *at, bool is_stated)
{
    const char *end = at;
    size_t parts = 0, digits = 0;
    bool names_month = false;
    for (const char *part = at; parts < 3; parts++, part = skip_link(end)) {
        const char *next = rf_skip(part, RF_DIGIT, 9);
        struct rf_term word = rf_term_at(next);
        if (next > part && (next - part <= 4 || !parts) &&
            !(*next == ':' && rf_is(next[1], RF_DIGIT))) {
            digits += next - part;
            const char *unit = next + (*next == ' ');
            if (rf_after_listed(unit, "年 月 日 号 년 월 일")) {
                names_month |= parts > 0;
                next = unit + 3;
            } else if (rf_is_listed(next, word.end, "st nd rd th er e o")) {
                next = word.end;
            }
        } else if (next == part && word.traits & RF_TRAIT_MONTH && !names_month) {
            names_month = true;
            next = word.end;
        } else if (!(next = skip_ordinal(part))) {
            break;
        }
        end = next;
        if (digits >= 6 && !parts) /* 19840312 */
            break;
    }
    bool is_compact = !parts && (digits == 6 || digits == 8);
    bool is_year = parts == 1 && digits == 4 && is_stated;
    if (!(parts == 3 || (parts == 2 && (names_month || is_stated)) || is_compact || is_year) ||
        (rf_is(*end, RF_ALNUM) && *end != 'T' && rf_is(end[-1], RF_ALNUM) && *end != 'r'))
        return NULL;
    return end;
}

bool rf_find_birth_date(struct rf_scan *scan, const char *at)
{
    const char *end =
        skip_date(at, scan->cue.slack == 0 && at == scan->cue.from && !scan->cue.weak);
    if (end)
        rf_claim(scan, at, end, RF_CLASS_DATE_OF_BIRTH);
    return end;
}

void rf_spare_event_date(struct rf_scan *scan, const struct rf_term *event)
{
    const char *at = rf_skip_blanks(event->end + (*event->end == ':'));
    for (int words = 0; words < 2; words++) {
        const char *end = rf_skip(at, RF_LETTER, 5);
        if (rf_is_one_of(*end, " :") && rf_is_listed(at, end, "on is for date am le el il op em"))
            at = rf_skip_blanks(end + 1);
    }
    const char *end = skip_date(at, false);
    if (!end || rf_all(at, end, RF_DIGIT) || rf_count(at, end, RF_DIGIT) > 8)
        return;
    rf_spare(scan, at, end);
    if (scan->cue.field == RF_FIELD_BIRTH && scan->cue.distant)
        scan->cue.field = RF_FIELD_NONE;
}

void rf_find_birth_cell(struct rf_scan *scan, size_t first)
{
    while (first < scan->found->count && scan->found->items[first].kind != RF_CLASS_EMAIL)
        first++;
    if (first == scan->found->count)
        return;
    char separator = *rf_skip(scan->start + scan->found->items[first].end, RF_QUOTE, 1);
    if (!rf_is(separator, RF_VISIBLE | RF_BLANK))
        separator = rf_behind(scan, scan->start + scan->found->items[first].start, 1);
    if (!rf_is_one_of(separator, ",;|\t"))
        return;
    for (const char *at = scan->start; (at = memchr(at, separator, scan->end - at));) {
        const char *start = rf_skip(++at, RF_QUOTE | RF_BLANK, 2),
                   *end = rf_is(*start, RF_DIGIT) ? skip_date(start, false) : NULL;
        const char *next = end ? rf_skip(end, RF_QUOTE, 1) : NULL;
        if (end && end - start == sizeof "1999-12-31" - 1 &&
            (*next == separator || next == scan->end) &&
            rf_after(rf_is(start[2], RF_DIGIT) ? start : end - 4, "19"))
            rf_hide(scan, start, end, RF_CLASS_DATE_OF_BIRTH);
    }
}
