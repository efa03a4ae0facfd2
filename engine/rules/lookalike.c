#include "engine/rules/lookalike.h"

const char *rf_judged_end(const char *start, const char *end)
{
    return end - start > RF_MAX_VALUE_BYTES ? start + RF_MAX_VALUE_BYTES : end;
}

bool rf_is_placeholder(const char *start, const char *end)
{
    if (start >= end)
        return true;
    char last = end[-1];
    end = rf_judged_end(start, end);
    if (rf_after_listed(start,
                        "${ $( {{ %( %s %{ #{ <% your_ your- my_password enc[ vault: op:// arn:") ||
        rf_ends_with_listed(start, end, "_here -here ... xxxxxx ****") ||
        (*start == '<' && last == '>') ||
        (*start == '{' && last == '}' && rf_all(start + 1, end - 1, RF_DOTTED) &&
         !rf_looks_random(start, end)) ||
        (*start == '%' && (last == '%' || end - start == 2)))
        return true;
    if (*start == '$' && rf_all(start + 1, end, RF_IDENTIFIER) &&
        (!rf_count(start, end, RF_LOWER) || !rf_count(start, end, RF_DIGIT)))
        return true;
    while (start < end && rf_is(*start, RF_SYMBOL | RF_QUOTE))
        start++;
    while (end > start && rf_is(end[-1], RF_SYMBOL | RF_QUOTE))
        end--;
    return start + strspn(start, "xX") >= end || rf_traits_of(start, end) & RF_TRAIT_PLACEHOLDER;
}

const char *rf_skip_template(const char *at, const char *limit)
{
    const char *name = rf_after_listed(at, "!secret !ref !env !sub @microsoft.keyvault");
    if (name && !rf_is(*name, RF_ALNUM))
        return rf_skip(name + (*name == ' '), RF_SLUG, limit - at);
    const char *type_end = rf_skip(at + 1, RF_LETTER, limit - at - 1); /* {string | Buffer} */
    if (*at == '{' && rf_after(type_end, " | "))
        return type_end;
    name = rf_after_listed(at, "< ${{ ${ {{");
    const char *end =
        name ? rf_skip(name, RF_LETTER | RF_BLANK | RF_DOT | RF_DASH | RF_UNDERSCORE, limit - at)
             : NULL;
    return end && end > name && *end == (*at == '<' ? '>' : '}') && !rf_is(end[1], RF_ALNUM)
               ? end + 1
               : NULL;
}

bool rf_is_inflected(const char *start, const char *end)
{
    return end - start > 5 && rf_all(start, end, RF_LOWER | RF_DASH) &&
           rf_ends_with_listed(start, end, "ed ing ally tly ely tion tions ment able ible ive ous");
}

/* Whether a word of the text names a field up to `last`. */
static bool names_a_field(const char *at, const char *end, enum rf_field last)
{
    while (at < end) {
        struct rf_term word = rf_term_at(at);
        if (word.field && word.field <= last && word.end - at > 1)
            return true;
        at = word.end > at ? word.end : at + 1;
    }
    return false;
}

bool rf_is_expression(const struct rf_scan *scan, const struct rf_label *label, const char *end)
{
    const char *start = label->value;
    if (label->syntax == RF_SYNTAX_DELIMITED || label->in_query)
        return false;
    const char *name =
        start + (rf_is_one_of(*start, "&*!(") || (*start == '$' && label->like_code));
    const char *name_end = rf_skip(name, RF_IDENTIFIER | RF_DOT, RF_MAX_VALUE_BYTES);
    if (rf_is_one_of(*start, "[{(") && (label->like_code || rf_is(start[1], RF_QUOTE)))
        return true;
    if (!rf_is(*name, RF_LETTER | RF_UNDERSCORE)) /* a constant of an enumeration is one too */
        return label->like_code && rf_is(*name, RF_DIGIT) && rf_is_one_of(*name_end, ",;*");
    bool is_wordy = rf_count(name, name_end, RF_DIGIT) == 0;
    if ((rf_is_one_of(*name_end, label->like_code ? "([<" : "([") &&
         (is_wordy || label->like_code) && !rf_after(name_end, "(uid")) ||
        rf_after_listed(name_end, "-> ::") ||
        rf_after_listed(name, "self. this. args. os. config. settings. options. process.env"))
        return true;
    if (name_end < end || label->environment)
        return false;
    if (rf_looks_random(name, name_end))
        return false;
    /* People make passwords of the words that programmers name them with: mySecretPassword. */
    bool is_password = label->field <= RF_FIELD_TOKEN;
    bool is_named = is_wordy && names_a_field(name, name_end, RF_FIELD_COUNT);
    bool is_qualified = rf_count(name, name_end, RF_DOT) || !rf_count(name, name_end, RF_LOWER);
    if (label->like_code) { /* the lines of settings files end with the value */
        const char *rest = rf_skip_blanks(end);
        bool is_indented = rf_is(*scan->start, RF_BLANK);
        return !label->leads_line || (rest < scan->end && (is_indented || *rest != '#')) ||
               (is_wordy && is_indented &&
                (!is_password || label->weak || is_named || name_end - name < 6 ||
                 rf_count(name, name_end, RF_DOT | RF_UNDERSCORE))) ||
               (is_named &&
                (!is_password || is_qualified || rf_count(name, name_end, RF_UNDERSCORE)));
    }
    bool is_argument = rf_is_one_of(*name_end, ",)") || (*name_end == ';' && start[-1] == ' ') ||
                       rf_after_listed(name_end + (*name_end == ' '), "= | { }");
    return is_named && (is_argument || is_qualified ||
                        (!is_password && rf_count(name, name_end, RF_UNDERSCORE | RF_UPPER)));
}

bool rf_begins_sentence(const struct rf_label *label, const char *end)
{
    if (!rf_is(label->value[-1], RF_BLANK) || !rf_all(label->value, end, RF_LETTER) || *end != ' ')
        return false;
    const char *next_end =
        rf_skip(end + 1, rf_is(*label->value, RF_LOWER) ? RF_LETTER : RF_LOWER, 24);
    return rf_is_inflected(label->value, end) ||
           (next_end > end + 1 && !rf_is_one_of(*next_end, "=:_") &&
            rf_term_at(end + 1).field != RF_FIELD_PASSWORD &&
            !(rf_traits_of(end + 1, next_end) & RF_TRAIT_AFTER_LOGIN) &&
            !rf_is_listed(end + 1, next_end, "and"));
}

bool rf_is_path(const char *start, const char *end)
{
    return (rf_after_listed(start, "/ ./ ../ ~/") && !rf_looks_random(start, end)) ||
           rf_after_listed(start, "http:// https:// file:") ||
           rf_ends_with_listed(start, end, ".pem .key .json .txt .crt .yaml .yml .py .c .h");
}

bool rf_is_message(const char *start, const char *end)
{
    size_t words = 0, common = 0, fillers = 0;
    for (const char *at = start; at < end; words++) {
        const char *word_end = rf_skip(at, RF_VISIBLE, end - at);
        uint32_t traits = rf_traits_of(at, word_end);
        fillers += (traits & RF_TRAIT_FILLER) != 0;
        common += traits & (RF_TRAIT_COMMON | RF_TRAIT_FILLER) || rf_is_inflected(at, word_end);
        at = word_end < end ? rf_skip_blanks(word_end + 1) : end;
    }
    return words > 1 &&
           (common == words || (fillers && 2 * common >= words) || rf_is_one_of(end[-1], ": ") ||
            (common && end[-1] == '.') ||
            (!rf_count(start, end, RF_DIGIT) && names_a_field(start, end, RF_FIELD_TOKEN) &&
             (common || rf_is(*start, RF_UPPER))));
}

bool rf_describes_object(const char *start, const char *end)
{
    const char *name = start + (*start == '['),
               *name_end = rf_skip(name, RF_LETTER | RF_DOT, end - name);
    return name_end - name >= 5 && name_end < end &&
           (rf_is_one_of(*name_end, "{([") ||
            (*name_end == '@' && rf_count(name, name_end, RF_DOT)));
}
