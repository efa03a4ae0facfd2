#include "engine/policy/phrases.h"

#include "engine/bounds.h"
#include "engine/bytes.h"
#include "engine/caseless.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* State 0 is the root, where no word has been read. */
struct state {
    uint64_t word; /* that leads here from the parent */
    uint32_t parent, fallback;
    uint8_t depth;
    uint8_t kind, matched_words; /* of the longest phrase that ends here, if any */
};

struct word {
    uint64_t hash;
    struct rf_range place;
};

/* Reads the next word or sign, and moves `rest` past it. The hash is FNV-1a. */
static bool read_word(const uint8_t *text, struct rf_range *rest, struct word *word)
{
    struct rf_character character;
    enum rf_character_role first = RF_CHARACTER_SPACE;
    word->hash = 0xcbf29ce484222325;
    for (; rest->start < rest->end; rest->start += character.source_size) {
        rf_caseless_read(text + rest->start, rest->end - rest->start, &character);
        if (first == RF_CHARACTER_SPACE) {
            first = character.role;
            word->place.start = rest->start;
        } else if (character.role != RF_CHARACTER_MARK &&
                   (first != RF_CHARACTER_LETTER || character.role != first)) {
            break;
        }
        for (size_t i = 0; first != RF_CHARACTER_SPACE && i < character.size; i++)
            word->hash = (word->hash ^ character.bytes[i]) * 0x100000001b3;
    }
    word->place.end = rest->start;
    return first != RF_CHARACTER_SPACE;
}

int rf_phrase_init(struct rf_phrase *phrase, const char *text, struct rf_problem *problem)
{
    struct rf_range rest = {0, strlen(text)};
    struct word word;
    for (phrase->count = 0; read_word((const uint8_t *)text, &rest, &word);) {
        if (phrase->count == RF_PHRASE_MAX_WORDS)
            return rf_problem_state(problem, "a phrase has more than %d words and signs",
                                    RF_PHRASE_MAX_WORDS);
        phrase->words[phrase->count++] = word.hash;
    }
    return phrase->count ? 0 : rf_problem_state(problem, "a word is blank");
}

static struct state *states(const struct rf_phrases *phrases)
{
    return (struct state *)phrases->states.bytes;
}

static size_t state_count(const struct rf_phrases *phrases)
{
    return phrases->states.size / sizeof(struct state);
}

/* It holds 0 if `word` leads nowhere from `parent`. */
static uint32_t *slot_of(const struct rf_phrases *phrases, uint32_t parent, uint64_t word)
{
    for (size_t at = (word + parent) * 0x9e3779b97f4a7c15 >> 32;; at++) {
        uint32_t *slot = &phrases->slots[at & (phrases->slot_count - 1)];
        const struct state *state = &states(phrases)[*slot];
        if (!*slot || (state->word == word && state->parent == parent))
            return slot;
    }
}

/* Keeps the table at most half full, with one more phrase in it. */
static int make_room(struct rf_phrases *phrases)
{
    if (!phrases->states.size)
        rf_buffer_append(&phrases->states, &(struct state){0}, sizeof(struct state));
    size_t count = state_count(phrases);
    if (2 * (count + RF_PHRASE_MAX_WORDS) <= phrases->slot_count)
        return 0;
    free(phrases->slots);
    phrases->slot_count = rf_max(2 * phrases->slot_count, 4 * RF_PHRASE_MAX_WORDS);
    phrases->slots = calloc(phrases->slot_count, sizeof *phrases->slots);
    if (!phrases->slots || phrases->states.failed)
        return -ENOMEM;
    for (size_t i = 1; i < count; i++)
        *slot_of(phrases, states(phrases)[i].parent, states(phrases)[i].word) = i;
    return 0;
}

int rf_phrases_add(struct rf_phrases *phrases, const struct rf_phrase *phrase, enum rf_class kind)
{
    int error = make_room(phrases);
    if (error)
        return error;
    uint32_t at = 0;
    for (size_t i = 0; i < phrase->count; i++) {
        uint32_t *slot = slot_of(phrases, at, phrase->words[i]);
        if (!*slot) {
            struct state added = {.word = phrase->words[i], .parent = at, .depth = i + 1};
            rf_buffer_append(&phrases->states, &added, sizeof added);
            if (phrases->states.failed)
                return -ENOMEM;
            *slot = state_count(phrases) - 1;
        }
        at = *slot;
    }
    struct state *last = &states(phrases)[at];
    last->kind = last->kind && last->kind < kind ? last->kind : kind;
    last->matched_words = phrase->count;
    phrases->most_words = rf_max(phrases->most_words, phrase->count);
    return 0;
}

bool rf_phrases_have(const struct rf_phrases *phrases, const struct rf_phrase *phrase)
{
    uint32_t at = 0;
    for (size_t i = 0; i < phrase->count; i++)
        if (!phrases->most_words || !(at = *slot_of(phrases, at, phrase->words[i])))
            return false;
    return states(phrases)[at].matched_words == phrase->count;
}

static uint32_t step(const struct rf_phrases *phrases, uint32_t at, uint64_t word)
{
    uint32_t next;
    while (!(next = *slot_of(phrases, at, word)) && at)
        at = states(phrases)[at].fallback;
    return next;
}

static void link_state(const struct rf_phrases *phrases, struct state *state)
{
    if (state->parent)
        state->fallback = step(phrases, states(phrases)[state->parent].fallback, state->word);
    if (!state->kind) {
        state->kind = states(phrases)[state->fallback].kind;
        state->matched_words = states(phrases)[state->fallback].matched_words;
    }
}

/* A state's fallback is shallower than it is, so they are linked in order of depth. */
int rf_phrases_seal(struct rf_phrases *phrases)
{
    uint32_t first_at_depth[RF_PHRASE_MAX_WORDS + 1] = {0};
    uint32_t *next = calloc(state_count(phrases) + 1, sizeof *next);
    if (!next)
        return -ENOMEM;
    for (size_t i = 1; i < state_count(phrases); i++) {
        next[i] = first_at_depth[states(phrases)[i].depth];
        first_at_depth[states(phrases)[i].depth] = i;
    }
    for (size_t depth = 1; depth <= phrases->most_words; depth++)
        for (uint32_t i = first_at_depth[depth]; i; i = next[i])
            link_state(phrases, &states(phrases)[i]);
    free(next);
    return 0;
}

struct search {
    const struct rf_phrases *phrases;
    const uint8_t *text;
    struct rf_range own;
    struct rf_spans *found;
    uint32_t state;
    size_t words_read;
    uint32_t starts[RF_PHRASE_MAX_WORDS]; /* of the last words read, as a ring */
};

/* The lines are in the text in their own order, so clipping to `own` drops the neighbours. */
static void report(struct search *s, size_t words, uint32_t end, enum rf_class kind)
{
    uint32_t start = s->starts[(s->words_read - words) % RF_PHRASE_MAX_WORDS];
    rf_spans_add(s->found, rf_max(start, s->own.start), rf_min(end, s->own.end), kind);
}

static void search_line(struct search *s, struct rf_range line)
{
    for (struct word word; read_word(s->text, &line, &word);) {
        s->starts[s->words_read++ % RF_PHRASE_MAX_WORDS] = word.place.start;
        s->state = step(s->phrases, s->state, word.hash);
        const struct state *state = &states(s->phrases)[s->state];
        if (state->kind)
            report(s, state->matched_words, word.place.end, state->kind);
    }
}

void rf_phrases_find(const struct rf_phrases *phrases, const uint8_t *text,
                     const struct rf_passage *passage, struct rf_spans *found)
{
    if (!phrases->most_words)
        return;
    struct search s = {.phrases = phrases, .text = text, .own = passage->own, .found = found};
    if (phrases->most_words > 1)
        search_line(&s, passage->before);
    search_line(&s, passage->own);
    if (phrases->most_words > 1)
        search_line(&s, passage->after);
    const struct state *last = &states(phrases)[s.state];
    if (passage->open_ended && last->depth > last->matched_words)
        report(&s, last->depth, s.own.end, RF_CLASS_SECRET);
}

void rf_phrases_fini(struct rf_phrases *phrases)
{
    rf_buffer_fini(&phrases->states);
    free(phrases->slots);
}
