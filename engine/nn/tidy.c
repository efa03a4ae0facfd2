#include "engine/nn/tidy.h"
#include "engine/bytes.h"

#include <string.h>

/* The model reads words, so a value's other words and its punctuation can fall outside a span. */
struct habit {
    const char *joiners; /* between two words, they make one value of both */
    const char *openers; /* may begin a value */
    uint8_t digits_min, letters_min;
};

static const struct habit habits[RF_CLASS_COUNT] = {
    [RF_CLASS_PERSON] = {"", "", 0, 1},
    [RF_CLASS_EMAIL] = {"._-+@", "", 0, 4},
    [RF_CLASS_PHONE] = {"-.", "+(", 6, 0},
    [RF_CLASS_ADDRESS] = {"-", "#", 0, 0},
    [RF_CLASS_CARD] = {"-", "", 8, 0},
    [RF_CLASS_ACCOUNT_NUM] = {"-", "", 5, 0},
    [RF_CLASS_GOV_ID] = {"-.", "", 5, 0},
    [RF_CLASS_DATE_OF_BIRTH] = {"-./", "", 1, 0},
    [RF_CLASS_USERNAME] = {"._-", "", 0, 2},
    [RF_CLASS_SECRET] = {"._-+!@#$%^*?~", "!@#$%^*~", 0, 0},
    [RF_CLASS_URL] = {"._-/~", "", 0, 4},
};

static bool is_plausible(const uint8_t *text, struct rf_span span)
{
    size_t digits = 0, letters = 0, small_letters = 0;
    for (size_t at = span.start; at < span.end; at++) {
        /* Beyond ASCII, a character may be either. */
        digits += rf_is_digit(text[at]) || text[at] >= 0xC0;
        letters += rf_is_letter(text[at]) || text[at] >= 0xC0;
        small_letters += rf_is_lower(text[at]);
    }
    if (span.kind == RF_CLASS_ADDRESS && small_letters == span.end - span.start)
        return false; /* one plain word */
    return digits >= habits[span.kind].digits_min && letters >= habits[span.kind].letters_min;
}

static struct rf_span widen(const uint8_t *text, struct rf_range room, struct rf_span span)
{
    const struct habit *habit = &habits[span.kind];
    while (span.start >= room.start + 2 && rf_is_one_of(text[span.start - 1], habit->joiners) &&
           rf_is_alnum(text[span.start - 2]))
        for (span.start--; span.start > room.start && rf_is_alnum(text[span.start - 1]);)
            span.start--;
    while (span.end + 2 <= room.end && rf_is_one_of(text[span.end], habit->joiners) &&
           rf_is_alnum(text[span.end + 1]))
        for (span.end++; span.end < room.end && rf_is_alnum(text[span.end]);)
            span.end++;

    /* A bracket belongs to the value only if it closes inside it. */
    bool closes = memchr(text + span.start, ')', span.end - span.start);
    while (span.start > room.start && rf_is_one_of(text[span.start - 1], habit->openers) &&
           (closes || text[span.start - 1] != '('))
        span.start--;
    while (span.kind == RF_CLASS_SECRET && span.end < room.end &&
           rf_is_one_of(text[span.end], habit->openers))
        span.end++;
    return span;
}

void rf_tidy_spans(const uint8_t *text, struct rf_range own, const struct rf_span *spans,
                   size_t count, struct rf_spans *found)
{
    struct rf_range room = own;
    for (size_t i = 0; i < count; i++) {
        struct rf_span span = spans[i];
        span.start += own.start;
        span.end += own.start;
        /* Only its digits tell an address from loopback or a version, so the rules judge it. */
        if (span.kind == RF_CLASS_IP_ADDRESS)
            continue;
        room.end = i + 1 < count ? own.start + spans[i + 1].start : own.end;
        span = widen(text, room, span);
        room.start = span.end;
        if (is_plausible(text, span))
            rf_spans_push(found, span);
    }
}
