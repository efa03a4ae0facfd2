#include "tests/support/tiny_model.h"

#include "engine/nn/piece.h"

#include <ctype.h>
#include <openssl/sha.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIZE_AT = 12,
    DIGEST_AT = 16,
    ALIGN = 64,
    HIDDEN = 32,
    BUCKETS = 3,
    SLOT_ROWS = 8,
    SHIFT = 7,
};

static void put_word(struct rf_buffer *file, uint32_t word)
{
    rf_buffer_append(file, &word, sizeof word);
}

static void end_section(struct rf_buffer *file)
{
    while (file->size % ALIGN)
        rf_buffer_append(file, "", 1);
}

static void put_words(struct rf_buffer *file, size_t count, uint32_t word)
{
    while (count--)
        put_word(file, word);
    end_section(file);
}

static void put_noise(struct rf_buffer *file, size_t bytes, unsigned short *seed)
{
    while (bytes--)
        rf_buffer_append(file, &(int8_t){(int8_t)(nrand48(seed) % 127 - RF_WEIGHT_MAX)}, 1);
    end_section(file);
}

static void put_matrix(struct rf_buffer *file, size_t inputs, size_t outputs, unsigned short *seed)
{
    put_words(file, 1, SHIFT);
    put_words(file, outputs, 1);
    put_words(file, outputs, 0);
    put_noise(file, inputs * outputs, seed);
}

static uint32_t character_entry(uint32_t code)
{
    if (code > 0x7F)
        return RF_KIND_CASELESS << 16 | code;
    uint32_t kind = islower(code)   ? RF_KIND_LOWER
                    : isupper(code) ? RF_KIND_UPPER
                    : isdigit(code) ? RF_KIND_DIGIT
                                    : RF_KIND_GAP;
    return kind << 16 | tolower((int)code);
}

struct rf_buffer rf_tiny_model_make(unsigned short seed)
{
    unsigned short state[3] = {seed, seed, seed};
    struct rf_buffer file = {0};
    const uint32_t header[] = {1, [10] = 1, 1, HIDDEN, BUCKETS};
    rf_buffer_append(&file, "RFMODEL", sizeof "RFMODEL");
    rf_buffer_append(&file, header, sizeof header);
    put_words(&file, RF_SLOTS, SLOT_ROWS);
    for (uint32_t code = 0; code < RF_CHARACTERS; code++)
        put_word(&file, character_entry(code));
    put_noise(&file, sizeof(uint64_t[BUCKETS][RF_BUCKET_ENTRIES]), state);
    put_noise(&file, sizeof(int8_t[RF_SLOTS][SLOT_ROWS][RF_LANES]), state);
    put_noise(&file, sizeof(int16_t[RF_TAPS][RF_WIDTH]), state);
    put_noise(&file, sizeof(int16_t[RF_GROUPS][RF_OFFSETS]), state);
    put_matrix(&file, RF_WIDTH, (size_t)3 * RF_WIDTH, state);
    put_matrix(&file, RF_WIDTH, RF_WIDTH, state);
    put_matrix(&file, RF_WIDTH, HIDDEN, state);
    put_matrix(&file, HIDDEN, RF_WIDTH, state);
    put_matrix(&file, RF_WIDTH, RF_OUTPUTS, state);
    rf_tiny_model_seal(&file);
    return file;
}

void rf_tiny_model_seal(struct rf_buffer *file)
{
    memcpy(file->bytes + SIZE_AT, &(uint32_t){file->size}, sizeof(uint32_t));
    SHA256(file->bytes + RF_TINY_MODEL_LAYERS_AT, file->size - RF_TINY_MODEL_LAYERS_AT,
           file->bytes + DIGEST_AT);
}
