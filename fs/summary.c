#include "fs/summary.h"

#include "engine/bounds.h"
#include "fs/key.h"
#include "fs/wire.h"

#include <stdio.h>

#define STUB "[redactfs withheld this file: %s]\n"

enum {
    STUB_BYTES = sizeof STUB + RF_REASON_BYTES,

    SIZE_AT = 0,
    METHOD_AT = 8,
    LISTED_AT = 9,
    FILE_HASH_AT = 10,
    REASON_AT = FILE_HASH_AT + RF_HASH_BYTES,
};

void rf_summary_withhold(struct rf_summary *summary, const char *reason)
{
    *summary = (struct rf_summary){0};
    snprintf(summary->withheld, sizeof summary->withheld, "%s", reason);
    summary->size = sizeof STUB - sizeof "%s" + strlen(summary->withheld);
}

void rf_summary_read_stub(const struct rf_summary *summary, uint64_t offset, size_t size,
                          struct rf_buffer *out)
{
    char stub[STUB_BYTES];
    size_t length = (size_t)snprintf(stub, sizeof stub, STUB, summary->withheld);
    if (offset < length)
        rf_buffer_append(out, stub + offset, rf_min(size, length - offset));
}

/* False where there is no cache to ask. */
static bool hash_stamp(const struct rf_redactor *redactor, const struct rf_stamp *stamp,
                       enum rf_action action, struct rf_hash *hash)
{
    uint64_t fields[] = {stamp->device,
                         stamp->inode,
                         stamp->size,
                         (uint64_t)stamp->mtime_ns,
                         (uint64_t)stamp->ctime_ns,
                         action};
    uint8_t bytes[sizeof fields];
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        rf_wire_put(bytes + 8 * i, 8, fields[i]);
    size_t size = sizeof bytes - (action == RF_ACTION_REDACT ? sizeof *fields : 0);
    return redactor->cache && !rf_key_hash(&redactor->key, bytes, size, hash);
}

static bool decode(const struct rf_buffer *stored, struct rf_summary *summary)
{
    if (stored->size < REASON_AT || stored->size >= REASON_AT + RF_REASON_BYTES ||
        stored->bytes[METHOD_AT] >= RF_METHOD_COUNT)
        return false;
    *summary = (struct rf_summary){.size = rf_wire_get(stored->bytes + SIZE_AT, 8),
                                   .method = stored->bytes[METHOD_AT],
                                   .listed = stored->bytes[LISTED_AT]};
    memcpy(&summary->file_hash, stored->bytes + FILE_HASH_AT, RF_HASH_BYTES);
    memcpy(summary->withheld, stored->bytes + REASON_AT, stored->size - REASON_AT);
    return true;
}

bool rf_summary_recall(struct rf_redactor *redactor, const struct rf_stamp *stamp,
                       enum rf_action action, struct rf_summary *summary)
{
    struct rf_hash hash;
    struct rf_buffer stored = {0};
    bool found =
        hash_stamp(redactor, stamp, action, &hash) &&
        rf_cache_get(redactor->cache, rf_redactor_name(redactor, RF_CACHE_STAT, &hash), &stored) &&
        decode(&stored, summary);
    rf_buffer_fini(&stored);
    return found;
}

void rf_summary_keep(struct rf_redactor *redactor, const struct rf_stamp *stamp,
                     enum rf_action action, const struct rf_summary *summary)
{
    uint8_t stored[REASON_AT + RF_REASON_BYTES];
    rf_wire_put(stored + SIZE_AT, 8, summary->size);
    stored[METHOD_AT] = (uint8_t)summary->method;
    stored[LISTED_AT] = summary->listed;
    memcpy(stored + FILE_HASH_AT, &summary->file_hash, RF_HASH_BYTES);
    memcpy(stored + REASON_AT, summary->withheld, RF_REASON_BYTES);
    struct rf_hash hash;
    if (hash_stamp(redactor, stamp, action, &hash))
        rf_cache_put(redactor->cache, rf_redactor_name(redactor, RF_CACHE_STAT, &hash), stored,
                     REASON_AT + strlen(summary->withheld));
}
