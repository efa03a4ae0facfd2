#include "fs/layout.h"

#include "engine/bounds.h"
#include "fs/key.h"
#include "fs/wire.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    STORED_BYTES = RF_HASH_BYTES + 4 /* a block's hash, then its size in the view */
};

int rf_layout_resize(struct rf_layout *layout, size_t count, size_t kept)
{
    if (count > layout->capacity) {
        /* Not realloc: the pages of a huge file's list cost nothing until they are used. */
        size_t capacity = count + count / 8;
        struct rf_place *places = calloc(capacity, sizeof *places);
        if (!places)
            return -ENOMEM;
        if (kept)
            memcpy(places, layout->places, kept * sizeof *places);
        free(layout->places);
        layout->places = places;
        layout->capacity = capacity;
    } else if (layout->count > kept) {
        memset(layout->places + kept, 0, (layout->count - kept) * sizeof *layout->places);
    }
    for (size_t i = 0; i < kept; i++)
        layout->places[i].checked = false;
    layout->count = count;
    layout->checked = 0;
    layout->measured = rf_min(layout->measured, kept);
    return 0;
}

void rf_layout_fini(struct rf_layout *layout)
{
    free(layout->places);
    *layout = (struct rf_layout){0};
}

int rf_layout_check(struct rf_layout *layout, size_t index, const struct rf_hash *hash)
{
    struct rf_place *place = &layout->places[index];
    if (place->hashed && memcmp(&place->hash, hash, sizeof *hash) != 0)
        return -EBADMSG;
    layout->checked += !place->checked;
    place->hash = *hash;
    place->hashed = place->checked = true;
    return 0;
}

uint64_t rf_layout_end(const struct rf_layout *layout)
{
    const struct rf_place *last = layout->measured ? &layout->places[layout->measured - 1] : NULL;
    return last ? last->offset + last->size : 0;
}

void rf_layout_measure(struct rf_layout *layout, size_t size)
{
    struct rf_place *place = &layout->places[layout->measured];
    place->offset = rf_layout_end(layout);
    place->size = (uint32_t)size;
    layout->measured++;
}

size_t rf_layout_find(const struct rf_layout *layout, uint64_t offset)
{
    size_t low = 0, high = layout->measured;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(layout->places[middle].offset <= offset ? &low : &high) = middle;
    }
    return low;
}

int rf_layout_hash(const struct rf_layout *layout, const struct rf_redactor *redactor,
                   struct rf_hash *file_hash)
{
    struct rf_buffer hashes = {0};
    for (size_t i = 0; i < layout->count; i++)
        rf_buffer_append(&hashes, &layout->places[i].hash, RF_HASH_BYTES);
    int error =
        hashes.failed ? -ENOMEM : rf_key_hash(&redactor->key, hashes.bytes, hashes.size, file_hash);
    rf_buffer_fini(&hashes);
    return error;
}

bool rf_layout_recall(struct rf_layout *layout, struct rf_redactor *redactor,
                      const struct rf_hash *file_hash)
{
    struct rf_buffer stored = {0};
    struct rf_cache_name name = rf_redactor_name(redactor, RF_CACHE_FILE, file_hash);
    bool found = rf_cache_get(redactor->cache, name, &stored) &&
                 (layout->count || !rf_layout_resize(layout, stored.size / STORED_BYTES, 0)) &&
                 stored.size == layout->count * STORED_BYTES;
    if (found) {
        layout->checked = layout->count;
        layout->measured = 0;
    }
    for (size_t i = 0; found && i < layout->count; i++) {
        const uint8_t *entry = stored.bytes + i * STORED_BYTES;
        layout->places[i] = (struct rf_place){.hashed = true, .checked = true};
        memcpy(&layout->places[i].hash, entry, RF_HASH_BYTES);
        rf_layout_measure(layout, rf_wire_get(entry + RF_HASH_BYTES, 4));
    }
    rf_buffer_fini(&stored);
    return found;
}

void rf_layout_keep(const struct rf_layout *layout, struct rf_redactor *redactor,
                    const struct rf_hash *file_hash)
{
    struct rf_buffer stored = {0};
    for (size_t i = 0; i < layout->count; i++) {
        uint8_t entry[STORED_BYTES];
        memcpy(entry, &layout->places[i].hash, RF_HASH_BYTES);
        rf_wire_put(entry + RF_HASH_BYTES, 4, layout->places[i].size);
        rf_buffer_append(&stored, entry, sizeof entry);
    }
    if (!stored.failed)
        rf_cache_put(redactor->cache, rf_redactor_name(redactor, RF_CACHE_FILE, file_hash),
                     stored.bytes, stored.size);
    rf_buffer_fini(&stored);
}
