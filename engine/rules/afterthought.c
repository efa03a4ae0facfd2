#include "engine/rules/afterthought.h"

#include "engine/rules/lookalike.h"
#include "engine/rules/shapes.h"
#include "engine/rules/value.h"

enum {
    MAX_WORD_BYTES = 40,
    MAX_WORDS_BETWEEN = 3,
    MAX_COMMAND_BYTES = 64,
    FEWEST_PIN_DIGITS = 4,
    FEWEST_DIGITS = 7,
    MOST_DIGITS = 19,
};

/* Where the remark that holds `cue` opens, with "is my", "as the", "(" or "#"; or NULL. */
static const char *remark_start(const struct rf_scan *scan, const char *cue)
{
    const char *at = cue;
    for (int words = 0; words <= MAX_WORDS_BETWEEN; words++) {
        if (rf_behind(scan, at, 1) == '(')
            return at - 1;
        if (rf_behind(scan, at, 1) != ' ')
            break;
        const char *end = at - 1, *next = at;
        if (rf_behind(scan, end, 1) == '#')
            return end - 1;
        at = rf_skip_back(scan, end, RF_LETTER | RF_QUOTE, MAX_WORD_BYTES);
        struct rf_term article = rf_term_at(next);
        if ((rf_traits_of(at, end) & RF_TRAIT_COPULA || rf_is_listed(at, end, "as")) &&
            !rf_is_listed(at, end, "to") &&
            (article.traits & RF_TRAIT_POSSESSIVE ||
             rf_is_listed(next, article.end, "the your die das der el la le")))
            return at;
    }
    return NULL;
}

static void find_number(struct rf_scan *scan, const struct rf_label *label, const char *remark)
{
    const char *end = remark;
    while (end > scan->start && !rf_is(end[-1], RF_DIGIT) &&
           remark - end < (*remark == '#' ? MAX_COMMAND_BYTES : 2))
        end--;
    const char *start = rf_skip_back(scan, end, RF_DIGIT | RF_DASH | RF_BLANK, MAX_WORD_BYTES);
    start = rf_skip(start, RF_DASH | RF_BLANK, end - start);
    size_t digits = rf_count(start, end, RF_DIGIT);
    const char *word_end = rf_skip_back(scan, start, RF_BLANK, 1);
    bool is_called_serial =
        rf_term_at(rf_skip_back(scan, word_end, RF_LETTER, MAX_WORD_BYTES)).field >=
        RF_FIELD_SERIAL;
    if (digits >= (label->field == RF_FIELD_PIN ? FEWEST_PIN_DIGITS : FEWEST_DIGITS) &&
        digits <= MOST_DIGITS && !is_called_serial &&
        !rf_is(rf_behind(scan, start, 1), RF_ALNUM | RF_DOT) && !rf_is(*end, RF_ALNUM) &&
        !rf_shape_time(start))
        rf_hide(scan, start, end, rf_field_class(label->field));
}

static void find_password(struct rf_scan *scan, const char *remark)
{
    const char *end = rf_skip_back(scan, remark, RF_BLANK | RF_QUOTE, 2),
               *start = rf_skip_back(scan, end, RF_UNQUOTED, MAX_WORD_BYTES);
    const char *phrase = rf_skip_back(scan, end, RF_UNQUOTED | RF_BLANK, MAX_WORD_BYTES);
    bool is_quoted = rf_is(*end, RF_QUOTE) && rf_behind(scan, phrase, 1) == *end && *end != '`' &&
                     !scan->in_comment;
    start = is_quoted ? phrase : start;
    if (end - start >= 6 && rf_is(*remark, RF_LETTER) && rf_is(*start, RF_ALNUM) &&
        (is_quoted || rf_count(start, end, RF_DIGIT)) && !rf_is_placeholder(start, end))
        rf_hide(scan, start, end, RF_CLASS_SECRET);
}

void rf_find_value_before(struct rf_scan *scan, const struct rf_label *label)
{
    bool is_number = label->field == RF_FIELD_PHONE ||
                     (label->field == RF_FIELD_PIN && !label->weak) ||
                     (label->field >= RF_FIELD_CARD && label->field <= RF_FIELD_GOV_ID);
    if ((!is_number && label->field != RF_FIELD_PASSWORD) || (label->weak && !label->owned) ||
        label->syntax != RF_SYNTAX_PROSE || rf_is(*label->value, RF_DIGIT))
        return;
    const char *remark = remark_start(scan, label->head.start);
    if (remark && is_number)
        find_number(scan, label, remark);
    else if (remark)
        find_password(scan, remark);
}
