#include "fs/leads.h"

#include <string.h>

enum {
    NEAR_IDS = 16
};

const struct rf_lead *rf_leads_follow(struct rf_leads *leads, const struct rf_row *row)
{
    for (size_t tried = 0; tried < leads->count; tried++) {
        struct rf_lead *lead = &leads->items[leads->next++ % leads->count];
        if (!lead->followed && memcmp(&lead->row, row, sizeof *row) == 0) {
            lead->followed = true;
            leads->last_id = lead->id;
            return lead;
        }
    }
    return NULL;
}

bool rf_leads_note(struct rf_leads *leads, int64_t id)
{
    uint64_t step = (uint64_t)id - (uint64_t)leads->last_id;
    leads->last_id = id;
    return step && step <= NEAR_IDS;
}
