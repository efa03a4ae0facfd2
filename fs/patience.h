/* Asked between steps of long work, which is given up once it is over. May be zeroed. */
#ifndef RF_FS_PATIENCE_H
#define RF_FS_PATIENCE_H

#include <stdbool.h>

struct rf_patience {
    bool (*is_over)(void *context);
    void *context;
};

static inline bool rf_patience_is_over(struct rf_patience patience)
{
    return patience.is_over && patience.is_over(patience.context);
}

#endif
