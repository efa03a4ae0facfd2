#include "tools/store.h"

#include "fs/home.h"
#include "fs/path.h"
#include "tools/report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void locate(const char *given, enum rf_home usual, char path[PATH_MAX])
{
    if (given ? snprintf(path, PATH_MAX, "%s", given) >= PATH_MAX : rf_home_path(usual, path))
        path[0] = '\0';
}

void rf_store_locate(struct rf_store *store, const struct rf_options *options)
{
    locate(options->key, RF_HOME_KEY, store->key_path);
    locate(options->cache, RF_HOME_CACHE, store->cache_path);
}

const char *rf_store_cache_problem(int error)
{
    return error == -EPERM ? "it is another user's, or others can write to it" : strerror(-error);
}

static const char *key_problem(int error)
{
    return error == -EBADMSG ? "it is damaged, or not a key of 32 to 4096 bytes" : strerror(-error);
}

static int refuse_key(const char *path, int error)
{
    return rf_report_failure("cannot use the key %s: %s", path, key_problem(error));
}

int rf_store_pseudonym_key(const struct rf_options *options, struct rf_hash *pseudonyms)
{
    char path[PATH_MAX];
    struct rf_key key;
    locate(options->key, RF_HOME_KEY, path);
    if (!*path && !options->key)
        return rf_report_failure("pseudonyms need a key: give --key, or set HOME");
    int error = rf_key_load(path, &key);
    if (error)
        return refuse_key(path, error);
    *pseudonyms = key.pseudonyms;
    return RF_EXIT_DONE;
}

static int open_cache(struct rf_store *store, const struct rf_options *options)
{
    /* A copy of the cache must not take the key along. The default key is exempt, so that a home
     * directory can serve as the cache. */
    if (options->key && rf_path_is_within(store->key_path, store->cache_path))
        return rf_report_failure("key %s must be kept outside the cache", store->key_path);
    int error = rf_cache_open(store->cache_path, options->cache_bytes, &store->redactor.cache);
    if (error)
        rf_report_failure("working without the cache %s: %s", store->cache_path,
                          rf_store_cache_problem(error));
    return RF_EXIT_DONE;
}

int rf_store_init(struct rf_store *store, const struct rf_options *options,
                  const struct rf_engine *engine, bool by_default)
{
    *store = (struct rf_store){.redactor.engine = engine};
    rf_store_locate(store, options);
    bool cached = options->cache || (by_default && !(options->given & RF_FLAG_NO_CACHE));

    struct rf_key *key = &store->key;
    bool keyed = cached || by_default || options->key;
    int error = keyed ? rf_key_load(store->key_path, key) : rf_key_invent(key);
    store->key_is_kept = keyed && !error;
    if (error && error != -EBADMSG && keyed && !options->key) {
        rf_report_failure("working without a cache or a lasting key, for want of %s: %s",
                          store->key_path, key_problem(error));
        cached = false;
        error = rf_key_invent(key);
    }
    if (error)
        return refuse_key(store->key_path, error);
    store->redactor.key = key->hashes;
    return cached ? open_cache(store, options) : RF_EXIT_DONE;
}

void rf_store_fini(struct rf_store *store)
{
    rf_cache_close(store->redactor.cache);
    store->redactor.cache = NULL;
}
