/* The engine: everything that decides a result. It opens no file and starts no thread. */
#ifndef RF_ENGINE_ENGINE_H
#define RF_ENGINE_ENGINE_H

#include "engine/nn/tagger.h"
#include "engine/style.h"

enum {
    RF_HASH_BYTES = 32
};

struct rf_hash {
    uint8_t bytes[RF_HASH_BYTES];
};

struct rf_policy;
struct rf_second_look;

struct rf_engine_config {
    const struct rf_model *model;   /* outlives the engine */
    const struct rf_policy *policy; /* likewise; may be NULL */
    enum rf_style style;            /* whatever the policy says */
    struct rf_hash pseudonym_key;   /* for that style */
    const char *format; /* NULL: judge by content, so that a file's name never changes its result */
    bool memo;
    const char *packing; /* NULL, or the versions of what compresses the output */
    const struct rf_second_look *second_look; /* outlives the engine; may be NULL */
};

/* Immutable, so threads may share it. */
struct rf_engine;

/* -EINVAL: no such format. */
int rf_engine_create(const struct rf_engine_config *config, struct rf_engine **engine);
void rf_engine_destroy(struct rf_engine *engine);

/* The names that config.format takes; NULL past the last. */
const char *rf_engine_format_name(size_t index);

const struct rf_model *rf_engine_model(const struct rf_engine *engine);
enum rf_style rf_engine_style(const struct rf_engine *engine);
const struct rf_policy *rf_engine_policy(const struct rf_engine *engine);

/* The same engine, with the same identities, for text that gets no second look. A block's hash says
 * which of the two has cut it, and a worker serves both. */
const struct rf_engine *rf_engine_without_second_look(const struct rf_engine *engine);

/* Covers all that decides the model's spans for a block. */
const struct rf_hash *rf_engine_model_identity(const struct rf_engine *engine);

/* Covers all that decides a block's redacted bytes. */
const struct rf_hash *rf_engine_view_identity(const struct rf_engine *engine);

/* One thread's scratch. */
struct rf_worker;

int rf_worker_create(const struct rf_engine *engine, struct rf_worker **worker);
void rf_worker_destroy(struct rf_worker *worker);

/* As rf_tagger_share. */
void rf_worker_share(struct rf_worker *worker, struct rf_memo *common);
struct rf_tagger_stats rf_worker_stats(const struct rf_worker *worker);

#endif
