#include "fs/trail.h"

#include "engine/bounds.h"

#include <errno.h>

enum {
    STRIDE = 32 /* blocks: memory is a thousandth of the file, and a seek passes over 4 MB */
};

static struct rf_state *state_at(const struct rf_buffer *states, size_t slot)
{
    return (struct rf_state *)states->bytes + slot;
}

static size_t milestone_count(const struct rf_trail *trail)
{
    return trail->milestones.size / sizeof(struct rf_state);
}

void rf_trail_fini(struct rf_trail *trail)
{
    rf_buffer_fini(&trail->milestones);
    rf_buffer_fini(&trail->recent);
    *trail = (struct rf_trail){0};
}

int rf_trail_note(struct rf_trail *trail, size_t index, const struct rf_state *state)
{
    if (index == 0)
        trail->sequential = rf_state_is_sequential(state);
    else if (!trail->sequential)
        return 0;
    if (index == milestone_count(trail) * STRIDE)
        rf_buffer_append(&trail->milestones, state, sizeof *state);
    if (index && !trail->recent.size)
        rf_buffer_extend(&trail->recent, RF_TRAIL_RECENT * sizeof *state);
    if (trail->milestones.failed || trail->recent.failed) {
        rf_trail_fini(trail);
        return -ENOMEM;
    }
    if (index) {
        size_t slot = (index + 1) % RF_TRAIL_RECENT;
        *state_at(&trail->recent, slot) = *state;
        trail->recent_index[slot] = index + 1;
    }
    return 0;
}

size_t rf_trail_nearest(const struct rf_trail *trail, size_t index)
{
    size_t count = milestone_count(trail);
    if (!index || !count)
        return 0;
    if (!trail->sequential)
        return index;
    size_t nearest = rf_min((index - 1) / STRIDE, count - 1) * STRIDE + 1;
    for (size_t slot = 0; slot < RF_TRAIL_RECENT; slot++)
        if (trail->recent_index[slot] <= index)
            nearest = rf_max(nearest, trail->recent_index[slot]);
    return nearest;
}

const struct rf_state *rf_trail_state(const struct rf_trail *trail, size_t index)
{
    if (!index)
        return NULL;
    if (trail->recent_index[index % RF_TRAIL_RECENT] == index)
        return state_at(&trail->recent, index % RF_TRAIL_RECENT);
    return state_at(&trail->milestones, trail->sequential ? (index - 1) / STRIDE : 0);
}

void rf_trail_truncate(struct rf_trail *trail, size_t count)
{
    size_t kept = rf_min(milestone_count(trail), (count - 1) / STRIDE + 1);
    trail->milestones.size = kept * sizeof(struct rf_state);
    for (size_t slot = 0; slot < RF_TRAIL_RECENT; slot++)
        if (trail->recent_index[slot] > count)
            trail->recent_index[slot] = 0;
}
