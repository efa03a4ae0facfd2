/* The state of one pass over a line of folded text, which all the families of rules share. */
#ifndef RF_ENGINE_RULES_SCAN_H
#define RF_ENGINE_RULES_SCAN_H

#include "engine/rules/lexicon.h"
#include "engine/rules/text.h"
#include "engine/span.h"

/* A word that has announced a value, which is still awaited. */
struct rf_cue {
    enum rf_field field;
    const char *from; /* the end of the cue's own words */
    int slack;        /* how many more unrelated words may pass */
    bool weak;        /* the word has other meanings */
    bool distant;     /* unrelated words have passed */
};

struct rf_scan {
    const char *start, *end; /* offsets count from `start` */
    struct rf_spans *found, *harmless;
    const char *resume;      /* all before it has been judged */
    struct rf_term previous; /* the last word passed */
    struct rf_cue cue;
    struct {
        const char *start, *end;
    } ahead; /* a label's value, which is judged before the words that lead up to it */
    struct {
        const char *start, *end;
    } above, below;  /* the lines of prose around this one, not folded */
    bool keyed;      /* the text is a value, and no line */
    bool wrapped;    /* the text is the seam of two lines, so its ends are not a line's */
    bool in_comment; /* of source code, where @ marks a parameter and dotted numbers cite standards
                      */
    bool about_versions; /* a word such as "upgrade" has been passed */
    bool in_armour;      /* within a private key, which may go on over many lines */
};

/* Applies all the rules from `start` to `end`, where '\n' or NUL stands. */
void rf_scan_line(struct rf_scan *scan);

static inline void rf_hide(struct rf_scan *scan, const char *start, const char *end,
                           enum rf_class kind)
{
    rf_spans_add(scan->found, start - scan->start, end - scan->start, kind);
}

static inline void rf_pass_over(struct rf_scan *scan, const char *end)
{
    if (scan->resume < end)
        scan->resume = end;
}

/* Hides a value that has nothing more in it to find. */
static inline void rf_claim(struct rf_scan *scan, const char *start, const char *end,
                            enum rf_class kind)
{
    rf_hide(scan, start, end, kind);
    rf_pass_over(scan, end);
}

/* Keeps the model from hiding a value. */
static inline void rf_spare(struct rf_scan *scan, const char *start, const char *end)
{
    rf_spans_add(scan->harmless, start - scan->start, end - scan->start, RF_CLASS_NONE);
}

/* The byte `distance` before `at`, or a line break before the line's start. */
static inline char rf_behind(const struct rf_scan *scan, const char *at, ptrdiff_t distance)
{
    return at - scan->start >= distance ? at[-distance] : '\n';
}

/* Back over at most `limit` bytes of the classes. */
static inline const char *rf_skip_back(const struct rf_scan *scan, const char *at, unsigned classes,
                                       size_t limit)
{
    while (limit-- && at > scan->start && rf_is(at[-1], classes))
        at--;
    return at;
}

/* Whether the text before `at` ends with one of the listed words. */
static inline bool rf_follows(const struct rf_scan *scan, const char *at, const char *list)
{
    return rf_ends_with_listed(scan->start, at, list);
}

/* The traits of the last word, if at most `gap` bytes lie between it and `at`. */
static inline uint32_t rf_previous_traits(const struct rf_scan *scan, const char *at, ptrdiff_t gap)
{
    return scan->previous.end && at - scan->previous.end <= gap ? scan->previous.traits : 0;
}

/* Whether a label follows digits with no space between, as in text from a PDF: 0123DOB. */
static inline bool rf_label_is_glued(const char *at)
{
    if (!rf_is(at[-1], RF_DIGIT) || !rf_is(*at, RF_UPPER))
        return false;
    struct rf_term word = rf_term_at(at);
    return word.field && word.end - at >= 3 && !(word.traits & RF_TRAIT_WEAK);
}

/* Whether a number goes on past `end`, so that what ends there is only a part of it. */
static inline bool rf_number_goes_on(const char *end)
{
    return (rf_code_goes_on(end) && !rf_label_is_glued(end)) ||
           (rf_is_one_of(*end, ".-:/_") && rf_is(end[1], RF_DIGIT));
}

/* Whether what starts at `at` is only the rest of a number. */
static inline bool rf_number_began(const struct rf_scan *scan, const char *at)
{
    char before = rf_behind(scan, at, 1);
    return rf_is(before, RF_DIGIT) || (rf_is(before, RF_DOT | RF_DASH | RF_UNDERSCORE) &&
                                       rf_is(rf_behind(scan, at, 2), RF_DIGIT | RF_UNDERSCORE));
}

/* Whether more digits stand one space away, as in a row of figures. */
static inline bool rf_among_numbers(const struct rf_scan *scan, const char *start, const char *end)
{
    return (*end == ' ' && rf_is(end[1], RF_DIGIT) &&
            !rf_number_goes_on(rf_skip(end + 1, RF_DIGIT, 24))) ||
           (rf_behind(scan, start, 1) == ' ' && rf_is(rf_behind(scan, start, 2), RF_DIGIT) &&
            !rf_is(rf_behind(scan, rf_skip_back(scan, start - 1, RF_DIGIT, 24), 1),
                   RF_LETTER | RF_SYMBOL));
}

/* Whether a word has just called the value at hand an order number, an id or the like. */
static inline bool rf_called_serial(const struct rf_scan *scan)
{
    return scan->cue.field >= RF_FIELD_SERIAL;
}

#endif
