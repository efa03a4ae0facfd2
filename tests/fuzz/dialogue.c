/* All that a tagger writes, heard byte by byte through a greeting, a load and batches. What is
 * accepted lies within its text, and nothing of it is repeated once text was sent. */
#include "fs/dialogue.h"
#include "tests/support/fuzz.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    SNIPPETS = 2
};

static void check_spans(const struct rf_snippet *snippet)
{
    for (size_t i = 0; i < snippet->found.count; i++) {
        struct rf_span span = snippet->found.items[i];
        if (span.start >= span.end || span.end > snippet->size || span.kind == RF_CLASS_NONE ||
            span.kind >= RF_CLASS_BINARY)
            abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct rf_snippet snippets[SNIPPETS] = {{.bytes = (const uint8_t *)"Zebra rang", .size = 10},
                                            {.bytes = (const uint8_t *)"x", .size = 1}};
    struct rf_dialogue dialogue = {0};
    struct rf_buffer requests = {0};
    int error = 0;
    for (size_t i = 0; !error && i < size; i++) {
        if (dialogue.awaited == RF_AWAITED_NOTHING && !requests.size)
            rf_dialogue_ask_use(&dialogue, RF_PROVIDER_CPU, &requests);
        else if (dialogue.awaited == RF_AWAITED_NOTHING)
            rf_dialogue_ask_tag(&dialogue, snippets, SNIPPETS, &requests);
        error = rf_dialogue_hear(&dialogue, data + i, 1);
    }
    if (error && (error != -EPROTO || !*dialogue.problem))
        abort();
    if (dialogue.has_seen_text && strstr(dialogue.problem, "Zebra"))
        abort();
    if (requests.size && !rf_greeting_find(&dialogue.greeting, RF_PROVIDER_CPU))
        abort();
    for (size_t i = 0; i < SNIPPETS; i++) {
        check_spans(&snippets[i]);
        rf_spans_fini(&snippets[i].found);
    }
    rf_buffer_fini(&requests);
    return 0;
}
