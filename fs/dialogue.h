/* Our side of redactfs-tagger(5), without any I/O: writes requests, and checks all that comes. */
#ifndef RF_FS_DIALOGUE_H
#define RF_FS_DIALOGUE_H

#include "engine/buffer.h"
#include "engine/second_look.h"

enum {
    RF_DIALOGUE_LINE_BYTES = 1024,
    RF_DIALOGUE_TEXTS = 256, /* in a batch */
    RF_PROVIDERS_MAX = 8,
    RF_PROVIDER_NAME_BYTES = 32,
};

#define RF_PROVIDER_CPU "cpu"

struct rf_provider {
    char name[RF_PROVIDER_NAME_BYTES];
    char details[RF_DIALOGUE_LINE_BYTES]; /* the device and the versions */
};

struct rf_greeting {
    struct rf_hash identity;
    char name[RF_DIALOGUE_LINE_BYTES]; /* empty until an identity is stated */
    size_t provider_count;
    struct rf_provider providers[RF_PROVIDERS_MAX];
};

enum rf_awaited {
    RF_AWAITED_VERSION,
    RF_AWAITED_GREETING,
    RF_AWAITED_CONSENT,
    RF_AWAITED_SPANS,
    RF_AWAITED_NOTHING,
};

/* With one process. Zeroed, it awaits the greeting. */
struct rf_dialogue {
    enum rf_awaited awaited;
    struct rf_greeting greeting;
    bool has_seen_text; /* from then on, nothing that it says may be repeated */
    char problem[RF_DIALOGUE_LINE_BYTES];

    struct rf_snippet *snippets;
    size_t snippet_count, spans_left;
    size_t line_size;
    char line[RF_DIALOGUE_LINE_BYTES + 1];
};

/* NULL if it is not on offer. */
const struct rf_provider *rf_greeting_find(const struct rf_greeting *greeting, const char *name);

/* These append a request. The snippets' spans are replaced as the answer comes. */
void rf_dialogue_ask_use(struct rf_dialogue *dialogue, const char *provider, struct rf_buffer *out);
void rf_dialogue_ask_tag(struct rf_dialogue *dialogue, struct rf_snippet *snippets, size_t count,
                         struct rf_buffer *out);

/* Takes the tagger's output in pieces of any size. -EPROTO: `problem` says what was wrong. */
int rf_dialogue_hear(struct rf_dialogue *dialogue, const uint8_t *bytes, size_t size);

/* Sets `problem`, and returns -EPROTO. */
int rf_dialogue_fail(struct rf_dialogue *dialogue, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
