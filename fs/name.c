#include "fs/name.h"

#include "engine/hmac.h"
#include "fs/name_reading.h"
#include "fs/wire.h"

#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TAG_DIGITS = 16,
    MEMO_SLOTS = 1 << 18,
};

struct rf_names {
    const struct rf_engine *engine;
    pthread_mutex_t hashing; /* over the next */
    EVP_MAC_CTX *hmac;
    pthread_mutex_t lock; /* over the worker */
    struct rf_worker *worker;
    _Atomic uint64_t ordinary[MEMO_SLOTS]; /* tags of names that were found to need none */
};

int rf_names_create(const struct rf_engine *engine, const struct rf_hash *key,
                    struct rf_names **names)
{
    struct rf_names *made = calloc(1, sizeof *made);
    if (!made)
        return -ENOMEM;
    made->engine = engine;
    pthread_mutex_init(&made->hashing, NULL);
    pthread_mutex_init(&made->lock, NULL);
    made->hmac = rf_hmac_create(key);
    int error = made->hmac ? rf_worker_create(engine, &made->worker) : -ENOMEM;
    if (error)
        rf_names_destroy(made);
    else
        *names = made;
    return error;
}

void rf_names_destroy(struct rf_names *names)
{
    if (!names)
        return;
    rf_worker_destroy(names->worker);
    pthread_mutex_destroy(&names->lock);
    EVP_MAC_CTX_free(names->hmac);
    pthread_mutex_destroy(&names->hashing);
    free(names);
}

int rf_names_tag(struct rf_names *names, const char *name, uint64_t *tag)
{
    struct rf_hash hash = {0};
    pthread_mutex_lock(&names->hashing);
    int error = rf_hmac_run(names->hmac, name, strlen(name), &hash);
    pthread_mutex_unlock(&names->hashing);
    *tag = rf_wire_get(hash.bytes, sizeof *tag);
    return error;
}

bool rf_name_is_tagged(const char *shown, uint64_t *tag)
{
    const char *mark = strrchr(shown, '~');
    if (!mark || strspn(mark + 1, "0123456789abcdef") != TAG_DIGITS ||
        (mark[1 + TAG_DIGITS] && mark[1 + TAG_DIGITS] != '.'))
        return false;
    *tag = strtoull(mark + 1, NULL, 16);
    return true;
}

static bool holds_homes(const char *directory)
{
    const char *last = basename(directory);
    return strcmp(last, "home") == 0 || strcmp(last, "Users") == 0;
}

static void compose(const char *name, const struct rf_name_reading *reading, uint64_t tag,
                    struct rf_name *shown)
{
    const char *extension = name + reading->stem_bytes;
    size_t room = NAME_MAX - strlen("~") - TAG_DIGITS - strlen(extension), used = 0;
    for (size_t i = 0; i < reading->stem_bytes; i++) {
        enum rf_class kind = reading->classes[i];
        if (kind && i && reading->classes[i - 1] == kind)
            continue;
        size_t size = kind ? strlen(rf_class_name(kind)) : 1;
        while (!kind && (name[i + size] & 0xc0) == 0x80 && !reading->classes[i + size])
            size++; /* a name that is cut short keeps whole characters */
        if (used + size > room)
            break;
        memcpy(shown->text + used, kind ? rf_class_name(kind) : name + i, size);
        used += size;
        i += kind ? 0 : size - 1;
    }
    snprintf(shown->text + used, sizeof shown->text - used, "~%0*" PRIx64 "%s", TAG_DIGITS, tag,
             extension);
}

int rf_names_show(struct rf_names *names, const char *directory, const char *name,
                  struct rf_name *shown)
{
    if (snprintf(shown->text, sizeof shown->text, "%s", name) > NAME_MAX)
        return -ENAMETOOLONG;
    uint64_t tag, posed;
    int error = rf_names_tag(names, name, &tag);
    bool is_home = holds_homes(directory);
    _Atomic uint64_t *slot = &names->ordinary[tag % MEMO_SLOTS];
    if (error || (!is_home && tag && *slot == tag))
        return error;

    struct rf_name_reading reading;
    pthread_mutex_lock(&names->lock);
    error = rf_name_read(names->engine, names->worker, name, is_home, &reading);
    pthread_mutex_unlock(&names->lock);
    if (error)
        return error;
    if (reading.personal || rf_name_is_tagged(name, &posed))
        compose(name, &reading, tag, shown);
    else if (!is_home)
        *slot = tag;
    return 0;
}
