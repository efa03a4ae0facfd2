#include "engine/rules/seam.h"

#include "engine/bounds.h"
#include "engine/rules/label_key.h"
#include "engine/rules/shapes.h"

enum {
    MAX_CAPTION_BYTES = 24,
    MIN_WRAPPED_BYTES = 48, /* a shorter line was ended on purpose */
    NATIONAL_DIGITS = 10,
};

/* Whether the break between two lines may have cut a value in two, and not replaced a space. */
static bool cuts_value(const char *upper, const char *upper_end, const char *lower)
{
    const char *last = upper_end,
               *first_end = rf_skip(lower, RF_DOTTED | RF_BASE64_SIGN, RF_SEAM_BYTES);
    while (last > upper && rf_is(last[-1], RF_UNQUOTED))
        last--;
    const char *sign = memchr(last, '@', upper_end - last);
    if (sign) /* an address without its domain's last part */
        return sign > last && rf_all(sign + 1, upper_end, RF_DOTTED | RF_FOREIGN) &&
               !rf_count(sign, upper_end - 1, RF_DOT);
    if (*lower == '@') { /* a domain, and no decorator */
        const char *end = rf_skip(lower + 1, RF_DOTTED, RF_SEAM_BYTES),
                   *top = memrchr(lower, '.', end - 1 - lower);
        return rf_is(upper_end[-1], RF_ALNUM) && top && *end != '(' &&
               (end - top <= 5 || rf_after(top, ".example"));
    }
    if (rf_is(*lower, RF_DIGIT) &&
        (upper_end[-1] == '-' || (upper_end[-1] == '.' && rf_count(last, upper_end, RF_DOT) > 1)))
        return true;
    if (*first_end == '@')
        return rf_is(upper_end[-1], RF_DASH | RF_UNDERSCORE) && rf_is(*last, RF_LETTER);
    return upper_end - last >= 12 && rf_looks_random(last, upper_end) &&
           rf_looks_random(lower, first_end) && rf_count(lower, first_end, RF_DIGIT) &&
           !rf_is(*first_end, RF_VISIBLE) &&
           !memchr(lower, '=',
                   first_end - lower - rf_min(first_end - lower, 2)); /* the next setting */
}

/* Past the indent, and the signs that mark a quotation or a comment. */
static const char *skip_margin(const char *at)
{
    while (rf_is(*at, RF_BLANK) || *at == '>')
        at++;
    const char *end = rf_skip(at, RF_SYMBOL, 4);
    return rf_is(*end, RF_BLANK) && !rf_is_one_of(*at, "-+,=") ? rf_skip_blanks(end) : at;
}

/* The field that a line names if it is a form's caption and nothing else: "Last name". */
static enum rf_field caption_field(const char *text, struct rf_range line)
{
    char folded[RF_MAX_NAME_BYTES + 1];
    const char *start = text + line.start, *end = text + line.end;
    if (end - start > MAX_CAPTION_BYTES || !rf_is(*start, RF_UPPER | RF_FOREIGN) ||
        !rf_all(start, end, RF_LETTER | RF_FOREIGN | RF_BLANK | RF_DASH))
        return RF_FIELD_NONE;
    struct rf_label label = rf_label_of_name(start, end - start, folded);
    return label.weak || label.qualified ? RF_FIELD_NONE : label.field;
}

/* A web form that is copied as text has its captions and values on alternate lines. */
static bool captions_word(const char *text, struct rf_range upper, struct rf_range lower)
{
    enum rf_field field = caption_field(text, upper);
    return (field == RF_FIELD_PASSWORD || field == RF_FIELD_TOKEN || field == RF_FIELD_PERSON ||
            field == RF_FIELD_LOGIN) &&
           !caption_field(text, lower) &&
           (field == RF_FIELD_PERSON || !memchr(text + lower.start, ' ', lower.end - lower.start));
}

bool rf_seam_join(const char *text, struct rf_range *upper, struct rf_range *lower,
                  struct rf_seam *seam)
{
    while (upper->end > upper->start && rf_is(text[upper->end - 1], RF_BLANK))
        upper->end--;
    bool is_continued = upper->end - upper->start > 2 && rf_after(text + upper->end - 2, " \\");
    upper->end -= is_continued ? 2 : 0;
    if (upper->start == upper->end || lower->start == lower->end)
        return false;
    lower->start = skip_margin(text + lower->start) - text;
    if (lower->start >= lower->end)
        return false;
    if (upper->end - upper->start > RF_SEAM_BYTES)
        upper->start = upper->end - RF_SEAM_BYTES;
    if (lower->end - lower->start > RF_SEAM_BYTES)
        lower->end = lower->start + RF_SEAM_BYTES;

    *seam = (struct rf_seam){.upper_size = upper->end - upper->start, .is_continued = is_continued};
    seam->lower_at =
        seam->upper_size + !cuts_value(text + upper->start, text + upper->end, text + lower->start);
    seam->size = seam->lower_at + lower->end - lower->start;
    memcpy(seam->text, text + upper->start, seam->upper_size);
    seam->text[seam->upper_size] = captions_word(text, *upper, *lower) ? ':' : ' ';
    memcpy(seam->text + seam->lower_at, text + lower->start, lower->end - lower->start);
    return true;
}

/* Whether a span that lies wholly in the lower line owes its meaning to the upper one. */
static bool is_announced(const struct rf_seam *seam, struct rf_span span)
{
    const char *upper_end = seam->text + seam->upper_size, *lower = seam->text + seam->lower_at;
    const char *start = seam->text + span.start, *end = seam->text + span.end, *word = upper_end;
    if (start >= lower && seam->is_continued)
        return true;
    if (start < lower || start - lower > RF_SEAM_BYTES / 4)
        return false;
    if (span.kind >= RF_CLASS_PHONE && span.kind <= RF_CLASS_DATE_OF_BIRTH)
        return true;
    /* Any word will do for a name or a password, so more must speak for it. */
    if (rf_is_one_of(upper_end[-1], ":=") || *upper_end == ':')
        return rf_all(end, seam->text + seam->size, RF_SYMBOL | RF_QUOTE | RF_BLANK) &&
               start[-1] != '@' && *end != '(';
    while (word > seam->text && rf_is(word[-1], RF_LETTER))
        word--;
    return (rf_traits_of(word, upper_end) | rf_term_at(lower).traits) & RF_TRAIT_COPULA ||
           (span.kind == RF_CLASS_SECRET && rf_looks_random(start, end) &&
            rf_count(start, end, RF_DIGIT));
}

bool rf_seam_is_crossed(const struct rf_seam *seam, struct rf_span span)
{
    return span.start < seam->upper_size && span.end > seam->lower_at;
}

/* Whether a number is whole in the upper line, and the lower one only begins with a count. */
static bool number_overruns(const struct rf_seam *seam, struct rf_span span)
{
    const char *start = seam->text + span.start, *end = seam->text + span.end;
    size_t digits = rf_count(start, seam->text + seam->upper_size, RF_DIGIT);
    if (*end != ' ' || !rf_is(end[1], RF_LETTER) || rf_after_listed(start, "+ 00") ||
        seam->lower_at == seam->upper_size)
        return false;
    if (span.kind == RF_CLASS_PHONE)
        return digits >= NATIONAL_DIGITS;
    return seam->upper_size < MIN_WRAPPED_BYTES && span.end - seam->lower_at <= 2 &&
           rf_is(*start, RF_DIGIT) && !rf_count(start, seam->text + seam->upper_size, RF_BLANK);
}

/* Whether an address is whole in the upper line, and no town or country begins the lower one. */
static bool address_overruns(const struct rf_seam *seam, struct rf_span span)
{
    const char *start = seam->text + span.start, *upper_end = seam->text + seam->upper_size,
               *lower = seam->text + seam->lower_at, *end = seam->text + span.end,
               *last = upper_end;
    while (last > start && rf_is(last[-1], RF_ALNUM))
        last--;
    bool ends_with_number = rf_count(last, upper_end, RF_DIGIT);
    if (rf_count(lower, end, RF_DIGIT) || seam->upper_size >= MIN_WRAPPED_BYTES ||
        last - start < 2 ||
        !(ends_with_number || rf_traits_of(last, upper_end) & RF_TRAIT_STREET_LAST))
        return false;
    if ((*end == ' ' && rf_is(end[1], RF_UPPER)) || rf_after(end, "  ") ||
        (*end == ' ' && *rf_skip(end + 1, RF_LOWER, MAX_CAPTION_BYTES) == ':'))
        return true;
    if (rf_after_listed(lower, "new united"))
        return false;
    bool follows_town = ends_with_number && rf_count(start, last, RF_UPPER) > 2 && last[-2] != ',';
    return rf_traits_of(lower, rf_skip(lower, RF_LETTER, end - lower)) & RF_TRAIT_COMMON ||
           (follows_town && rf_count(lower, end, RF_BLANK) > 1 && !memchr(lower, ',', end - lower));
}

static bool overruns(const struct rf_seam *seam, struct rf_span span)
{
    switch (span.kind) {
    case RF_CLASS_PERSON: /* a name has no end of its own */
        return true;
    case RF_CLASS_ADDRESS:
        return address_overruns(seam, span);
    case RF_CLASS_PHONE:
    case RF_CLASS_ACCOUNT_NUM:
    case RF_CLASS_GOV_ID:
        return number_overruns(seam, span);
    default:
        return false;
    }
}

bool rf_seam_is_needed(const struct rf_seam *seam, struct rf_span span)
{
    return rf_seam_is_crossed(seam, span) ? !overruns(seam, span) : is_announced(seam, span);
}

void rf_seam_hide_open_end(const char *text, struct rf_range line, struct rf_spans *found)
{
    const char *start = text + line.start, *end = text + line.end;
    while (end > start && rf_is(end[-1], RF_BLANK))
        end--;
    const char *at = end;
    while (at > start && end - at < RF_SEAM_BYTES && rf_is(at[-1], RF_UNQUOTED))
        at--;
    const char *sign = memchr(at, '@', end - at);
    if (sign && sign > at && !rf_count(sign, end - 1, RF_DOT)) {
        rf_spans_add(found, at - text, end - text, RF_CLASS_EMAIL);
        return;
    }
    for (at = end; at > start && end - at < RF_SEAM_BYTES &&
                   (rf_is(at[-1], RF_DIGIT) || rf_is_one_of(at[-1], " -()+"));)
        at--;
    if (at > start && rf_is(*at, RF_DIGIT | RF_DASH))
        at = rf_skip(at, RF_VISIBLE, end - at);
    at = rf_skip(at, RF_BLANK, end - at);
    size_t digits = rf_count(at, end, RF_DIGIT);
    bool is_dialled =
        rf_is_one_of(*at, "+(") && digits >= 3 && (*at == '+' || memchr(at, ')', end - at));
    if (is_dialled ||
        (digits >= 6 && digits < 16 && rf_count(at, end, RF_BLANK | RF_DASH) && !rf_shape_time(at)))
        rf_spans_add(found, at - text, end - text,
                     is_dialled || digits < 8 ? RF_CLASS_PHONE : RF_CLASS_CARD);
}
