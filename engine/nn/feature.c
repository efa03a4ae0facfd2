#include "engine/nn/feature.h"
#include "engine/nn/lexicon.h"

#include <string.h>
#include <sys/param.h>

enum letter_case {
    LOWER,
    TITLE,
    CAPITALS,
    CASELESS
};
enum {
    SHAPE_RUNS = 6,
    LENGTH_MAX = 31
};

struct text {
    const struct rf_character *characters;
    size_t size;
};

static uint32_t head(struct text text, size_t size)
{
    return rf_piece_digest(text.characters, MIN(size, text.size));
}

static uint32_t tail(struct text text, size_t size)
{
    size = MIN(size, text.size);
    return rf_piece_digest(text.characters + text.size - size, size);
}

static uint32_t middle(struct text text, size_t size)
{
    size = MIN(size, text.size);
    return rf_piece_digest(text.characters + (text.size - size) / 2, size);
}

static enum letter_case case_of(struct text word)
{
    unsigned first = word.size ? word.characters->kind : RF_KIND_CASELESS;
    if (first != RF_KIND_UPPER)
        return first == RF_KIND_LOWER ? LOWER : CASELESS;
    for (size_t i = 1; i < word.size; i++)
        if (word.characters[i].kind == RF_KIND_LOWER)
            return TITLE;
    return word.size == 1 ? TITLE : CAPITALS;
}

/* The kinds of the word's first runs of characters, written as digits. */
static uint32_t shape_of(struct text word)
{
    struct rf_character runs[SHAPE_RUNS];
    size_t count = 0;
    for (size_t i = 0; i < word.size && count < SHAPE_RUNS; i++)
        if (i == 0 || word.characters[i].kind != word.characters[i - 1].kind)
            runs[count++].folded = '0' + word.characters[i].kind;
    return rf_piece_digest(runs, count);
}

void rf_feature_rows(const struct rf_model *model, const struct rf_cut *cut, size_t index,
                     uint32_t rows[RF_SLOTS])
{
    const struct rf_piece *piece = &cut->pieces[index];
    size_t from = index ? piece[-1].past : 0;
    size_t to = index + 1 < cut->count ? piece[1].first : cut->character_count;
    struct text before = {cut->characters + from, piece->first - from};
    struct text word = {cut->characters + piece->first, piece->past - piece->first};
    struct text after = {cut->characters + piece->past, to - piece->past};

    struct rf_word known;
    memcpy(&known, &piece->entry, sizeof known);
    enum letter_case written = case_of(word);
    bool titled = written == TITLE || written == CAPITALS;
    uint32_t cluster = titled ? known.title_cluster : known.lower_cluster;
    uint32_t name = known.like_name << 2 | written;
    uint32_t usage = known.title_share << 5 | known.frequency << 2 | written;

    const uint32_t values[RF_SLOTS] = {
        /* What the word means. */
        cluster,
        titled ? known.title_detail : known.lower_detail,
        titled ? known.lower_cluster : known.title_cluster,
        titled ? known.lower_detail : known.title_detail,
        name,
        known.like_name << 5 | known.title_share << 2 | known.listed,
        known.like_place << 4 | known.listed << 2 | written,
        usage,
        piece->digest,
        /* How it is spelt. */
        cluster,
        piece->match << 2 | written,
        piece->digest >> 16,
        head(word, 3),
        tail(word, 3),
        tail(word, 2),
        head(word, 4),
        middle(word, 4),
        tail(word, 4),
        /* How it stands in the line. */
        name,
        usage,
        piece->digest >> 32,
        shape_of(word),
        MIN(word.size, LENGTH_MAX) << 2 | written,
        tail(before, 5),
        tail(before, 2),
        head(after, 5),
        head(after, 2),
    };
    for (size_t slot = 0; slot < RF_SLOTS; slot++)
        rows[slot] = model->slot_start[slot] + (values[slot] & model->slot_mask[slot]);
}
