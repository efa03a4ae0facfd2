#include "fs/redactor.h"

#include "engine/clock.h"
#include "fs/key.h"
#include "fs/span_list.h"

#include <errno.h>
#include <string.h>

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
    rf_span_list_read(stored.bytes, stored.size, spans);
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
    rf_span_list_write(spans, &stored);
    if (!stored.failed)
        rf_cache_put(redactor->cache, rf_redactor_name(redactor, RF_CACHE_SPANS, hash),
                     stored.bytes, stored.size);
    rf_buffer_fini(&stored);
}

static int ask_model(struct rf_redactor *redactor, struct rf_worker *worker,
                     const struct rf_block *block, const struct rf_hash *hash,
                     struct rf_spans *model_spans, struct rf_spans *spans)
{
    int64_t start_ns = rf_clock_now_ns(CLOCK_MONOTONIC);
    int error = rf_block_tag(block, worker, model_spans, false, spans);
    if (error)
        return error;
    redactor->tagging_ns += (uint64_t)(rf_clock_now_ns(CLOCK_MONOTONIC) - start_ns);
    redactor->bytes_tagged += rf_block_size(block);
    redactor->blocks_tagged++;
    if (hash)
        publish_spans(redactor, hash, model_spans);
    return 0;
}

static int tag(struct rf_redactor *redactor, struct rf_worker *worker, const struct rf_block *block,
               const struct rf_hash *hash, struct rf_spans *spans)
{
    struct rf_spans model_spans = {0};
    bool known = hash && recall_spans(redactor, hash, &model_spans);
    int error = known ? rf_block_tag(block, worker, &model_spans, true, spans) : 0;
    if (!known || error == -EINVAL) /* spans that do not fit their block are a miss */
        error = ask_model(redactor, worker, block, hash, &model_spans, spans);
    else if (!error)
        redactor->span_hits++;
    if (!error)
        redactor->spans_hidden += spans->count;
    rf_spans_fini(&model_spans);
    return error;
}

int rf_redactor_model_spans(struct rf_redactor *redactor, struct rf_worker *worker,
                            const struct rf_block *block, const struct rf_hash *hash,
                            struct rf_spans *model_spans)
{
    if (!recall_spans(redactor, hash, model_spans))
        return ask_model(redactor, worker, block, hash, model_spans, NULL);
    redactor->span_hits++;
    return 0;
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
