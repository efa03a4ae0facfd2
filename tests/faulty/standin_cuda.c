/* A program with tests/support/standin.c for its CUDA backend. FAULTY_GPU gives the number
 * of its ailment and of the healthy batches before that. */
#include "kernels/dispatch.h"
#include "tests/support/standin.h"

#include <stdlib.h>

__attribute__((constructor)) static void set_up(void)
{
    static struct rf_model *model;
    const struct rf_tier *tier;
    const char *problem;
    char *order = getenv("FAULTY_GPU");
    rf_standin.device = rf_standin.driver = "none";
    rf_standin.fails_to_load = !order || rf_dispatch_select(NULL, &tier) ||
                               rf_model_create(NULL, 0, tier, &model, &problem);
    if (rf_standin.fails_to_load)
        return;
    rf_standin.model = model;
    rf_standin.ailment = strtol(order, &order, 10);
    rf_standin.healthy_batches = strtoul(order, NULL, 10);
}
