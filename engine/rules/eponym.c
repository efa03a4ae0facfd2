#include "engine/rules/eponym.h"

enum {
    MAX_SURNAME_BYTES = 24,
    MAX_SURNAMES = 3,
};

static bool is_eponym(const char *start, const char *end)
{
    if (!rf_is(*start, RF_UPPER))
        return false;
    struct rf_term word = rf_term_at(start);
    return word.end == end && word.signs & RF_SIGN_EPONYM;
}

/* Back over a word, and the one sign or space before `at`. */
static const char *word_before(const struct rf_scan *scan, const char *at)
{
    return at > scan->start ? rf_skip_back(scan, at - 1, RF_LETTER, MAX_SURNAME_BYTES) : at;
}

/* A title or a first name makes a living person of a surname: "Mrs Wilson's test". */
static bool ends_full_name(const struct rf_scan *scan, const char *surname)
{
    if (rf_behind(scan, surname, 1) != ' ')
        return false;
    bool has_dot = rf_behind(scan, surname, 2) == '.';
    const char *end = surname - 1 - has_dot, *start = word_before(scan, end + 1);
    uint32_t traits = rf_traits_of(start, end);
    if (traits & (RF_TRAIT_TITLE | RF_TRAIT_ROLE))
        return true;
    return rf_is(*start, RF_UPPER) && (!has_dot || end - start == 1) &&
           !(traits & (RF_TRAIT_COMMON | RF_TRAIT_FILLER)) && !rf_term_at(start).signs;
}

static void spare_before(struct rf_scan *scan, const struct rf_term *thing)
{
    if (!rf_is_one_of(rf_behind(scan, thing->start, 1), " -"))
        return;
    const char *end = thing->start - 1;
    if (rf_behind(scan, end, 2) == '\'' && end[-1] == 's')
        end -= 2;
    else if (rf_behind(scan, end, 1) == '\'')
        end--;
    const char *start = word_before(scan, end + 1);
    bool is_any_surname =
        thing->signs & RF_SIGN_ALWAYS_NAMED && rf_is(*start, RF_UPPER) && end + 1 == thing->start;
    if (!is_any_surname && !is_eponym(start, end))
        return;
    bool is_double = rf_behind(scan, start, 1) == '-';
    if (thing->signs & rf_term_at(start).signs & RF_SIGN_EVERYDAY &&
        !(is_double && thing->signs & RF_SIGN_NAMED))
        return; /* Wilson's test is most likely a patient's */
    for (int count = 1; count < MAX_SURNAMES; count++) { /* Diffie-Hellman, Hoehn and Yahr */
        const char *joint = start - (rf_follows(scan, start, "-") ? 1 : 0);
        if (start - scan->start > 5 && rf_after(start - 5, " and "))
            joint = start - 5;
        if (joint == start || !is_eponym(word_before(scan, joint + 1), joint))
            break;
        start = word_before(scan, joint + 1);
    }
    if (!ends_full_name(scan, start))
        rf_spare(scan, start, thing->end);
}

static void spare_after(struct rf_scan *scan, const struct rf_term *thing)
{
    if (*thing->end != ' ')
        return;
    const char *start = thing->end + 1, *link_end = rf_skip(start, RF_LOWER, 4);
    if (*link_end == ' ' && rf_is_listed(start, link_end, "de di van"))
        start = link_end + 1;
    else if (!rf_is_listed(thing->start, thing->end, "morbus"))
        return;
    const char *end = rf_skip(start, RF_LETTER, MAX_SURNAME_BYTES);
    if (is_eponym(start, end) && !(*end == ' ' && rf_is(end[1], RF_UPPER)))
        rf_spare(scan, thing->start, end);
}

void rf_spare_eponym(struct rf_scan *scan, const struct rf_term *word)
{
    if (word->signs & RF_SIGN_NAMED) {
        spare_before(scan, word);
        spare_after(scan, word);
    } else if (rf_behind(scan, word->start, 1) == '-' && rf_is(*word->start, RF_UPPER) &&
               !(*word->end == ',' && word->end[1] == ' ' && rf_is(word->end[2], RF_UPPER))) {
        spare_before(scan, word);
    }
}
