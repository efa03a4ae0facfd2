#include "engine/formats/entity.h"

#include "engine/bounds.h"

enum {
    PREDEFINED_NAMES = 5, /* the first of `names`, which XML itself knows */
    FIRST_LATIN1_CODE = 0xa0,
    LAST_CODE = 0x10ffff,
};

static const struct {
    const char *name;
    uint16_t code;
} names[] = {
    {"amp", '&'},      {"lt", '<'},       {"gt", '>'},        {"quot", '"'},     {"apos", '\''},
    {"commat", '@'},   {"period", '.'},   {"plus", '+'},      {"colon", ':'},    {"comma", ','},
    {"sol", '/'},      {"lpar", '('},     {"rpar", ')'},      {"equals", '='},   {"lowbar", '_'},
    {"num", '#'},      {"hyphen", '-'},   {"nbsp", ' '},      {"ensp", ' '},     {"emsp", ' '},
    {"thinsp", ' '},   {"ndash", 0x2013}, {"mdash", 0x2014},  {"lsquo", 0x2018}, {"rsquo", 0x2019},
    {"ldquo", 0x201c}, {"rdquo", 0x201d}, {"hellip", 0x2026}, {"euro", 0x20ac},  {"OElig", 0x152},
    {"oelig", 0x153},  {"Scaron", 0x160}, {"scaron", 0x161},  {"Zcaron", 0x17d}, {"zcaron", 0x17e},
    {"Ccaron", 0x10c}, {"ccaron", 0x10d}, {"rcaron", 0x159},  {"ecaron", 0x11b}, {"Lstrok", 0x141},
    {"lstrok", 0x142}, {"nacute", 0x144}, {"sacute", 0x15b},  {"cacute", 0x107}, {"aogon", 0x105},
    {"eogon", 0x119},  {"zdot", 0x17c}};

static const char *const latin1_names[] = {
    "nbsp",   "iexcl",  "cent",   "pound",  "curren", "yen",    "brvbar", "sect",   "uml",
    "copy",   "ordf",   "laquo",  "not",    "shy",    "reg",    "macr",   "deg",    "plusmn",
    "sup2",   "sup3",   "acute",  "micro",  "para",   "middot", "cedil",  "sup1",   "ordm",
    "raquo",  "frac14", "frac12", "frac34", "iquest", "Agrave", "Aacute", "Acirc",  "Atilde",
    "Auml",   "Aring",  "AElig",  "Ccedil", "Egrave", "Eacute", "Ecirc",  "Euml",   "Igrave",
    "Iacute", "Icirc",  "Iuml",   "ETH",    "Ntilde", "Ograve", "Oacute", "Ocirc",  "Otilde",
    "Ouml",   "times",  "Oslash", "Ugrave", "Uacute", "Ucirc",  "Uuml",   "Yacute", "THORN",
    "szlig",  "agrave", "aacute", "acirc",  "atilde", "auml",   "aring",  "aelig",  "ccedil",
    "egrave", "eacute", "ecirc",  "euml",   "igrave", "iacute", "icirc",  "iuml",   "eth",
    "ntilde", "ograve", "oacute", "ocirc",  "otilde", "ouml",   "divide", "oslash", "ugrave",
    "uacute", "ucirc",  "uuml",   "yacute", "thorn",  "yuml"};

static bool is_named(struct rf_view name, const char *known)
{
    return name.bytes[0] == (uint8_t)known[0] && name.size == strlen(known) &&
           memcmp(name.bytes, known, name.size) == 0;
}

static uint32_t numeric_code(struct rf_view name)
{
    int base = rf_view_has_at(name, 1, "x") ? 16 : 10;
    uint32_t code = 0;
    for (size_t at = base == 16 ? 2 : 1; at < name.size; at++) {
        int digit = rf_hex_value(name.bytes[at]);
        if (digit < 0 || digit >= base || (code = code * base + digit) > LAST_CODE)
            return 0;
    }
    return code;
}

/* 0 if the name is unknown. */
static uint32_t find_code(struct rf_view name)
{
    if (name.bytes[0] == '#')
        return numeric_code(name);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (is_named(name, names[i].name))
            return names[i].code;
    for (size_t i = 0; i < sizeof latin1_names / sizeof *latin1_names; i++)
        if (is_named(name, latin1_names[i]))
            return FIRST_LATIN1_CODE + i;
    return 0;
}

/* Of the reference at `at`, known or not; 0 if there is none. */
static size_t reference_size(struct rf_view text, size_t at)
{
    size_t end = rf_view_skip(text, at + 1 + (rf_view_at(text, at + 1) == '#'), rf_is_name_byte);
    return end > at + 1 && rf_view_at(text, end) == ';' ? end + 1 - at : 0;
}

size_t rf_entity_put(struct rf_view text, size_t at, struct rf_layer *out)
{
    size_t size = reference_size(text, at);
    uint32_t code = size ? find_code(rf_view_slice(text, at + 1, at + size - 1)) : 0;
    if (!code)
        return 0;
    rf_layer_put_code(out, code, rf_view_escape_origin(text, at, at + size));
    return size;
}

static bool is_predefined(struct rf_view name)
{
    for (size_t i = 0; i < PREDEFINED_NAMES; i++)
        if (is_named(name, names[i].name))
            return true;
    return false;
}

/* The `size` bytes at `at` are a reference, or a lone ampersand. */
static void put_reference(struct rf_view text, size_t at, size_t size, enum rf_references wanted,
                          struct rf_layer *out)
{
    bool has_name = size > 1 && text.bytes[at + 1] != '#';
    if (has_name && wanted == RF_REFERENCES_PREDEFINED &&
        !is_predefined(rf_view_slice(text, at + 1, at + size - 1)))
        return;
    if ((has_name && wanted == RF_REFERENCES_NUMERIC) || !rf_entity_put(text, at, out)) {
        for (size_t i = at; i < at + size; i++)
            rf_layer_put(out, text.bytes[i], rf_view_origin(text, at, at + size));
    } else if (wanted == RF_REFERENCES_NUMERIC && rf_is_line_break(out->bytes[out->size - 1])) {
        out->bytes[out->size - 1] = ' ';
    }
}

void rf_entity_decode(struct rf_view text, enum rf_references wanted, struct rf_layer *out)
{
    for (size_t done = 0; done < text.size;) {
        size_t at = rf_view_find(text, done, '&');
        rf_layer_copy(out, text, done, at);
        if (at == text.size)
            break;
        done = at + rf_max(reference_size(text, at), 1);
        put_reference(text, at, done - at, wanted, out);
    }
}
