/* Small questions about bytes and code points, the same in every locale. */
#ifndef RF_ENGINE_BYTES_H
#define RF_ENGINE_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Written so that a constant set compiles to a few comparisons, without a loop. */
static inline bool rf_is_one_of(uint8_t byte, const char *set)
{
    bool found = false;
    size_t size = strlen(set);
#pragma GCC unroll 16
    for (size_t i = 0; i < size; i++)
        found |= (uint8_t)set[i] == byte;
    return found;
}

static inline bool rf_is_digit(uint8_t byte)
{
    return byte >= '0' && byte <= '9';
}

static inline bool rf_is_lower(uint8_t byte)
{
    return byte >= 'a' && byte <= 'z';
}

static inline bool rf_is_upper(uint8_t byte)
{
    return byte >= 'A' && byte <= 'Z';
}

static inline bool rf_is_letter(uint8_t byte)
{
    return rf_is_lower(byte | 0x20);
}

static inline bool rf_is_alnum(uint8_t byte)
{
    return rf_is_letter(byte) || rf_is_digit(byte);
}

/* May be part of a key, an element's name or a column's. */
static inline bool rf_is_name_byte(uint8_t byte)
{
    return rf_is_alnum(byte) || byte == '_' || byte == '-' || byte == '.' || byte >= 0x80;
}

static inline bool rf_is_blank(uint8_t byte)
{
    return byte == ' ' || byte == '\t';
}

static inline bool rf_is_line_break(uint8_t byte)
{
    return byte == '\n' || byte == '\r';
}

static inline uint8_t rf_to_lower(uint8_t byte)
{
    return rf_is_upper(byte) ? byte | 0x20 : byte;
}

/* -1 if it is no hexadecimal digit. */
static inline int rf_hex_value(uint8_t byte)
{
    uint8_t lower = byte | 0x20;
    return rf_is_digit(byte) ? byte - '0' : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

static inline bool rf_is_hex(uint8_t byte)
{
    return rf_hex_value(byte) >= 0;
}

static inline bool rf_has_word(const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (rf_is_alnum(bytes[i]) || bytes[i] >= 0x80)
            return true;
    return false;
}

static inline bool rf_is_continuation(uint8_t byte)
{
    return (byte & 0xc0) == 0x80;
}

static inline bool rf_is_high_surrogate(uint32_t code)
{
    return code >= 0xd800 && code < 0xdc00;
}

static inline bool rf_is_low_surrogate(uint32_t code)
{
    return code >= 0xdc00 && code < 0xe000;
}

static inline uint32_t rf_join_surrogates(uint32_t high, uint32_t low)
{
    return 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00);
}

/* The size of the character at `bytes`, or 0 if it is not shaped like UTF-8. */
static inline size_t rf_utf8_size(const uint8_t *bytes, size_t available)
{
    uint8_t lead = bytes[0];
    size_t size = lead < 0x80 ? 1 : lead < 0xc2 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    if (size > available || lead > 0xf4)
        return 0;
    for (size_t i = 1; i < size; i++)
        if (!rf_is_continuation(bytes[i]))
            return 0;
    return size;
}

#endif
