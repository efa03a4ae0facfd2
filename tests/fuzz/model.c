/* Any model file that loads must tag without fault. The input patches a valid file, which is then
 * sealed again, since no fuzzer could guess a digest. */
#include "engine/nn/tagger.h"
#include "kernels/dispatch.h"
#include "tests/support/fuzz.h"
#include "tests/support/tiny_model.h"

#include <stdlib.h>
#include <string.h>

struct patch {
    uint16_t word; /* counted from the start, or from the end, to pass over the characters */
    uint16_t from_end;
    uint32_t value;
};

static void tag(const struct rf_model *model)
{
    static const uint8_t text[] = "Dear Ms Okafor, 王建国 is at 4 Elm Road (0x1f).";
    const struct rf_passage passage = {.own = {0, sizeof text - 1}};
    struct rf_tagger *tagger;
    struct rf_spans found = {0};
    if (rf_tagger_create(model, false, &tagger) || rf_tagger_run(tagger, text, &passage, 1, &found))
        abort();
    for (size_t i = 0; i < found.count; i++)
        if (found.items[i].start >= found.items[i].end || found.items[i].end > passage.own.end)
            abort();
    rf_spans_fini(&found);
    rf_tagger_destroy(tagger);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct rf_buffer valid;
    if (!valid.size)
        valid = rf_tiny_model_make(1);
    struct rf_buffer file = {0};
    rf_buffer_append(&file, valid.bytes, valid.size);
    for (struct patch patch; size >= sizeof patch; data += sizeof patch, size -= sizeof patch) {
        memcpy(&patch, data, sizeof patch);
        size_t at = patch.word * sizeof patch.value;
        at = patch.from_end & 1 ? file.size - sizeof patch.value - at : at;
        memcpy(file.bytes + at, &patch.value, sizeof patch.value);
    }
    rf_tiny_model_seal(&file);

    const struct rf_tier *tier;
    struct rf_model *model;
    const char *problem;
    if (!rf_dispatch_select(NULL, &tier) &&
        !rf_model_create(file.bytes, file.size, tier, &model, &problem)) {
        tag(model);
        rf_model_destroy(model);
    }
    rf_buffer_fini(&file);
    return 0;
}
