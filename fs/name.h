/* The names that the view shows. An ordinary name stays. One with personal data in it becomes, say,
 * "invoice-PERSON~3fa9c2d4e5b60718.txt": the tag is a keyed hash of the whole source name, so names
 * are stable and distinct. A source name that looks tagged is tagged too, so none can pose as
 * another. Safe from any thread. */
#ifndef RF_FS_NAME_H
#define RF_FS_NAME_H

#include "engine/engine.h"

#include <limits.h>

struct rf_name {
    char text[NAME_MAX + 1];
};

struct rf_names;

/* Has a worker of its own, so that a listing never queues behind a file. */
int rf_names_create(const struct rf_engine *engine, const struct rf_hash *key,
                    struct rf_names **names);
void rf_names_destroy(struct rf_names *names);

/* `directory` is the source path that holds the name; what is in "home" is named after a user. */
int rf_names_show(struct rf_names *names, const char *directory, const char *name,
                  struct rf_name *shown);

/* The tag that a source name gets if it needs one. */
int rf_names_tag(struct rf_names *names, const char *name, uint64_t *tag);

/* Whether a name has the form of a tagged one. */
bool rf_name_is_tagged(const char *shown, uint64_t *tag);

#endif
