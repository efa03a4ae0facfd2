/* On any bytes, the rules stay within their text, and so do the spans that they give. */
#include "engine/rules/rules.h"
#include "tests/support/fuzz.h"

#include <stdlib.h>
#include <string.h>

static void check(struct rf_spans *spans, struct rf_range own, bool is_hidden)
{
    for (size_t i = 0; i < spans->count; i++) {
        struct rf_span span = spans->items[i];
        if (span.start < own.start || span.start >= span.end || span.end > own.end ||
            (span.kind != RF_CLASS_NONE) != is_hidden)
            abort();
    }
    rf_spans_fini(spans);
}

static void scan(const uint8_t *text, struct rf_passage passage)
{
    struct rf_spans found = {0}, harmless = {0};
    rf_rules_scan(text, &passage, &found, &harmless);
    check(&found, passage.own, true);
    check(&harmless, passage.own, false);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *text = calloc(size + 1, 1);
    if (!text)
        abort();
    memcpy(text, data, size);
    scan(text, (struct rf_passage){.own.end = size, .open_ended = true});

    const uint8_t *line_end = memchr(text, '\n', size);
    if (line_end) {
        struct rf_range first = {0, line_end - text}, rest = {first.end + 1, size};
        scan(text, (struct rf_passage){.key = first, .own = rest});
        scan(text, (struct rf_passage){.own = first, .after = rest});
    }
    free(text);
    return 0;
}
