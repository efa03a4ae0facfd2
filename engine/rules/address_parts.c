#include "engine/rules/address_parts.h"

#include "engine/rules/shapes.h"

enum {
    MAX_TAIL_PARTS = 10
};

/* Past a word with its hyphens and apostrophes. */
static const char *skip_word(const char *at)
{
    const char *end = at;
    while (end - at < RF_MAX_PLACE_BYTES && !rf_is_wide(*end) &&
           (rf_is(*end, RF_LETTER | RF_FOREIGN) ||
            (end > at && rf_is_one_of(*end, "-'") && rf_is(end[1], RF_LETTER | RF_FOREIGN))))
        end++;
    return end;
}

bool rf_is_capitalised(const char *at)
{
    return rf_is(*at, RF_UPPER | RF_FOREIGN) || (rf_is_one_of(*at, "dl") && at[1] == '\'');
}

const char *rf_skip_house_number(const char *at)
{
    const char *end = rf_skip(at, RF_DIGIT, 6);
    if (end == at)
        return NULL;
    end += rf_is(*end, RF_LETTER);
    if (rf_is_one_of(*end, "-/") && rf_is(end[1], RF_DIGIT))
        end = rf_skip(end + 1, RF_DIGIT, 4);
    return rf_number_goes_on(end) || *end == '%' ? NULL : end;
}

const char *rf_skip_postcode(const char *at)
{
    const char *end = rf_shape_postcode(at);
    if (!end) {
        const char *digits = rf_is(*at, RF_UPPER) && at[1] == '-' ? at + 2 : at;
        end = rf_skip(digits, RF_DIGIT, 7);
        if (end > digits + 1 && (*end == '-' || (*end == ' ' && end - digits == 3)) &&
            rf_all(end + 1, end + 3, RF_DIGIT))
            end = rf_skip(end + 1, RF_DIGIT, 4);
        if (end - digits < 4 || rf_shape_time(at) || rf_shape_phone(at))
            return NULL;
    }
    return rf_number_goes_on(end) ? NULL : end;
}

const char *rf_skip_unit(const char *at)
{
    struct rf_term word = rf_term_at(at);
    const char *end = word.end;
    if (rf_is(*at, RF_DIGIT) && end - at <= 2) {
        end += *end == '.' && rf_is_one_of(end[1], "oa");
        const char *suffix_end = rf_skip(end, RF_LETTER, 3);
        struct rf_term next = rf_term_at(suffix_end + (*suffix_end == ' '));
        if (next.traits & RF_TRAIT_UNIT ||
            (next.end - next.start == 1 && rf_is(*next.start, RF_UPPER)))
            return next.end;
        return suffix_end - end == 1 && !rf_is(*suffix_end, RF_ALNUM) ? suffix_end : NULL;
    }
    if (*at != '#' && !(word.traits & (RF_TRAIT_UNIT | RF_TRAIT_POST_BOX)))
        return NULL;
    end += *end == '.';
    end += *end == ' ';
    end += *end == '#' ? 1 + (end[1] == ' ') : 0;
    const char *designator_end = rf_skip(end, RF_ALNUM | RF_DASH, 8);
    if (rf_count(end, designator_end, RF_DIGIT) ||
        (designator_end - end == 1 && rf_is(*end, RF_UPPER)))
        return designator_end;
    return rf_is_listed(at, word.end, "s/n bajo izq izda izquierda dcha derecha г") ? word.end
                                                                                    : NULL;
}

const char *rf_skip_place(const char *at)
{
    const char *end = NULL;
    for (int words = 0; words < 4; words++) {
        const char *word_end = skip_word(at);
        struct rf_term term = rf_term_at(at);
        bool is_label = rf_is_one_of(*word_end, ":=@") || rf_is(*word_end, RF_IDENTIFIER) ||
                        (term.end >= word_end && term.field && !(term.traits & RF_TRAIT_WEAK) &&
                         term.field != RF_FIELD_LOCALITY && term.field < RF_FIELD_SERIAL);
        bool is_state = word_end - at == 2 && rf_all(at, word_end, RF_UPPER);
        uint32_t traits = rf_traits_of(at, word_end);
        if (word_end == at || is_label ||
            rf_is_listed(at, word_end,
                         "monday tuesday wednesday thursday friday saturday sunday attention") ||
            (word_end - at == 1 && (*at == 'I' || *word_end == '.')) ||
            (traits & RF_TRAIT_UNIT && word_end - at > 3))
            break;
        if (rf_is_capitalised(at) &&
            (is_state || traits & RF_TRAIT_PARTICLE ||
             !(traits & (RF_TRAIT_COMMON | RF_TRAIT_FILLER)) || rf_after(at, "new ")))
            end = word_end;
        else if (!end || !(traits & RF_TRAIT_PARTICLE || rf_is_listed(at, word_end, "am upon sur")))
            break;
        word_end += *word_end == '.' && rf_is_listed(at, word_end, "st ft mt г");
        if (*word_end != ' ')
            break;
        at = word_end + 1;
    }
    return end;
}

const char *rf_skip_address_tail(const char *end)
{
    bool after_postcode = false;
    for (int parts = 0, places = 0; parts < MAX_TAIL_PARTS; parts++) {
        const char *at = end + (*end == '.');
        bool after_stop = at > end,
             after_comma = *at == ',' || (rf_after(at, " - ") && !after_stop);
        at = rf_skip(at + (*at == ',' ? 1 : after_comma ? 2 : 0), RF_BLANK, 2);
        if (at == end + after_stop)
            break;
        const char *next = rf_skip_unit(at);
        if (!next && (next = rf_skip_postcode(at))) {
            after_postcode = true;
        } else if (!next && places < 4 && (next = rf_skip_place(at + (*at == '(')))) {
            const char *beyond = rf_skip(next + (*next == ','), RF_BLANK, 2);
            bool ends_phrase = *next != ' ' || !rf_is(next[1], RF_LOWER);
            bool leads_on = rf_skip_postcode(beyond) || (*next == ',' && !after_stop);
            if (*at == '(' ? *next++ != ')'
                           : !(leads_on || after_comma ||
                               (!after_stop && (after_postcode || ends_phrase))))
                break;
            places++;
        }
        if (!next)
            break;
        end = next;
    }
    return end;
}

const char *rf_skip_cued_street(const char *at)
{
    const char *end = at;
    bool any_case = false;
    for (int words = 0; words < RF_MAX_STREET_WORDS + 2; words++) {
        const char *number_end = rf_skip_house_number(at),
                   *next = number_end ? number_end : skip_word(at);
        uint32_t traits = rf_traits_of(at, next);
        if (next == at || (!words && rf_is(*at, RF_LOWER) && traits & RF_TRAIT_PARTICLE) ||
            rf_is_one_of(*next, ":=@_") || traits & RF_TRAIT_MONTH ||
            (traits & RF_TRAIT_UNIT && next - at > 2 && words))
            break;
        /* In lower case, a street's name shows only by a number on either side. */
        if (words == 1 && rf_is(end[-1], RF_DIGIT) && rf_is(*at, RF_LOWER) &&
            !(traits & RF_TRAIT_FILLER))
            any_case = rf_skip_house_number(rf_skip(next, RF_LOWER | RF_BLANK, 24));
        if (number_end || (rf_is_capitalised(at) && !(*at == 'I' && next - at == 1)))
            end = next;
        else if (traits & RF_TRAIT_COMMON ||
                 !(any_case || traits & RF_TRAIT_PARTICLE || next - at <= 2 || *next == '.'))
            break;
        next += *next == '.' && next - at <= 3 && !number_end;
        if (*next != ' ')
            break;
        at = next + 1;
    }
    return end;
}

const char *rf_skip_english_street(const char *at)
{
    const char *end = NULL;
    bool is_lower = rf_is(*at, RF_LOWER);
    for (int words = 0; words < RF_MAX_STREET_WORDS - 1; words++) {
        const char *digits_end = rf_skip(at, RF_DIGIT, 3), *word_end = skip_word(digits_end);
        uint32_t traits = rf_traits_of(at, word_end);
        if (word_end == digits_end ||
            (digits_end > at && !rf_is_listed(digits_end, word_end, "st nd rd th")) ||
            rf_is(*word_end, RF_IDENTIFIER))
            break;
        bool is_plain = rf_is_listed(at, word_end, "street st avenue ave road rd boulevard blvd");
        bool is_proper = words && !is_lower && rf_is(*at, RF_UPPER);
        bool is_vague = is_proper && traits & RF_TRAIT_STREET_VAGUE;
        if ((is_vague &&
             (end || rf_count(word_end, rf_skip_address_tail(word_end), RF_DIGIT) > 1)) ||
            (is_proper && end &&
             rf_is_listed(at, word_end, "n s e w ne nw se sw north south east west")))
            return word_end;
        if (is_lower && words > 1 && rf_is(*at, RF_UPPER) && !is_plain)
            break; /* 3 blocks along Fifth Avenue */
        if (traits & RF_TRAIT_STREET_LAST && (is_proper || (words && is_plain)))
            end = word_end;
        else if (end || (rf_is(*at, RF_LOWER) &&
                         (!is_lower || words > 1 || traits & (RF_TRAIT_COMMON | RF_TRAIT_FILLER))))
            break;
        word_end += *word_end == '.' && word_end - at <= 2 && !end;
        if (*word_end != ' ')
            break;
        at = word_end + 1;
    }
    return end;
}

const char *rf_skip_street_name(const char *at, bool any_case)
{
    const char *end = NULL;
    for (int words = 0; words < RF_MAX_STREET_WORDS; words++) {
        const char *word_end = skip_word(at);
        uint32_t traits = rf_traits_of(at, word_end);
        if (word_end == at || rf_is(*word_end, RF_UNDERSCORE) || (end && traits & RF_TRAIT_UNIT))
            break;
        if (!(traits & RF_TRAIT_PARTICLE) && (rf_is_capitalised(at) || (any_case && !end)))
            end = word_end;
        else if (!(traits & RF_TRAIT_PARTICLE))
            break;
        word_end += *word_end == '.' && word_end - at <= 4;
        if (*word_end != ' ')
            break;
        at = word_end + 1;
    }
    return end;
}
