#include "fs/shelf.h"

#include "fs/wire.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    MADE_BYTES = 40 << 20,
    /* What the cache gave, it can give again; and fresh memory costs more than asking it. */
    RECALLED_BYTES = 2 << 20,
    OVERHEAD_BYTES = 1 << 10,
    BUCKETS = 1 << 13,
};

struct rf_parcel {
    struct rf_job job; /* `run` is NULL if it came from the cache */
    struct rf_shelf *shelf;
    struct rack *rack;
    struct rf_hash hash;
    struct rf_block *block;
    const struct rf_codec *codec;
    struct rf_buffer bytes;
    bool lasting;

    /* Under the shelf's lock. */
    int error;
    size_t holders, weight_bytes;
    LIST_ENTRY(rf_parcel) in_bucket;
    TAILQ_ENTRY(rf_parcel) by_age;
};

LIST_HEAD(bucket, rf_parcel);

struct rack {
    size_t weight_bytes, capacity_bytes;
    TAILQ_HEAD(, rf_parcel) by_age;
};

struct rf_shelf {
    struct rf_redactor *redactor;
    struct rf_pool *pool;
    pthread_mutex_t lock;
    struct rack made, recalled;
    struct bucket buckets[BUCKETS];
};

int rf_shelf_create(struct rf_redactor *redactor, struct rf_pool *pool, struct rf_shelf **shelf)
{
    struct rf_shelf *made = calloc(1, sizeof *made);
    if (!made)
        return -ENOMEM;
    made->redactor = redactor;
    made->pool = pool;
    pthread_mutex_init(&made->lock, NULL);
    made->made.capacity_bytes = MADE_BYTES;
    made->recalled.capacity_bytes = RECALLED_BYTES;
    TAILQ_INIT(&made->made.by_age);
    TAILQ_INIT(&made->recalled.by_age);
    *shelf = made;
    return 0;
}

static void destroy_parcel(struct rf_parcel *parcel)
{
    rf_block_destroy(parcel->block);
    rf_buffer_fini(&parcel->bytes);
    free(parcel);
}

static void empty_rack(struct rf_shelf *shelf, struct rack *rack)
{
    struct rf_parcel *parcel, *next;
    TAILQ_FOREACH(parcel, &rack->by_age, by_age)
    if (parcel->job.run && rf_pool_cancel(shelf->pool, &parcel->job))
        parcel->job.run = NULL;
    for (parcel = TAILQ_FIRST(&rack->by_age); parcel; parcel = next) {
        next = TAILQ_NEXT(parcel, by_age);
        if (parcel->job.run)
            rf_pool_wait(shelf->pool, &parcel->job);
        destroy_parcel(parcel);
    }
}

void rf_shelf_destroy(struct rf_shelf *shelf)
{
    if (!shelf)
        return;
    empty_rack(shelf, &shelf->made);
    empty_rack(shelf, &shelf->recalled);
    pthread_mutex_destroy(&shelf->lock);
    free(shelf);
}

static struct bucket *bucket_of(struct rf_shelf *shelf, const struct rf_hash *hash)
{
    return &shelf->buckets[rf_wire_get(hash->bytes, 4) % BUCKETS];
}

/* One that failed is passed over, so that its block is tried again. */
static struct rf_parcel *look_up(struct rf_shelf *shelf, const struct rf_hash *hash)
{
    struct rf_parcel *parcel;
    LIST_FOREACH(parcel, bucket_of(shelf, hash), in_bucket)
    if (!parcel->error && memcmp(&parcel->hash, hash, sizeof *hash) == 0)
        break;
    return parcel;
}

static struct rf_parcel *hold(struct rf_shelf *shelf, const struct rf_hash *hash)
{
    struct rf_parcel *parcel = look_up(shelf, hash);
    if (parcel) {
        parcel->holders++;
        TAILQ_REMOVE(&parcel->rack->by_age, parcel, by_age);
        TAILQ_INSERT_TAIL(&parcel->rack->by_age, parcel, by_age);
    }
    return parcel;
}

static void weigh(struct rf_parcel *parcel)
{
    parcel->rack->weight_bytes -= parcel->weight_bytes;
    parcel->weight_bytes = OVERHEAD_BYTES + parcel->bytes.capacity +
                           (parcel->block ? 2 * RF_STATE_BYTES + rf_block_size(parcel->block) : 0);
    parcel->rack->weight_bytes += parcel->weight_bytes;
}

static void unshelve(struct rf_parcel *parcel)
{
    parcel->rack->weight_bytes -= parcel->weight_bytes;
    TAILQ_REMOVE(&parcel->rack->by_age, parcel, by_age);
    LIST_REMOVE(parcel, in_bucket);
    destroy_parcel(parcel);
}

/* Work that was queued ahead and never asked for goes too, which bounds the queue. */
static void make_room(struct rf_shelf *shelf, struct rack *rack)
{
    struct rf_parcel *next;
    for (struct rf_parcel *parcel = TAILQ_FIRST(&rack->by_age);
         parcel && rack->weight_bytes > rack->capacity_bytes; parcel = next) {
        next = TAILQ_NEXT(parcel, by_age);
        if (parcel->holders || (parcel->job.run && !rf_pool_is_done(shelf->pool, &parcel->job) &&
                                !rf_pool_cancel(shelf->pool, &parcel->job)))
            continue;
        unshelve(parcel);
    }
}

/* Gives the parcel that another thread put there first, if one did. */
static struct rf_parcel *shelve_take(struct rf_shelf *shelf, struct rf_parcel draft)
{
    pthread_mutex_lock(&shelf->lock);
    struct rf_parcel *parcel = hold(shelf, &draft.hash);
    if (!parcel && (parcel = malloc(sizeof *parcel))) {
        *parcel = draft;
        draft = (struct rf_parcel){0};
        parcel->shelf = shelf;
        parcel->rack = parcel->job.run ? &shelf->made : &shelf->recalled;
        parcel->holders = 1;
        LIST_INSERT_HEAD(bucket_of(shelf, &parcel->hash), parcel, in_bucket);
        TAILQ_INSERT_TAIL(&parcel->rack->by_age, parcel, by_age);
        weigh(parcel);
        if (parcel->job.run)
            rf_pool_submit(shelf->pool, &parcel->job, RF_PRIORITY_AHEAD);
        make_room(shelf, parcel->rack);
    }
    pthread_mutex_unlock(&shelf->lock);
    rf_block_destroy(draft.block);
    rf_buffer_fini(&draft.bytes);
    return parcel;
}

bool rf_shelf_has(struct rf_shelf *shelf, const struct rf_hash *hash)
{
    pthread_mutex_lock(&shelf->lock);
    bool found = look_up(shelf, hash);
    pthread_mutex_unlock(&shelf->lock);
    return found;
}

struct rf_parcel *rf_shelf_find(struct rf_shelf *shelf, const struct rf_hash *hash)
{
    pthread_mutex_lock(&shelf->lock);
    struct rf_parcel *parcel = hold(shelf, hash);
    pthread_mutex_unlock(&shelf->lock);
    if (parcel)
        return parcel;
    struct rf_parcel draft = {.hash = *hash};
    if (rf_redactor_recall(shelf->redactor, hash, &draft.bytes))
        return shelve_take(shelf, draft);
    rf_buffer_fini(&draft.bytes);
    return NULL;
}

static void render(struct rf_job *job, struct rf_worker *worker)
{
    struct rf_parcel *parcel = (struct rf_parcel *)job;
    struct rf_shelf *shelf = parcel->shelf;
    int error = rf_redactor_render(shelf->redactor, worker, parcel->block, parcel->codec,
                                   parcel->lasting ? &parcel->hash : NULL, &parcel->bytes);
    rf_block_destroy(parcel->block);
    parcel->block = NULL;
    pthread_mutex_lock(&shelf->lock);
    parcel->error = error;
    weigh(parcel);
    pthread_mutex_unlock(&shelf->lock);
}

struct rf_parcel *rf_shelf_order_take(struct rf_shelf *shelf, const struct rf_hash *hash,
                                      struct rf_block *block, const struct rf_codec *codec,
                                      bool lasting)
{
    struct rf_parcel *parcel = rf_shelf_find(shelf, hash);
    if (parcel) {
        rf_block_destroy(block);
        return parcel;
    }
    return shelve_take(shelf, (struct rf_parcel){
                                  .job.run = render,
                                  .hash = *hash,
                                  .block = block,
                                  .codec = codec,
                                  .lasting = lasting,
                              });
}

int rf_parcel_await(struct rf_parcel *parcel)
{
    if (parcel->job.run) {
        rf_pool_hasten(parcel->shelf->pool, &parcel->job);
        rf_pool_wait(parcel->shelf->pool, &parcel->job);
    }
    return parcel->error;
}

const struct rf_buffer *rf_parcel_bytes(const struct rf_parcel *parcel)
{
    return &parcel->bytes;
}

void rf_parcel_release(struct rf_parcel *parcel)
{
    if (!parcel)
        return;
    pthread_mutex_lock(&parcel->shelf->lock);
    parcel->holders--;
    pthread_mutex_unlock(&parcel->shelf->lock);
}

static bool is_in_cache(const struct rf_parcel *parcel)
{
    const struct rf_cache *cache = parcel->shelf->redactor->cache;
    return !parcel->job.run || (parcel->lasting && cache && !rf_cache_last_loss(cache) &&
                                rf_pool_is_done(parcel->shelf->pool, &parcel->job));
}

void rf_parcel_release_spent(struct rf_parcel *parcel)
{
    struct rf_shelf *shelf = parcel->shelf;
    pthread_mutex_lock(&shelf->lock);
    if (!--parcel->holders && is_in_cache(parcel))
        unshelve(parcel);
    pthread_mutex_unlock(&shelf->lock);
}

bool rf_parcel_was_recalled(const struct rf_parcel *parcel)
{
    return !parcel->job.run;
}
