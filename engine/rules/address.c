#include "engine/rules/address.h"

#include "engine/rules/address_parts.h"
#include "engine/rules/lookalike.h"
#include "engine/rules/shapes.h"

enum {
    MAX_EAST_ASIAN_BYTES = 72,
};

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
    rf_claim(scan, include_number(scan, start), rf_skip_address_tail(street_end), RF_CLASS_ADDRESS);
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
        at =
            rf_skip_back(scan, end - has_stop, RF_ALNUM | RF_FOREIGN | RF_DASH, RF_MAX_PLACE_BYTES);
        uint32_t traits = rf_traits_of(at, end);
        if (at == end - has_stop || rf_is_wide(*at) || (has_stop && end - at > 4) ||
            traits & RF_TRAIT_MONTH || !rf_is_one_of(rf_behind(scan, at, 1), " \n\"(>"))
            break;
        if (rf_is(*at, RF_DIGIT) || (rf_is_capitalised(at) && !(traits & RF_TRAIT_COMMON)))
            start = at;
        else if (traits & RF_TRAIT_COMMON ||
                 (!(traits & RF_TRAIT_PARTICLE) && end - at > 2 + has_stop))
            break;
    }
    return start;
}

/* "Springfield, IL 62704", from its ZIP code. */
static bool find_american_town(struct rf_scan *scan, const char *at)
{
    static const char states[] =
        "al ak az ar ca co ct de dc fl ga hi id il in ia ks ky la me md ma mi mn ms mo mt ne "
        "nv nh nj nm ny nc nd oh ok or pa pr ri sc sd tn tx ut vt va wa wv wi wy aa ae ap";
    const char *state_end = rf_skip_back(scan, at, RF_BLANK, 2),
               *state = rf_skip_back(scan, state_end, RF_UPPER, 3);
    const char *end = rf_skip_postcode(at), *start = rf_skip_back(scan, state, RF_BLANK, 2);
    if (!end || state_end == at || start == state || !rf_is_listed(state, state_end, states))
        return false;
    bool is_military = rf_follows(scan, start, "apo fpo dpo");
    if (!is_military && rf_behind(scan, start--, 1) != ',')
        return false;
    const char *town = NULL;
    for (int words = 0; words < 3; words++) {
        const char *word = rf_skip_back(scan, start, RF_LETTER, RF_MAX_PLACE_BYTES);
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

/* 서울시 강남구 테헤란로 123, from its number. */
static bool find_korean(struct rf_scan *scan, const char *at)
{
    const char *start = at - 1, *end = rf_skip(at, RF_DIGIT | RF_DASH, 9);
    if (!rf_follows(scan, start, "로 길 동"))
        return false;
    const char *street = start =
        rf_skip_back(scan, start, RF_FOREIGN | RF_DIGIT, RF_MAX_PLACE_BYTES);
    for (int words = 0;
         words < 3 && rf_follows(scan, start - (start > scan->start), "시 구 군 도 읍 면"); words++)
        start = rf_skip_back(scan, start - 1, RF_FOREIGN, RF_MAX_PLACE_BYTES);
    if (start == street || rf_is(*end, RF_ALNUM) || rf_after_listed(end, "년 월 일 시 분 명 개 원"))
        return false;
    rf_claim(scan, start, end, RF_CLASS_ADDRESS);
    return true;
}

/* "the 2008 Wall Street crash", "5 Supreme Court cases" */
static bool counts_things(const struct rf_scan *scan, const char *at, const char *end)
{
    const char *noun_end = rf_skip(end + (*end == ' '), RF_LOWER, RF_MAX_PLACE_BYTES);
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
    const char *postcode_end = rf_skip_postcode(postcode);
    if (!postcode_end || *postcode_end != ' ' || !rf_is(postcode_end[1], RF_UPPER) ||
        !rf_skip_place(postcode_end + 1) ||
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
    if (rf_is_wide(rf_behind(scan, at, 4)) && find_korean(scan, at))
        return true;
    if (digits_end - at == 5 && find_american_town(scan, at))
        return true;
    const char *name = rf_skip_house_number(at);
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
        end = rf_skip_street_name(first.end + 1, rf_after(name, "rue"));
    if (!end && name[-2] != ',' && !(scan->in_comment && rf_is(*name, RF_LOWER)))
        end = rf_skip_english_street(name);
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
                                      rf_is_capitalised(scan->previous.start);
    if ((!follows_name && !rf_is(*word->start, RF_UPPER)) || !ends_street(word, &stands_alone))
        return NULL;
    const char *start = rf_skip_back(scan, word->start, RF_LETTER | RF_DASH, RF_MAX_PLACE_BYTES);
    if (!stands_alone || start < word->start)
        return start;
    start = include_street(scan, start, 2); /* Berliner Straße */
    return rf_count(start, word->start, RF_LOWER) ? start : NULL;
}

/* A flat's number shows an address, whatever street precedes it. */
static void find_around_unit(struct rf_scan *scan, const struct rf_term *word)
{
    const char *end = rf_skip_unit(word->start);
    if (!end || !rf_count(word->end, end, RF_DIGIT))
        return;
    if (!rf_is_listed(word->start, word->end, "apt apartment suite flat") &&
        !(*end == ' ' && rf_after(end + 1, "box ")))
        return;
    const char *start = include_street(scan, word->start, RF_MAX_STREET_WORDS + 1);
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
        at = is_english ? NULL : rf_skip_street_name(at, false);
        if (!at || rf_is(*at, RF_DIGIT))
            return;
        at = rf_skip(at + (*at == ','), RF_BLANK, 1);
        const char *unit_end = rf_skip_unit(at);
        if (unit_end && !rf_is(*at, RF_DIGIT)) {
            claim(scan, start, unit_end);
            return;
        }
    } else if (!rf_skip_house_number(at) ||
               !(word->traits & RF_TRAIT_POST_BOX || (start = street_start(scan, word)))) {
        return;
    }
    const char *end = rf_skip_house_number(at);
    bool is_year =
        end == at + 4 && rf_after_listed(at, "19 20") && !(word->traits & RF_TRAIT_POST_BOX);
    if (end && !is_year)
        claim(scan, start, end);
}

/* In a sentence, only a number beside a name makes an address of what follows the cue. */
static void take_spoken_address(struct rf_scan *scan, const struct rf_label *label)
{
    const char *start = label->value, *end = rf_skip_cued_street(start);
    bool is_corner = rf_after(label->head.start, "corner");
    if (is_corner && end > start && rf_after(end + (*end == '.'), " and ")) {
        start = label->head.start;
        end = rf_skip_cued_street(end + (*end == '.') + sizeof " and " - 1);
    }
    const char *last = rf_skip_back(scan, end, RF_LETTER, RF_MAX_PLACE_BYTES);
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
