#include "engine/rules/lexicon.h"

#include "engine/bounds.h"
#include "engine/rules/fold.h"
#include "engine/rules/text.h"

#include <assert.h>
#include <endian.h>
#include <pthread.h>
#include <string.h>

enum {
    MAX_ENTRIES = 1 << 13,
    SLOT_BITS = 16, /* so sparse that a look-up seldom probes twice */
    SLOT_COUNT = 1 << SLOT_BITS,
    MAX_WORD_BYTES = 48,
    MAX_TERM_BYTES = 96,
    MAX_PLAIN_BYTES = 15, /* a longer word may be a token */
};

/* A term is known by the hash of its letters alone, so every way of joining its words finds it. */
struct entry {
    uint64_t hash;
    uint32_t traits;
    uint32_t followers; /* a bit for each byte that comes next in some phrase; see `bit_of` */
    uint16_t signs;
    uint8_t field, program;
    bool acts, is_phrase;
};

/* Written once, before any look-up. */
static struct entry entries[MAX_ENTRIES];
static uint16_t slots[SLOT_COUNT]; /* indexes of entries; the first entry is empty */
static size_t entry_count = 1;

static const uint64_t golden_ratio = 0x9e3779b97f4a7c15;

/* Up to eight bytes are their own hash, so a short word can be hashed with one load. */
static inline uint64_t mix(uint64_t hash, uint8_t byte)
{
    return (hash << 8 | byte) ^ (hash >> 56) * golden_ratio;
}

static inline const char *hash_class(const char *at, const char *limit, unsigned classes,
                                     uint64_t *hash)
{
    for (; at < limit && rf_is(*at, classes); at++)
        *hash = mix(*hash, *at | 0x20);
    return at;
}

static const char *hash_foreign_word(const char *at, uint64_t *hash)
{
    const char *end = rf_next_character(at);
    if (!rf_is_wide(*at))
        while (end - at < MAX_WORD_BYTES && rf_is(*end, RF_FOREIGN) && !rf_is_wide(*end))
            end = rf_next_character(end);
    for (; at < end; at++)
        *hash = mix(*hash, *at);
    return end;
}

/* Adds the word at `at` to the hash and returns its end. */
__attribute__((always_inline)) static inline const char *hash_word(const char *at, uint64_t *hash)
{
    const char *start = at, *limit = at + MAX_WORD_BYTES;
    if (!rf_is(*at, RF_LETTER))
        return rf_is(*at, RF_FOREIGN) ? hash_foreign_word(at, hash)
                                      : hash_class(at, limit, RF_DIGIT, hash);
    for (; at < limit && rf_is(*at, RF_UPPER); at++) {
        if (at > start && rf_is(at[1], RF_LOWER)) /* APIKey */
            return at;
        *hash = mix(*hash, *at | 0x20);
    }
    return hash_class(at, limit, RF_LOWER, hash);
}

static inline uint32_t bit_of(char byte)
{
    return 1U << (byte & 31);
}

static inline uint16_t *find_slot(uint64_t hash)
{
    size_t index = hash * golden_ratio >> (64 - SLOT_BITS);
    /* One test, since whether a word is known cannot be predicted. */
    while (rf_min(slots[index], entries[slots[index]].hash ^ hash))
        index = (index + 1) % SLOT_COUNT;
    return &slots[index];
}

static struct entry *intern(uint64_t hash)
{
    uint16_t *slot = find_slot(hash);
    if (!*slot) {
        assert(entry_count < MAX_ENTRIES);
        *slot = entry_count++;
        entries[*slot].hash = hash;
    }
    return &entries[*slot];
}

static struct entry *add_term(const char *term, size_t size)
{
    char folded[MAX_TERM_BYTES];
    assert(size < sizeof folded);
    rf_fold(term, size, folded, NULL);

    uint64_t hash = 0;
    struct entry *entry = NULL;
    bool is_phrase = false;
    for (const char *at = folded; *at; at += *at == '_') {
        assert(rf_is(*at, RF_ALNUM | RF_FOREIGN));
        if (entry) {
            entry->followers |= bit_of(*at);
            is_phrase = true;
        }
        at = hash_word(at, &hash);
        entry = intern(hash);
    }
    assert(entry);
    entry->is_phrase |= is_phrase;
    return entry;
}

static void add_terms(const char *terms, struct entry meaning)
{
    while (*terms) {
        size_t size = strcspn(terms, " ");
        struct entry *entry = add_term(terms, size);
        entry->traits |= meaning.traits;
        entry->signs |= meaning.signs;
        if (meaning.field)
            entry->field = meaning.field;
        if (meaning.program)
            entry->program = meaning.program;
        entry->acts |= meaning.field || meaning.program || meaning.traits & RF_TRAITS_THAT_ACT ||
                       meaning.signs & RF_SIGNS_THAT_ACT;
        terms += size + (terms[size] == ' ');
    }
}

static void build(void)
{
    for (const struct rf_word_list *list = rf_key_words; list->terms; list++)
        add_terms(list->terms, (struct entry){.field = list->field, .traits = list->traits});
    for (const struct rf_word_list *list = rf_context_words; list->terms; list++)
        add_terms(list->terms, (struct entry){.traits = list->traits});
    for (const struct rf_sign_list *list = rf_harmless_words; list->terms; list++)
        add_terms(list->terms, (struct entry){.signs = list->signs});
    for (size_t i = 0; rf_programs[i].names; i++)
        add_terms(rf_programs[i].names, (struct entry){.program = i + 1});
}

void rf_lexicon_prepare(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build);
}

const char *rf_skip_joiner(const char *at)
{
    at += at[0] == '.' && at[1] == '-'; /* Geb.-Datum */
    at += rf_is(*at, RF_DOT | RF_DASH | RF_UNDERSCORE) || *at == '/' || *at == '\'';
    return at + (*at == ' ');
}

/* The longest phrase that begins with the word from `word` to *end, whose entry is `best`. */
static const struct entry *extend(const struct entry *best, const char *word, const char **end)
{
    uint64_t hash = best->hash;
    const char *cursor = *end;
    for (const struct entry *entry = best; entry->followers;) {
        const char *next = rf_skip_joiner(cursor);
        if (!(entry->followers & bit_of(*next)))
            break;
        bool ends_sentence = next - cursor == 2 && cursor - word > 4; /* and no abbreviation */
        word = next;
        cursor = hash_word(word, &hash);
        if (ends_sentence || cursor == word)
            break;
        entry = &entries[*find_slot(hash)];
        if (entry->is_phrase) {
            best = entry;
            *end = cursor;
        }
    }
    return best;
}

static struct rf_term term_of(const struct entry *entry, const char *start, const char *end)
{
    return (struct rf_term){start, end, entry->traits, entry->signs, entry->field, entry->program};
}

struct rf_term rf_term_at(const char *at)
{
    uint64_t hash = 0;
    const char *end = hash_word(at, &hash);
    const struct entry *entry = &entries[*find_slot(hash)];
    if (entry->followers)
        entry = extend(entry, at, &end);
    return term_of(entry, at, end);
}

/* The eight bytes at `at`, the first lowest, and zeros for those after `last`. */
static inline uint64_t load(const char *at, const char *last)
{
    uint64_t bytes;
    size_t excess = sizeof bytes - rf_min(last + 1 - at, sizeof bytes);
    memcpy(&bytes, at - excess, sizeof bytes);
    return le64toh(bytes) >> 8 * excess;
}

static inline size_t count_leading_lower(uint64_t bytes)
{
    const uint64_t each = 0x0101010101010101, low = bytes & 0x7f * each;
    uint64_t from_a = low + (0x80 - 'a') * each, past_z = low + (0x7f - 'z') * each;
    uint64_t others = (~from_a | past_z | bytes) & 0x80 * each;
    return others ? (size_t)__builtin_ctzll(others) / 8 : sizeof bytes;
}

/* As hash_word for a letter and the small ones after it, but mostly without a branch. */
static inline const char *hash_plain_word(const char *at, const char *end, uint64_t *hash)
{
    uint64_t bytes = load(at, end) | 0x20;
    size_t size = count_leading_lower(bytes);
    *hash = __builtin_bswap64(bytes) >> ((64 - 8 * size) & 63);
    return size < sizeof bytes ? at + size
                               : hash_class(at + size, at + MAX_PLAIN_BYTES, RF_LOWER, hash);
}

/* Whether the letters before `end` are neither part of a longer code nor the start of one. */
static inline bool stands_alone(const char *end)
{
    return !rf_is(*end, RF_ALNUM | RF_DASH | RF_UNDERSCORE) && !rf_is_one_of(*end, "~:") &&
           !(*end == '.' && rf_is(end[1], RF_VISIBLE));
}

struct rf_term rf_next_plain_term(const char *at, const char *start, const char *end,
                                  struct rf_term *passed)
{
    if (end + 1 - start < (ptrdiff_t)sizeof(uint64_t))
        return (struct rf_term){.start = at};
    for (;;) {
        uint64_t hash;
        const char *word_end = hash_plain_word(at, end, &hash);
        if (word_end == at)
            return (struct rf_term){.start = at};
        const struct entry *entry = &entries[*find_slot(hash)];
        const char *space = word_end + rf_is_one_of(*word_end, ",.");
        if (*space != ' ' || (entry->acts | (entry->followers & bit_of(space[1])) |
                              rf_is(space[1], RF_DIGIT | RF_DOT | RF_BLANK))) {
            if (!stands_alone(word_end))
                return (struct rf_term){.start = at};
            if (entry->followers)
                entry = extend(entry, at, &word_end);
            return term_of(entry, at, word_end);
        }
        *passed = term_of(entry, at, word_end);
        at = space + 1;
    }
}

uint32_t rf_traits_of(const char *start, const char *end)
{
    uint64_t hash = 0;
    if (end - start > MAX_TERM_BYTES)
        return 0;
    for (const char *at = start; at < end; at++)
        if (!rf_is(*at, RF_DOT | RF_DASH | RF_UNDERSCORE | RF_BLANK) && *at != '/')
            hash = mix(hash, rf_to_lower(*at));
    return entries[*find_slot(hash)].traits;
}
