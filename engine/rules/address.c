#include "engine/rules/address.h"

#include "engine/rules/secret.h"
#include "engine/rules/shapes.h"

#include <string.h>

enum {
    MAX_WORD_BYTES = 48,
    MAX_STREET_WORDS = 6,
    MAX_TAIL_PARTS = 10,
    MAX_EAST_ASIAN_BYTES = 72,
};

static const char *skip_word(const char *at)
{
    const char *end = at;
    while (end - at < MAX_WORD_BYTES && !rf_is_wide(*end) &&
           (rf_is(*end, RF_LETTER | RF_FOREIGN) ||
            (end > at && rf_is_one_of(*end, "-'") && rf_is(end[1], RF_LETTER | RF_FOREIGN))))
        end++;
    return end;
}

/* Folding leaves Cyrillic without capitals, so any foreign word counts. */
static bool is_capitalised(const char *at)
{
    return rf_is(*at, RF_UPPER | RF_FOREIGN) || (rf_is_one_of(*at, "dl") && at[1] == '\'');
}

/* Past "12", "12b", "12-14" or "12/3", or NULL. */
static const char *skip_house_number(const char *at)
{
    const char *end = rf_skip(at, RF_DIGIT, 6);
    if (end == at)
        return NULL;
    end += rf_is(*end, RF_LETTER);
    if (rf_is_one_of(*end, "-/") && rf_is(end[1], RF_DIGIT))
        end = rf_skip(end + 1, RF_DIGIT, 4);
    return rf_number_goes_on(end) || *end == '%' ? NULL : end;
}

/* Past a postcode of any country, or NULL. */
static const char *skip_postcode(const char *at)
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

/* Past "Apt. 4B", "#12", "3º B" or "2nd floor", or NULL. */
static const char *skip_unit(const char *at)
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

/* Past the name of a town, region or country, or NULL. */
static const char *skip_place(const char *at)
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
            (word_end - at == 1 && (*at == 'I' || *word_end == '.')) ||
            (traits & RF_TRAIT_UNIT && word_end - at > 3))
            break;
        if (is_capitalised(at) &&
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

/* Past the rest of an address whose street ends at `end`. */
static const char *skip_tail(const char *end)
{
    bool after_postcode = false;
    for (int parts = 0, places = 0; parts < MAX_TAIL_PARTS; parts++) {
        const char *at = end + (*end == '.');
        bool after_stop = at > end,
             after_comma = *at == ',' || (rf_after(at, " - ") && !after_stop);
        at = rf_skip(at + (*at == ',' ? 1 : after_comma ? 2 : 0), RF_BLANK, 2);
        if (at == end + after_stop)
            break;
        const char *next = skip_unit(at);
        if (!next && (next = skip_postcode(at))) {
            after_postcode = true;
        } else if (!next && places < 4 && (next = skip_place(at + (*at == '(')))) {
            const char *beyond = rf_skip(next + (*next == ','), RF_BLANK, 2);
            bool ends_phrase = *next != ' ' || !rf_is(next[1], RF_LOWER);
            bool leads_on = skip_postcode(beyond) || (*next == ',' && !after_stop);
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

/* Back over a number that stands first: a flat's, a building's or a postcode. */
static const char *include_number(const struct rf_scan *scan, const char *at)
{
    if (rf_behind(scan, at, 1) != ' ')
        return at;
    const char *start = rf_skip_back(scan, at - 1, RF_DIGIT, 6);
    return start < at - 1 && rf_is_one_of(rf_behind(scan, start, 1), " \n") ? start : at;
}

static bool claim(struct rf_scan *scan, const char *start, const char *street_end)
{
    rf_claim(scan, include_number(scan, start), skip_tail(street_end), RF_CLASS_ADDRESS);
    return true;
}

/* Back over a flat that is written first: "Flat 2, 14 Mill Lane". */
static const char *include_unit(const struct rf_scan *scan, const char *at)
{
    const struct rf_term *word = &scan->previous;
    if (!word->end || at - word->end > 10 || !(word->traits & RF_TRAIT_UNIT) ||
        word->end - word->start < 3)
        return at;
    return word->start;
}

/* Back over at most `limit` capitalised words and numbers, and the particles among them. */
static const char *include_street(const struct rf_scan *scan, const char *at, int limit)
{
    const char *start = at;
    for (int words = 0; words < limit && rf_behind(scan, at, 1) == ' '; words++) {
        const char *end = at - 1 - (rf_behind(scan, at, 2) == ',' && !words);
        bool has_stop = rf_behind(scan, end, 1) == '.';
        at = rf_skip_back(scan, end - has_stop, RF_ALNUM | RF_FOREIGN | RF_DASH, MAX_WORD_BYTES);
        uint32_t traits = rf_traits_of(at, end);
        if (at == end - has_stop || rf_is_wide(*at) || (has_stop && end - at > 4) ||
            traits & RF_TRAIT_MONTH || !rf_is_one_of(rf_behind(scan, at, 1), " \n\"(>"))
            break;
        if (rf_is(*at, RF_DIGIT) || (is_capitalised(at) && !(traits & RF_TRAIT_COMMON)))
            start = at;
        else if (traits & RF_TRAIT_COMMON ||
                 (!(traits & RF_TRAIT_PARTICLE) && end - at > 2 + has_stop))
            break;
    }
    return start;
}

/* Past the capitalised words and numbers of a street that a cue has announced, or `at`. */
static const char *skip_cued_street(const char *at)
{
    const char *end = at;
    bool any_case = false;
    for (int words = 0; words < MAX_STREET_WORDS + 2; words++) {
        const char *number_end = skip_house_number(at),
                   *next = number_end ? number_end : skip_word(at);
        uint32_t traits = rf_traits_of(at, next);
        if (next == at || (!words && rf_is(*at, RF_LOWER) && traits & RF_TRAIT_PARTICLE) ||
            rf_is_one_of(*next, ":=@_") || traits & RF_TRAIT_MONTH ||
            (traits & RF_TRAIT_UNIT && next - at > 2 && words))
            break;
        /* In lower case, a street's name shows only by a number on either side. */
        if (words == 1 && rf_is(end[-1], RF_DIGIT) && rf_is(*at, RF_LOWER) &&
            !(traits & RF_TRAIT_FILLER))
            any_case = skip_house_number(rf_skip(next, RF_LOWER | RF_BLANK, 24));
        if (number_end || (is_capitalised(at) && !(*at == 'I' && next - at == 1)))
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

/* Past "North Main Street", or NULL. */
static const char *skip_english_street(const char *at)
{
    const char *end = NULL;
    bool is_lower = rf_is(*at, RF_LOWER);
    for (int words = 0; words < MAX_STREET_WORDS - 1; words++) {
        const char *digits_end = rf_skip(at, RF_DIGIT, 3), *word_end = skip_word(digits_end);
        uint32_t traits = rf_traits_of(at, word_end);
        if (word_end == digits_end ||
            (digits_end > at && !rf_is_listed(digits_end, word_end, "st nd rd th")) ||
            rf_is(*word_end, RF_IDENTIFIER))
            break;
        bool is_plain = rf_is_listed(at, word_end, "street st avenue ave road rd boulevard blvd");
        bool is_proper = words && !is_lower && rf_is(*at, RF_UPPER);
        bool is_vague = is_proper && traits & RF_TRAIT_STREET_VAGUE;
        if ((is_vague && (end || rf_count(word_end, skip_tail(word_end), RF_DIGIT) > 1)) ||
            (is_proper && end &&
             rf_is_listed(at, word_end, "n s e w ne nw se sw north south east west")))
            return word_end;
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

/* Past the name that follows a word such as "rue", or NULL. */
static const char *skip_street_name(const char *at, bool any_case)
{
    const char *end = NULL;
    for (int words = 0; words < MAX_STREET_WORDS; words++) {
        const char *word_end = skip_word(at);
        uint32_t traits = rf_traits_of(at, word_end);
        if (word_end == at || rf_is(*word_end, RF_UNDERSCORE) || (end && traits & RF_TRAIT_UNIT))
            break;
        if (!(traits & RF_TRAIT_PARTICLE) && (is_capitalised(at) || (any_case && !end)))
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

/* "Springfield, IL 62704", from its ZIP code. */
static bool find_american_town(struct rf_scan *scan, const char *at)
{
    static const char states[] =
        "al ak az ar ca co ct de dc fl ga hi id il in ia ks ky la me md ma mi mn ms mo mt ne "
        "nv nh nj nm ny nc nd oh ok or pa pr ri sc sd tn tx ut vt va wa wv wi wy aa ae ap";
    const char *state_end = rf_skip_back(scan, at, RF_BLANK, 2),
               *state = rf_skip_back(scan, state_end, RF_UPPER, 3);
    const char *end = skip_postcode(at), *start = rf_skip_back(scan, state, RF_BLANK, 2);
    if (!end || state_end == at || start == state || !rf_is_listed(state, state_end, states))
        return false;
    bool is_military = rf_follows(scan, start, "apo fpo dpo");
    if (!is_military && rf_behind(scan, start--, 1) != ',')
        return false;
    const char *town = NULL;
    for (int words = 0; words < 3; words++) {
        const char *word = rf_skip_back(scan, start, RF_LETTER, MAX_WORD_BYTES);
        if (word == start || !rf_is(*word, RF_UPPER))
            break;
        town = word;
        if (rf_behind(scan, word, 1) != ' ')
            break;
        start = word - 1;
    }
    return town && !(rf_after(state, "id") && *end != '-' && rf_term_at(town).traits) &&
           claim(scan, town, end);
}

/* 北京市朝阳区建国路88号 or 千代田区千代田1-1-1, from its number. */
static bool find_east_asian(struct rf_scan *scan, const char *at, const char *digits_end)
{
    bool is_chinese =
        rf_after_listed(digits_end, "号 號 弄") && rf_follows(scan, at, "路 街 道 巷 胡同 段");
    const char *start = at,
               *end = *digits_end == '-' ? rf_skip(digits_end, RF_DIGIT | RF_DASH, 12) : digits_end;
    while (at - start < MAX_EAST_ASIAN_BYTES && rf_is_wide(rf_behind(scan, start, 3)) &&
           !rf_follows(scan, start, "在 是 址 于 到 为 往 至 住 は"))
        start -= 3;
    bool is_japanese = (*digits_end == '-' && digits_end - at <= 2) || rf_after(digits_end, "丁目");
    if (!is_chinese && !(is_japanese && (memmem(start, at - start, "区", 3) ||
                                         memmem(start, at - start, "市", 3) ||
                                         memmem(start, at - start, "町", 3))))
        return false;
    for (const char *next = end;
         next - digits_end < MAX_EAST_ASIAN_BYTES && rf_is(*next, RF_ALNUM | RF_FOREIGN);) {
        bool is_unit = rf_after_listed(next, "号 號 弄 室 楼 樓 层 栋 座 元 院 目 番");
        next = rf_next_character(next);
        end = is_unit ? next : end;
    }
    rf_claim(scan, start, end, RF_CLASS_ADDRESS);
    return true;
}

/* "the 2008 Wall Street crash", "5 Supreme Court cases" */
static bool counts_things(const struct rf_scan *scan, const char *at, const char *end)
{
    const char *noun_end = rf_skip(end + (*end == ' '), RF_LOWER, MAX_WORD_BYTES);
    if (*end != ' ' || noun_end == end + 1 ||
        rf_traits_of(end + 1, noun_end) & (RF_TRAIT_COMMON | RF_TRAIT_FILLER | RF_TRAIT_UNIT))
        return false;
    return noun_end[-1] == 's' || (scan->previous.end && scan->previous.end + 1 == at &&
                                   rf_is_listed(scan->previous.start, scan->previous.end, "the"));
}

/* "Am Anger 4, 10115 Berlin", from its number: whatever the street is called, the rest shows it. */
static bool find_before_postcode(struct rf_scan *scan, const char *at, const char *end)
{
    const char *postcode = end + (*end == ',');
    if (*postcode++ != ' ' || !rf_is(*postcode, RF_DIGIT) || end - at > 4 || !scan->previous.end ||
        at - scan->previous.end > 2)
        return false;
    const char *postcode_end = skip_postcode(postcode);
    if (!postcode_end || *postcode_end != ' ' || !rf_is(postcode_end[1], RF_UPPER) ||
        !skip_place(postcode_end + 1) ||
        (postcode_end - postcode == 4 && (*end != ',' || rf_after_listed(postcode, "19 20"))))
        return false;
    const char *start = include_street(scan, at, 3);
    return rf_count(start, at, RF_LOWER) && !scan->previous.field && claim(scan, start, end);
}

bool rf_find_numbered_address(struct rf_scan *scan, const char *at)
{
    const char *digits_end = rf_skip(at, RF_DIGIT, 7);
    if (rf_is_wide(rf_behind(scan, at, 3)) && find_east_asian(scan, at, digits_end))
        return true;
    if (digits_end - at == 5 && find_american_town(scan, at))
        return true;
    const char *name = skip_house_number(at);
    if (!name || rf_number_began(scan, at) ||
        (rf_behind(scan, at, 1) == ':' && rf_is(rf_behind(scan, at, 2), RF_DIGIT)))
        return false;
    if (find_before_postcode(scan, at, name))
        return true;
    name += *name == ',';
    if (*name++ != ' ' || !rf_is(*name, RF_ALNUM))
        return false;
    if (rf_after_listed(name, "bis ter") && name[3] == ' ')
        name += 4;
    struct rf_term first = rf_term_at(name);
    const char *end = NULL;
    if (first.traits & RF_TRAIT_STREET_FIRST && *first.end == ' ' && !rf_after(name, "via"))
        end = skip_street_name(first.end + 1, rf_after(name, "rue"));
    if (!end && name[-2] != ',' && !(scan->in_comment && rf_is(*name, RF_LOWER)))
        end = skip_english_street(name);
    return end && !counts_things(scan, at, end) && claim(scan, include_unit(scan, at), end);
}

bool rf_find_postcode(struct rf_scan *scan, const char *at)
{
    const char *end = rf_shape_postcode(at);
    return end && !rf_number_goes_on(end) && !rf_is(rf_behind(scan, at, 1), RF_DOTTED) &&
           claim(scan, at, end);
}

/* Whether the word is, or ends in, one that follows a street's name and precedes the number. */
static bool ends_street(const struct rf_term *word, bool *stands_alone)
{
    static const char endings[] = "strasse str weg platz allee gasse damm ufer chaussee straat "
                                  "laan gracht plein kade singel dijk "
                                  "gatan vagen gata gaten veien vegen vegur braut vej gade katu "
                                  "kuja ntie utca ulica cesta terrasse";
    *stands_alone = rf_is_listed(word->start, word->end, endings) ||
                    rf_is_listed(word->start, word->end, "ut utja krt vei vag tie") ||
                    rf_after(word->start, "u.");
    return *stands_alone || (rf_is(*word->start, RF_UPPER) &&
                             (rf_is(word->end[-1], RF_LOWER) ||
                              !rf_ends_with_listed(word->start, word->end, "str")) &&
                             rf_ends_with_listed(word->start, word->end, endings));
}

/* Where the address starts that has `word` between its street's name and number, or NULL. */
static const char *street_start(const struct rf_scan *scan, const struct rf_term *word)
{
    bool stands_alone, follows_name = scan->previous.end && word->start - scan->previous.end == 1 &&
                                      is_capitalised(scan->previous.start);
    if ((!follows_name && !rf_is(*word->start, RF_UPPER)) || !ends_street(word, &stands_alone))
        return NULL;
    const char *start = rf_skip_back(scan, word->start, RF_LETTER | RF_DASH, MAX_WORD_BYTES);
    if (!stands_alone || start < word->start)
        return start;
    start = include_street(scan, start, 2); /* Berliner Straße */
    return rf_count(start, word->start, RF_LOWER) ? start : NULL;
}

/* A flat's number shows an address, whatever street precedes it. */
static void find_around_unit(struct rf_scan *scan, const struct rf_term *word)
{
    const char *end = skip_unit(word->start);
    if (!end || !rf_count(word->end, end, RF_DIGIT))
        return;
    if (!rf_is_listed(word->start, word->end, "apt apartment suite flat") &&
        !(*end == ' ' && rf_after(end + 1, "box ")))
        return;
    const char *start = include_street(scan, word->start, MAX_STREET_WORDS + 1);
    bool leads_line = rf_skip_back(scan, word->start, RF_BLANK | RF_SYMBOL, 8) == scan->start;
    bool has_street = rf_count(start, word->start, RF_DIGIT) &&
                      rf_count(start, word->start, RF_LETTER | RF_FOREIGN);
    bool is_vague = rf_is_listed(word->start, word->end, "suite flat") ||
                    !rf_is(*word->start, RF_UPPER) || !rf_is(word->start[1], RF_LOWER);
    if (has_street || !is_vague ||
        (leads_line && !rf_is(*rf_skip_blanks(end), RF_LOWER) && *end != ':'))
        claim(scan, has_street ? start : word->start, end);
}

void rf_find_named_address(struct rf_scan *scan, const struct rf_term *word)
{
    const char *start = word->start;
    bool is_calle = rf_after(start, "c/") && rf_is_one_of(rf_behind(scan, start, 1), " \n");
    const char *at = word->end + (*word->end == '.' || is_calle);
    at += *at == ' ';
    if (at == word->end)
        return;
    if (word->traits & RF_TRAIT_UNIT)
        find_around_unit(scan, word);
    if (!rf_is(*at, RF_DIGIT) && (word->traits & RF_TRAIT_STREET_FIRST || is_calle)) {
        bool is_english =
            rf_is_listed(start, word->end, "via place cours av bd avenue boulevard") &&
            rf_is(*start, RF_LOWER);
        at = is_english ? NULL : skip_street_name(at, false);
        if (!at || rf_is(*at, RF_DIGIT))
            return;
        at = rf_skip(at + (*at == ','), RF_BLANK, 1);
        const char *unit_end = skip_unit(at);
        if (unit_end && !rf_is(*at, RF_DIGIT)) {
            claim(scan, start, unit_end);
            return;
        }
    } else if (!skip_house_number(at) ||
               !(word->traits & RF_TRAIT_POST_BOX || (start = street_start(scan, word)))) {
        return;
    }
    const char *end = skip_house_number(at);
    bool is_year =
        end == at + 4 && rf_after_listed(at, "19 20") && !(word->traits & RF_TRAIT_POST_BOX);
    if (end && !is_year)
        claim(scan, start, end);
}

/* In a sentence, only a number beside a name makes an address of what follows the cue. */
static void take_spoken_address(struct rf_scan *scan, const struct rf_label *label)
{
    const char *start = label->value, *end = skip_cued_street(start);
    bool is_corner = rf_after(label->head.start, "corner");
    if (is_corner && end > start && rf_after(end + (*end == '.'), " and ")) {
        start = label->head.start;
        end = skip_cued_street(end + (*end == '.') + sizeof " and " - 1);
    }
    const char *last = rf_skip_back(scan, end, RF_LETTER, MAX_WORD_BYTES);
    bool is_located = rf_count(start, end, RF_DIGIT) ||
                      (is_corner && rf_traits_of(last, end) & RF_TRAIT_STREET_LAST);
    if (is_located && rf_count(label->value, end, RF_LOWER | RF_FOREIGN) >= 3 &&
        rf_count(start, end, RF_BLANK) && !scan->in_comment)
        claim(scan, start, end);
}

void rf_take_labelled_address(struct rf_scan *scan, const struct rf_label *label)
{
    const char *start = label->value, *end = label->limit;
    bool is_whole = label->syntax == RF_SYNTAX_DELIMITED;
    if (!is_whole) {
        end = start;
        while (
            end - start < RF_MAX_VALUE_BYTES &&
            (rf_is(*end, RF_ALNUM | RF_FOREIGN | RF_DOT | RF_DASH) || rf_is_one_of(*end, " ,/#'")))
            end++;
        if (rf_is_one_of(*end, ":=@")) /* the next label */
            end = rf_skip_back(scan, end, RF_DOTTED | RF_FOREIGN, end - start);
        while (end > start && rf_is_one_of(end[-1], " ,."))
            end--;
        if (label->leads_line && rf_after(label->head.start, "adr") &&
            memchr(start, ';', label->limit - start)) { /* vCard */
            rf_hide(scan, rf_skip(start, RF_SYMBOL, 4), label->limit, RF_CLASS_ADDRESS);
            return;
        }
        if (label->spoken || !label->leads_line || label->like_code ||
            rf_term_at(start).traits & RF_TRAIT_COMMON) {
            if (!label->like_code && (label->syntax > RF_SYNTAX_PROSE ||
                                      rf_count(label->head.start, label->head.end, RF_BLANK)))
                take_spoken_address(scan, label);
            return;
        }
    }
    if (end - start > RF_MAX_VALUE_BYTES || rf_is_placeholder(start, end))
        return;
    /* Memory, networks and mail have addresses too, but not of several words and a number. */
    const char *first_end = rf_skip(start, RF_VISIBLE, end - start);
    bool is_postal = rf_count(start, end, RF_DIGIT) &&
                     rf_count(start, end, RF_UPPER | RF_FOREIGN) &&
                     (first_end < end || rf_is_wide(*start)) &&
                     rf_count(start, end, RF_LETTER | RF_FOREIGN) >= 5 &&
                     rf_count(start, first_end, RF_DOT) < 2 && !rf_after(start, "0x") &&
                     !memchr(start, ':', end - start) && !memchr(start, '<', end - start) &&
                     !memchr(start, '@', end - start);
    if (is_postal ||
        (!label->weak && (is_whole || rf_is(*start, RF_UPPER | RF_DIGIT | RF_FOREIGN)) &&
         !memchr(start, '@', end - start)))
        rf_hide(scan, start, end, RF_CLASS_ADDRESS);
}
