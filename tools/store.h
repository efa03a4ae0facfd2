/* Opens the key and the cache that the flags name, and sets a redactor up on them. */
#ifndef RF_TOOLS_STORE_H
#define RF_TOOLS_STORE_H

#include "fs/key.h"
#include "fs/redactor.h"
#include "tools/options.h"

#include <limits.h>

struct rf_store {
    struct rf_redactor redactor;
    struct rf_key key;
    bool key_is_kept;                              /* and not invented for this run */
    char key_path[PATH_MAX], cache_path[PATH_MAX]; /* used or not; empty without a home directory */
};

/* The cache is the one that --cache names, or else the user's if `by_default`, which also
 * loads the key under --no-cache, since a view's names depend on it. A cache that cannot be
 * opened gets a warning and is done without. Reports its own failure, leaves nothing to release
 * after one, and returns an exit status. Do not fork afterwards. */
int rf_store_init(struct rf_store *store, const struct rf_options *options,
                  const struct rf_engine *engine, bool by_default);

void rf_store_fini(struct rf_store *store);

/* Never a key that is kept nowhere, whose tokens would match no others. Reports its own failure,
 * and returns an exit status. */
int rf_store_pseudonym_key(const struct rf_options *options, struct rf_hash *pseudonyms);

/* Fills in only the paths. */
void rf_store_locate(struct rf_store *store, const struct rf_options *options);

/* Words for what rf_cache_open gave. */
const char *rf_store_cache_problem(int error);

#endif
