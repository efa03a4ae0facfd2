#include "engine/caseless.h"

#include "engine/bytes.h"

#include <utf8proc.h>

enum {
    DOTLESS_I = 0x131,
    DOT_ABOVE = 0x307,
};

/* Thai and Lao, Burmese, Khmer, kana and Han, Hangul (whose particles join the word), more Han. */
static bool runs_on(int32_t code)
{
    static const int32_t ranges[][2] = {{0x0e00, 0x0eff}, {0x1000, 0x109f},  {0x1780, 0x17ff},
                                        {0x2e80, 0x9fff}, {0xac00, 0xd7af},  {0xf900, 0xfaff},
                                        {0xff66, 0xff9d}, {0x20000, 0x3ffff}};
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges && code >= ranges[i][0]; i++)
        if (code <= ranges[i][1])
            return true;
    return false;
}

static enum rf_character_role role_of(int32_t code)
{
    utf8proc_category_t category = utf8proc_category(code);
    if (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP)
        return RF_CHARACTER_SPACE;
    if (category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME)
        return RF_CHARACTER_MARK;
    bool is_letter = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ND;
    return is_letter && !runs_on(code) ? RF_CHARACTER_LETTER : RF_CHARACTER_ALONE;
}

/* Unicode's folding leaves the Turkish i, and the apostrophes that editors curl, apart. */
static void spell(int32_t code, struct rf_character *character)
{
    int32_t codes[RF_CASELESS_CODES];
    utf8proc_ssize_t count =
        utf8proc_decompose_char(code, codes, RF_CASELESS_CODES,
                                UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD, NULL);
    character->size = 0;
    for (utf8proc_ssize_t i = 0; i < count && i < RF_CASELESS_CODES; i++) {
        int32_t plain = codes[i] == DOTLESS_I ? 'i' : codes[i] == U'’' ? '\'' : codes[i];
        if (plain != DOT_ABOVE || !i || codes[i - 1] != 'i')
            character->size += utf8proc_encode_char(plain, character->bytes + character->size);
    }
}

void rf_caseless_read(const uint8_t *text, size_t size, struct rf_character *character)
{
    int32_t code;
    utf8proc_ssize_t taken = *text < 0x80 ? 0 : utf8proc_iterate(text, size, &code);
    if (taken > 0) {
        character->source_size = taken;
        character->role = role_of(code);
        spell(code, character);
        return;
    }
    character->source_size = character->size = 1;
    character->bytes[0] = rf_to_lower(*text);
    character->role = rf_is_alnum(*text)                              ? RF_CHARACTER_LETTER
                      : rf_is_blank(*text) || rf_is_line_break(*text) ? RF_CHARACTER_SPACE
                                                                      : RF_CHARACTER_ALONE;
}
