/* On any bytes, the model's spans lie in order within the passage, and the memo changes none. */
#include "engine/nn/tagger.h"
#include "engine/buffer.h"
#include "kernels/dispatch.h"
#include "tests/support/fuzz.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct rf_model *model;
    static struct rf_tagger *plain, *remembering;
    const struct rf_tier *tier;
    const char *problem;
    if (!model &&
        (rf_dispatch_select(NULL, &tier) || rf_model_create(NULL, 0, tier, &model, &problem) ||
         rf_tagger_create(model, false, &plain) || rf_tagger_create(model, true, &remembering)))
        abort();
    if (size < 2)
        return 0;

    uint32_t split = 1 + data[0] / 2 % (size - 1);
    struct rf_buffer text = {0};
    rf_buffer_append(&text, data, size);
    rf_buffer_append(&text, "", 1);
    text.bytes[split] = '\n';
    struct rf_passage passage = {.own = {split + 1, size}};
    *(data[0] & 1 ? &passage.key : &passage.before) = (struct rf_range){1, split};

    struct rf_spans expected = {0}, found = {0};
    if (rf_tagger_run(plain, text.bytes, &passage, 1, &expected) ||
        rf_tagger_run(remembering, text.bytes, &passage, 1, &found) ||
        found.count != expected.count)
        abort();
    for (size_t i = 0, done = passage.own.start; i < found.count; done = found.items[i++].end) {
        struct rf_span span = found.items[i], twin = expected.items[i];
        if (span.start < done || span.start >= span.end || span.end > size ||
            span.start != twin.start || span.end != twin.end || span.kind != twin.kind)
            abort();
    }
    rf_spans_fini(&expected);
    rf_spans_fini(&found);
    rf_buffer_fini(&text);
    return 0;
}
