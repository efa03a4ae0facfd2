#include "engine/formats/record.h"

#include "engine/bounds.h"

enum {
    STAMP_REACH_BYTES = 72,
    MOST_WORDS_BEFORE = 3, /* as in "Sun Dec", or a host and a user */
};

/* In `shape`, 0 is any digit. */
static bool has_shape_at(struct rf_view line, size_t at, const char *shape)
{
    for (; *shape; shape++, at++)
        if (*shape == '0' ? !rf_is_digit(rf_view_at(line, at))
                          : rf_view_at(line, at) != (uint8_t)*shape)
            return false;
    return true;
}

/* `at` follows a run of digits. A date counts only before any word, as prose has dates too. */
static bool is_stamp_at(struct rf_view line, size_t at, size_t words)
{
    switch (rf_view_at(line, at)) {
    case ':':
        return has_shape_at(line, at, ":00:00");
    case '-':
        return !words && has_shape_at(line, at, "-00-00") && has_shape_at(line, at + 7, "00");
    case '/':
        return !words && has_shape_at(line, at, "/00/00 00");
    default:
        return false;
    }
}

static bool is_level(struct rf_view word)
{
    static const char *const levels[] = {"info",  "warn",  "warning", "error",
                                         "debug", "trace", "fatal",   NULL};
    return rf_is_upper(word.bytes[word.size - 1]) && rf_view_is_any(word, levels);
}

bool rf_record_is_stamped(struct rf_view line)
{
    size_t words = 0, pairs = 0, reach = rf_min(line.size, STAMP_REACH_BYTES);
    for (size_t at = 0; at < reach && words <= MOST_WORDS_BEFORE; at++) {
        size_t start = at;
        at = rf_view_skip(line, at, rf_is_digit);
        if (at > start && is_stamp_at(line, at, words))
            return true;
        if (!rf_is_letter(rf_view_at(line, at)))
            continue;
        size_t end = rf_view_skip(line, at, rf_is_letter);
        if (is_level(rf_view_slice(line, at, end)))
            return true;
        if (at == 0 && rf_view_has_at(line, end, ": "))
            return false; /* a mail header, such as Date */
        if (rf_view_at(line, end) == '=' && ++pairs == 2)
            return true;
        words += rf_view_at(line, end) == ' ' && rf_view_at(line, at - 1) != '=';
        at = end - 1;
    }
    return false;
}
