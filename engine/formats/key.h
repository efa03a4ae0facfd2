/* The names that values go by, kept in a format's state. */
#ifndef RF_ENGINE_FORMATS_KEY_H
#define RF_ENGINE_FORMATS_KEY_H

#include "engine/class.h"
#include "engine/formats/view.h"

enum {
    RF_KEY_BYTES = 47
};

struct rf_key {
    uint8_t size;
    uint8_t bytes[RF_KEY_BYTES];
};

struct rf_key_path {
    uint8_t bytes[2 * RF_KEY_BYTES + 1];
};

/* Of a long name, keeps the end that says what the value is. */
void rf_key_set(struct rf_key *key, struct rf_view name);

static inline struct rf_view rf_key_view(const struct rf_key *key)
{
    return (struct rf_view){.bytes = key->bytes, .size = key->size};
}

/* "parent.key", spelt in `path`. Either may be empty. */
struct rf_view rf_key_join(const struct rf_key *parent, const struct rf_key *key,
                           struct rf_key_path *path);

/* What the name announces, if anything. */
enum rf_class rf_key_class(struct rf_view name);

/* Is the whole of a value such a name, and not a sentence or an address that holds one? */
bool rf_key_is_label(struct rf_view text);

/* In {"name": "password", "value": "…"}, "name" names its sibling and "value" is anonymous. */
bool rf_key_names_sibling(struct rf_view name);
bool rf_key_is_anonymous(struct rf_view name);

/* What the keys of a map go by, if its name shows them to be logins; or else nothing. */
struct rf_view rf_key_of_member(struct rf_view parent);

#endif
