#include "engine/rules/code.h"

enum {
    MAX_SYMBOL_BYTES = 96
};

static void spare_name(struct rf_scan *scan, const char *start, const char *end)
{
    if (end > start && rf_is(*start, RF_LETTER | RF_UNDERSCORE))
        rf_spare(scan, start, end);
}

static const char *name_before(const struct rf_scan *scan, const char *end)
{
    return rf_skip_back(scan, end, RF_IDENTIFIER, MAX_SYMBOL_BYTES);
}

void rf_spare_call(struct rf_scan *scan, const char *at)
{
    if (rf_after(at, "()")) {
        spare_name(scan, name_before(scan, at), at);
    } else if (rf_after(at, "(*")) {
        const char *end = rf_skip(at + 2, RF_IDENTIFIER, MAX_SYMBOL_BYTES);
        if (*end == ')' && rf_is_one_of(end[1], ".("))
            spare_name(scan, at + 2, end);
    }
}

void rf_spare_scope(struct rf_scan *scan, const char *at)
{
    const char *start = name_before(scan, at),
               *end = rf_skip(at + 2, RF_IDENTIFIER, MAX_SYMBOL_BYTES);
    /* Records are written "ann::CORP:…" and "1::Ann Lee::…" too. */
    bool is_path = rf_is(*start, RF_UPPER) && rf_is(at[2], RF_LETTER) &&
                   !(*end == ':' && end[1] != ':') &&
                   rf_is_one_of(rf_behind(scan, start, 1), " \t\n(@$%&*<!=");
    if (is_path && (rf_is_one_of(*end, "(;<:,)") || rf_after(end, "->") || rf_is(at[-1], RF_UPPER)))
        rf_spare(scan, start, end);
}

void rf_spare_variable(struct rf_scan *scan, const char *at)
{
    const char *start =
        rf_skip_back(scan, at, RF_UPPER | RF_DIGIT | RF_UNDERSCORE, MAX_SYMBOL_BYTES);
    if (rf_count(start, at, RF_UNDERSCORE) && !rf_is(rf_behind(scan, start, 1), RF_UNQUOTED) &&
        rf_is(*start, RF_UPPER))
        rf_spare(scan, start, at);
}

bool rf_spare_array(struct rf_scan *scan, const char *at)
{
    const char *end = rf_skip(at + 1, RF_IDENTIFIER, MAX_SYMBOL_BYTES), *next = end + (*end == ' ');
    if (end == at + 1 || !rf_is_one_of(rf_behind(scan, at, 1), " \t\n("))
        return false;
    const char *keyword_end = at - (at > scan->start);
    const char *keyword = rf_skip_back(scan, keyword_end, RF_LOWER, MAX_SYMBOL_BYTES);
    bool is_declared =
        rf_is_listed(keyword, keyword_end, "my our local") &&
        (rf_is_one_of(*next, "=;") || (*keyword_end == '(' && rf_is_one_of(*end, ",)")));
    if (!is_declared && !(rf_after(end, "::") && rf_is(end[2], RF_LETTER)) &&
        !(rf_after(next, "= ") && scan->end[-1] == ';'))
        return false;
    rf_spare(scan, at, end);
    return true;
}

void rf_spare_declared(struct rf_scan *scan, const struct rf_term *keyword)
{
    if (*keyword->end != ' ' || !rf_is(*keyword->start, RF_LOWER) ||
        rf_skip_back(scan, keyword->start, RF_BLANK, MAX_SYMBOL_BYTES) != scan->start)
        return;
    const char *start = keyword->end + 1, *end = rf_skip(start, RF_IDENTIFIER, MAX_SYMBOL_BYTES);
    bool ends_import = end == scan->end && rf_after(keyword->start, "import");
    if (ends_import || rf_is_one_of(*end, ";(<") || rf_after(end, " {") || rf_after(end, " ()") ||
        (*end == ':' && end + 1 == scan->end))
        spare_name(scan, start, end);
}

void rf_spare_symbol(struct rf_scan *scan, const struct rf_term *word)
{
    char before = rf_behind(scan, word->start, 1);
    bool ends_class = word->signs & RF_SIGN_CLASS && rf_is(*word->start, RF_UPPER) &&
                      rf_is(word->start[1], RF_LOWER) && rf_is(before, RF_LETTER);
    bool begins_package = word->signs & RF_SIGN_PACKAGE && *word->end == '.' &&
                          rf_is(*word->start, RF_LOWER) && !rf_is(before, RF_DOTTED);
    if (!ends_class && !begins_package)
        return;
    const char *start = rf_skip_back(scan, word->start, RF_ALNUM | RF_DOT, MAX_SYMBOL_BYTES),
               *end = rf_skip(word->end, RF_ALNUM | RF_DOT, MAX_SYMBOL_BYTES);
    if (rf_behind(scan, start, 1) != '@' &&
        (ends_class ? !rf_count(start, end, RF_DIGIT) || rf_count(start, end, RF_DOT)
                    : rf_count(start, end - 1, RF_DOT) >= 2))
        rf_spare(scan, start, end);
}

/* The end of @scope/name, unless it may be two people's handles; or NULL. */
static const char *skip_package(const struct rf_scan *scan, const char *sign, const char *slash)
{
    if (*slash != '/' || !rf_is(slash[1], RF_LOWER) || rf_count(sign, slash, RF_UPPER))
        return NULL;
    const char *end = rf_skip(slash + 1, RF_DOTTED, MAX_SYMBOL_BYTES);
    bool is_evident =
        rf_is_one_of(*end, "@\"'`") || rf_follows(scan, sign, "node_modules/") ||
        (rf_behind(scan, sign, 1) != '/' &&
         (rf_count(sign, end, RF_DASH) ||
          rf_is_listed(slash + 1, end, "core cli client server common utils node react sdk") ||
          rf_is_listed(sign + 1, slash, "types babel angular vue nestjs mui eslint jest sentry")));
    return is_evident ? end : NULL;
}

bool rf_spare_at_word(struct rf_scan *scan, const char *sign)
{
    const char *start = sign + 1, *end = rf_skip(start, RF_DOTTED, MAX_SYMBOL_BYTES),
               *package_end = skip_package(scan, sign, end);
    bool is_call = *end == '(' && rf_is_one_of(scan->end[-1], "(){,") &&
                   rf_skip_back(scan, sign, RF_BLANK, 80) == scan->start;
    if (end == start || !(package_end || is_call || rf_traits_of(start, end) & RF_TRAIT_TAG))
        return false;
    rf_spare(scan, sign, package_end ? package_end : end);
    return true;
}

const char *rf_skip_decorator(const char *line, const char *next_line)
{
    const char *sign = rf_skip_blanks(line), *next = rf_skip_blanks(next_line);
    if (*sign != '@')
        return NULL;
    const char *end = rf_skip(sign + 1, RF_IDENTIFIER | RF_DOT, MAX_SYMBOL_BYTES),
               *keyword_end = rf_skip(next, RF_LOWER, 12);
    bool declares =
        *next == '@' ? *rf_skip(next + 1, RF_IDENTIFIER | RF_DOT, MAX_SYMBOL_BYTES) == '('
                     : *keyword_end == ' ' &&
                           rf_is_listed(next, keyword_end,
                                        "def async class public private protected static void fun "
                                        "func export val var final abstract override struct");
    return declares && !rf_is(*rf_skip_blanks(end), RF_VISIBLE) ? end : NULL;
}
