#include "fs/upkeep.h"

#include "fs/migration.h"
#include "fs/seal.h"

#include <string.h>

struct sweep {
    const struct rf_engine *engine;
    bool repairs;
    struct rf_upkeep *found;
};

static bool is_foreign(const struct rf_engine *engine, const struct rf_row *row)
{
    return engine && memcmp(&row->identity, rf_engine_model_identity(engine), RF_HASH_BYTES) != 0 &&
           memcmp(&row->identity, rf_engine_view_identity(engine), RF_HASH_BYTES) != 0;
}

static int sweep_entries(struct rf_database *database, const struct sweep *sweep)
{
    struct rf_buffer value = {0};
    struct rf_row row;
    uint8_t seal[RF_SEAL_BYTES];
    int64_t id = 0;
    int code = SQLITE_OK;
    while (!code && !(code = rf_database_next(database, &id, &row, &value, seal))) {
        bool damaged = !rf_seal_is_intact(&row, &value, 0, seal);
        bool foreign = !damaged && is_foreign(sweep->engine, &row);
        sweep->found->entries++;
        sweep->found->damaged += damaged;
        sweep->found->foreign += foreign;
        if (sweep->repairs && (damaged || foreign))
            code = rf_database_erase(database, id);
        rf_buffer_clear(&value);
    }
    rf_buffer_fini(&value);
    return code == SQLITE_NOTFOUND ? SQLITE_OK : code;
}

/* Not through rf_cache_open, which would empty a damaged database without a word. */
static int sweep_database(const char *directory, const struct sweep *sweep)
{
    rf_migration_run(directory);
    if (sweep->engine)
        rf_migration_discard_old(directory);
    *sweep->found = (struct rf_upkeep){0};
    struct rf_database *database = NULL;
    int code = rf_database_open(directory, &database);
    if (!code)
        code = rf_database_check(database);
    if (!code)
        code = sweep_entries(database, sweep);
    if (!code && sweep->engine) /* another view may have shown what this one hides */
        code = rf_database_rewrite(database);
    if (!code && sweep->repairs)
        code = rf_database_shrink(database);
    rf_database_close(database);
    if (rf_database_is_damage(code)) {
        *sweep->found = (struct rf_upkeep){.database_damaged = true};
        code = sweep->repairs ? rf_database_reset(directory) : SQLITE_OK;
    }
    return rf_database_errno(code);
}

int rf_upkeep_verify(const char *directory, struct rf_upkeep *found)
{
    return sweep_database(directory, &(struct sweep){.found = found});
}

int rf_upkeep_collect(const char *directory, const struct rf_engine *engine,
                      struct rf_upkeep *found)
{
    return sweep_database(directory, &(struct sweep){engine, true, found});
}
