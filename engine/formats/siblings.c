#include "engine/formats/siblings.h"

#include "engine/bounds.h"
#include "engine/geometry.h"
#include "engine/rules/rules.h"

enum {
    MOST_ENTRIES_APART = 16,
    MOST_BYTES_APART = RF_CUT_MARGIN_UNITS / 4, /* so both sides of a forced cut see the same */
};

/* Past the key's parent. */
static const char *member_of(const char *text, const struct rf_entry *entry)
{
    const char *key = text + entry->passage.key.start, *dot = strrchr(key, '.');
    return dot ? dot + 1 : key;
}

/* A name that shares its line with other values has its whole record there. One that does not may
 * look as far as a block does: to the lines above and below. */
static bool is_of_person(const char *text, const struct rf_entry *name, const struct rf_entry *from,
                         const struct rf_entry *end)
{
    const char *key = text + name->passage.key.start;
    ptrdiff_t parent_size = member_of(text, name) - key;
    bool is_alone = true, has_neighbour = false;
    for (const struct rf_entry *other = from; other < end; other++) {
        size_t bytes_apart = rf_max(name->source.end, other->source.end) -
                             rf_min(name->source.start, other->source.start);
        if (other == name || !other->passage.key.end || bytes_apart > MOST_BYTES_APART ||
            other->line > name->line + 1 || other->line + 1 < name->line)
            continue;
        const char *other_key = text + other->passage.key.start, *member = member_of(text, other);
        bool tells = member - other_key == parent_size &&
                     memcmp(key, other_key, parent_size) == 0 &&
                     rf_rules_member(member) == RF_MEMBER_PERSONAL;
        if (tells && other->line == name->line)
            return true;
        is_alone &= other->line != name->line;
        has_neighbour |= tells;
    }
    return is_alone && has_neighbour;
}

void rf_siblings_mark_people(const char *text, struct rf_entry *entries, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (entries[i].passage.key.end &&
            rf_rules_member(member_of(text, &entries[i])) == RF_MEMBER_NAME)
            entries[i].passage.of_person =
                is_of_person(text, &entries[i], entries + i - rf_min(i, MOST_ENTRIES_APART),
                             entries + rf_min(count, i + MOST_ENTRIES_APART + 1));
}
