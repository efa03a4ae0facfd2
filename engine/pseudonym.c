#include "engine/pseudonym.h"

#include "engine/caseless.h"
#include "engine/hmac.h"

#include <arpa/inet.h>
#include <endian.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char digits[] = "0123456789abcdefghijklmnopqrstuvwxyz";
static const uint64_t TOKEN_COUNT = 2821109907456; /* 36 to the power of RF_PSEUDONYM_DIGITS */

struct rf_pseudonyms {
    EVP_MAC_CTX *hmac;
    struct rf_buffer spelling;
};

int rf_pseudonyms_create(const struct rf_hash *key, struct rf_pseudonyms **pseudonyms)
{
    struct rf_pseudonyms *made = calloc(1, sizeof *made);
    if (!made || !(made->hmac = rf_hmac_create(key))) {
        rf_pseudonyms_destroy(made);
        return -ENOMEM;
    }
    *pseudonyms = made;
    return 0;
}

void rf_pseudonyms_destroy(struct rf_pseudonyms *pseudonyms)
{
    if (!pseudonyms)
        return;
    EVP_MAC_CTX_free(pseudonyms->hmac);
    rf_buffer_fini(&pseudonyms->spelling);
    free(pseudonyms);
}

/* As words, with one space between them; or as a number, with no spaces or signs at all. */
static void spell_caseless(const uint8_t *value, size_t size, bool as_number, struct rf_buffer *out)
{
    struct rf_character character;
    bool spaced = false;
    for (size_t at = 0; at < size; at += character.source_size) {
        rf_caseless_read(value + at, size - at, &character);
        bool skipped = as_number ? character.role != RF_CHARACTER_LETTER
                                 : character.role == RF_CHARACTER_SPACE;
        if (!skipped && spaced && out->size)
            rf_buffer_append(out, " ", 1);
        if (!skipped)
            rf_buffer_append(out, character.bytes, character.size);
        spaced = skipped && !as_number;
    }
}

static void spell_network_address(const uint8_t *value, size_t size, struct rf_buffer *out)
{
    char text[INET6_ADDRSTRLEN] = "";
    struct in6_addr address;
    if (size < sizeof text)
        memcpy(text, value, size);
    if (inet_pton(AF_INET6, text, &address) == 1) {
        if (IN6_IS_ADDR_V4MAPPED(&address))
            inet_ntop(AF_INET, &address.s6_addr[12], text, sizeof text);
        else
            inet_ntop(AF_INET6, &address, text, sizeof text);
        rf_buffer_append_text(out, text);
        return;
    }
    bool is_mac = (size == strlen("00:00:00:00:00:00") && text[2] == text[14]) ||
                  (size == strlen("0000.0000.0000") && text[4] == '.' && text[9] == '.');
    spell_caseless(value, size, is_mac, out);
}

static void spell_value(enum rf_class kind, const uint8_t *value, size_t size,
                        struct rf_buffer *out)
{
    switch (kind) {
    case RF_CLASS_PHONE:
    case RF_CLASS_CARD:
    case RF_CLASS_ACCOUNT_NUM:
    case RF_CLASS_GOV_ID:
        spell_caseless(value, size, true, out);
        break;
    case RF_CLASS_PERSON:
    case RF_CLASS_EMAIL:
    case RF_CLASS_ADDRESS:
    case RF_CLASS_DATE_OF_BIRTH:
        spell_caseless(value, size, false, out);
        break;
    case RF_CLASS_IP_ADDRESS:
        spell_network_address(value, size, out);
        break;
    default:
        break;
    }
    if (!out->size) /* every byte counts, or nothing else is left */
        rf_buffer_append(out, value, size);
}

int rf_pseudonyms_make(struct rf_pseudonyms *pseudonyms, enum rf_class kind, const uint8_t *value,
                       size_t size, uint64_t *token)
{
    struct rf_buffer *spelling = &pseudonyms->spelling;
    struct rf_hash hash;
    rf_buffer_clear(spelling);
    spell_value(kind, value, size, spelling);
    if (spelling->failed || rf_hmac_run(pseudonyms->hmac, spelling->bytes, spelling->size, &hash))
        return -ENOMEM;
    uint64_t head;
    memcpy(&head, hash.bytes, sizeof head);
    *token = be64toh(head) % TOKEN_COUNT;
    return 0;
}

void rf_pseudonym_spell(uint64_t token, char text[RF_PSEUDONYM_DIGITS + 1])
{
    text[RF_PSEUDONYM_DIGITS] = '\0';
    for (size_t i = RF_PSEUDONYM_DIGITS; i--; token /= sizeof digits - 1)
        text[i] = digits[token % (sizeof digits - 1)];
}
