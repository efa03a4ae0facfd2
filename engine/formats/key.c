#include "engine/formats/key.h"

#include "engine/rules/rules.h"

enum {
    MOST_LABEL_SPACES = 2
};

void rf_key_set(struct rf_key *key, struct rf_view name)
{
    if (name.size > RF_KEY_BYTES) {
        struct rf_view head = rf_view_slice(name, 0, RF_KEY_BYTES);
        struct rf_view tail = rf_view_from(name, name.size - RF_KEY_BYTES);
        name = !rf_key_class(tail) && rf_key_class(head) ? head : tail;
    }
    key->size = name.size;
    if (name.size)
        memmove(key->bytes, name.bytes, name.size);
}

struct rf_view rf_key_join(const struct rf_key *parent, const struct rf_key *key,
                           struct rf_key_path *path)
{
    if (!parent->size || !key->size)
        return rf_key_view(key->size ? key : parent);
    memcpy(path->bytes, parent->bytes, RF_KEY_BYTES);
    path->bytes[parent->size] = '.';
    memcpy(path->bytes + parent->size + 1, key->bytes, RF_KEY_BYTES);
    return (struct rf_view){.bytes = path->bytes, .size = parent->size + 1 + key->size};
}

enum rf_class rf_key_class(struct rf_view name)
{
    return name.size ? rf_rules_key_class(name.bytes, name.size) : RF_CLASS_NONE;
}

bool rf_key_is_label(struct rf_view text)
{
    if (text.size > RF_KEY_BYTES)
        return false;
    size_t spaces = 0;
    for (size_t at = 0; at < text.size; at++) {
        if (!rf_is_name_byte(text.bytes[at]) && !rf_is_one_of(text.bytes[at], " :/[]"))
            return false;
        spaces += text.bytes[at] == ' ';
    }
    return spaces <= MOST_LABEL_SPACES && rf_key_class(text);
}

static inline bool ends_with(struct rf_view name, const char *word)
{
    return name.size >= strlen(word) && rf_view_has_at(name, name.size - strlen(word), word);
}

bool rf_key_names_sibling(struct rf_view name)
{
    static const char *const words[] = {"k",       "field",     "label",    "type",     "header",
                                        "setting", "attribute", "property", "variable", "parameter",
                                        "param",   "option",    "system",   "question", NULL};
    return ends_with(name, "name") || ends_with(name, "key") || rf_view_is_any(name, words);
}

bool rf_key_is_anonymous(struct rf_view name)
{
    static const char *const words[] = {"v",      "val",   "values", "content",     "answer", "s",
                                        "string", "$date", "#text",  "$numberlong", "n",      NULL};
    return ends_with(name, "value") || rf_view_is_any(name, words);
}

struct rf_view rf_key_of_member(struct rf_view parent)
{
    static const char *const words[] = {"users",   "logins", "usernames", "admins",
                                        "by_user", "byuser", "per_user",  NULL};
    return rf_view_is_any(parent, words) ? rf_view_of("users") : (struct rf_view){0};
}
