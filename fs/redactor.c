#include "fs/redactor.h"

#include "engine/clock.h"
#include "fs/key.h"
#include "fs/wire.h"

#include <errno.h>
#include <string.h>

/* A start, an end and a class: see redactfs-cache(5). */
enum {
    SPAN_BYTES = 9
};

struct rf_cache_name rf_redactor_name(const struct rf_redactor *redactor, enum rf_cache_kind kind,
                                      const struct rf_hash *hash)
{
    const struct rf_hash *identity = kind == RF_CACHE_SPANS
                                         ? rf_engine_model_identity(redactor->engine)
                                         : rf_engine_view_identity(redactor->engine);
    return (struct rf_cache_name){kind, identity, hash};
}

static bool recall_spans(struct rf_redactor *redactor, const struct rf_hash *hash,
                         struct rf_spans *spans)
{
    struct rf_buffer stored = {0};
    bool found =
        rf_cache_get(redactor->cache, rf_redactor_name(redactor, RF_CACHE_SPANS, hash), &stored);
    for (size_t at = 0; at + SPAN_BYTES <= stored.size; at += SPAN_BYTES) {
        const uint8_t *span = stored.bytes + at;
        rf_spans_add(spans, rf_wire_get(span, 4), rf_wire_get(span + 4, 4), span[8]);
    }
    rf_buffer_fini(&stored);
    if (found && !spans->failed)
        return true;
    rf_spans_clear(spans);
    return false;
}

static void publish_spans(struct rf_redactor *redactor, const struct rf_hash *hash,
                          const struct rf_spans *spans)
{
    struct rf_buffer stored = {0};
    for (size_t i = 0; i < spans->count; i++) {
        uint8_t span[SPAN_BYTES] = {[8] = spans->items[i].kind};
        rf_wire_put(span, 4, spans->items[i].start);
        rf_wire_put(span + 4, 4, spans->items[i].end);
        rf_buffer_append(&stored, span, sizeof span);
    }
    if (!stored.failed)
        rf_cache_put(redactor->cache, rf_redactor_name(redactor, RF_CACHE_SPANS, hash),
                     stored.bytes, stored.size);
    rf_buffer_fini(&stored);
}

static int tag(struct rf_redactor *redactor, struct rf_worker *worker, const struct rf_block *block,
               const struct rf_hash *hash, struct rf_spans *spans)
{
    struct rf_spans model_spans = {0};
    bool known = hash && recall_spans(redactor, hash, &model_spans);
    int64_t start_ns = rf_clock_now_ns(CLOCK_MONOTONIC);
    int error = rf_block_tag(block, worker, &model_spans, known, spans);
    if (!error)
        redactor->spans_hidden += spans->count;
    if (!error && known)
        redactor->span_hits++;
    if (!error && !known) {
        redactor->tagging_ns += (uint64_t)(rf_clock_now_ns(CLOCK_MONOTONIC) - start_ns);
        redactor->bytes_tagged += rf_block_size(block);
        redactor->blocks_tagged++;
        if (hash)
            publish_spans(redactor, hash, &model_spans);
    }
    rf_spans_fini(&model_spans);
    return error;
}

int rf_redactor_hash(const struct rf_redactor *redactor, const struct rf_block *block,
                     const struct rf_codec *codec, struct rf_hash *hash)
{
    int error = rf_block_hash(block, &redactor->key, hash);
    if (error || !codec)
        return error;
    struct rf_hash plain = *hash;
    return rf_key_hash(&plain, codec->name, strlen(codec->name), hash);
}

static int hash_for_cache(const struct rf_redactor *redactor, const struct rf_block *block,
                          const struct rf_codec *codec, struct rf_hash *hash)
{
    return redactor->cache ? rf_redactor_hash(redactor, block, codec, hash) : 0;
}

int rf_redactor_tag(struct rf_redactor *redactor, struct rf_worker *worker,
                    const struct rf_block *block, struct rf_spans *spans)
{
    struct rf_hash hash;
    int error = hash_for_cache(redactor, block, NULL, &hash);
    return error ? error : tag(redactor, worker, block, &hash, spans);
}

bool rf_redactor_recall(struct rf_redactor *redactor, const struct rf_hash *hash,
                        struct rf_buffer *out)
{
    bool found =
        rf_cache_get(redactor->cache, rf_redactor_name(redactor, RF_CACHE_CONTENT, hash), out);
    if (found)
        redactor->content_hits++;
    return found;
}

static int render_plain(struct rf_redactor *redactor, struct rf_worker *worker,
                        const struct rf_block *block, const struct rf_hash *hash,
                        struct rf_buffer *out)
{
    struct rf_spans spans = {0};
    int error = tag(redactor, worker, block, hash, &spans);
    if (!error)
        error = rf_block_render(block, &spans, out);
    rf_spans_fini(&spans);
    return error || !out->failed ? error : -ENOMEM;
}

/* The plain result is there if the file was read before it was compressed. It is not put there. */
static int render_piece(struct rf_redactor *redactor, struct rf_worker *worker,
                        const struct rf_block *block, const struct rf_codec *codec,
                        struct rf_buffer *out)
{
    struct rf_hash hash;
    struct rf_buffer plain = {0};
    int error = hash_for_cache(redactor, block, NULL, &hash);
    if (!error && !rf_redactor_recall(redactor, &hash, &plain))
        error = render_plain(redactor, worker, block, &hash, &plain);
    if (!error)
        error = rf_codec_pack(codec, &plain, out);
    rf_buffer_fini(&plain);
    return error;
}

int rf_redactor_render(struct rf_redactor *redactor, struct rf_worker *worker,
                       const struct rf_block *block, const struct rf_codec *codec,
                       const struct rf_hash *hash, struct rf_buffer *out)
{
    size_t start = out->size;
    int error = codec ? render_piece(redactor, worker, block, codec, out)
                      : render_plain(redactor, worker, block, hash, out);
    if (error)
        return error;
    size_t size = out->size - start;
    if (hash)
        rf_cache_put(redactor->cache, rf_redactor_name(redactor, RF_CACHE_CONTENT, hash),
                     size ? out->bytes + start : NULL, size);
    return 0;
}

int rf_redactor_redact(struct rf_redactor *redactor, struct rf_worker *worker,
                       const struct rf_block *block, const struct rf_codec *codec,
                       struct rf_buffer *out)
{
    struct rf_hash hash;
    int error = hash_for_cache(redactor, block, codec, &hash);
    if (error || rf_redactor_recall(redactor, &hash, out))
        return error;
    return rf_redactor_render(redactor, worker, block, codec, &hash, out);
}
