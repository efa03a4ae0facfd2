#include "fs/dialogue.h"

#include "engine/bytes.h"
#include "fs/key.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define VERSION "1"

int rf_dialogue_fail(struct rf_dialogue *dialogue, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(dialogue->problem, sizeof dialogue->problem, format, arguments);
    va_end(arguments);
    return -EPROTO;
}

const struct rf_provider *rf_greeting_find(const struct rf_greeting *greeting, const char *name)
{
    for (size_t i = 0; i < greeting->provider_count; i++)
        if (strcmp(greeting->providers[i].name, name) == 0)
            return &greeting->providers[i];
    return NULL;
}

void rf_dialogue_ask_use(struct rf_dialogue *dialogue, const char *provider, struct rf_buffer *out)
{
    char line[RF_DIALOGUE_LINE_BYTES];
    rf_buffer_append(out, line, (size_t)snprintf(line, sizeof line, "use %s\n", provider));
    dialogue->awaited = RF_AWAITED_CONSENT;
}

static void add_number(struct rf_buffer *out, const char *lead, size_t number)
{
    char line[RF_DIALOGUE_LINE_BYTES];
    rf_buffer_append(out, line, (size_t)snprintf(line, sizeof line, "%s%zu\n", lead, number));
}

void rf_dialogue_ask_tag(struct rf_dialogue *dialogue, struct rf_snippet *snippets, size_t count,
                         struct rf_buffer *out)
{
    dialogue->awaited = RF_AWAITED_SPANS;
    dialogue->has_seen_text = true;
    dialogue->snippets = snippets;
    dialogue->snippet_count = count;
    dialogue->spans_left = 0;
    add_number(out, "tag ", count);
    for (struct rf_snippet *snippet = snippets; snippet < snippets + count; snippet++) {
        add_number(out, "", snippet->size);
        rf_buffer_append(out, snippet->bytes, snippet->size);
        rf_buffer_append(out, "\n", 1);
        rf_spans_clear(&snippet->found);
        dialogue->spans_left += snippet->size;
    }
}

/* Empty past the last. */
static const char *next_field(char **rest)
{
    return *rest ? strsep(rest, " ") : "";
}

/* One that is too large becomes the largest. */
static bool next_number(char **rest, unsigned long long *number)
{
    const char *field = next_field(rest);
    char *end;
    *number = strtoull(field, &end, 10);
    return rf_is_digit(*field) && !*end;
}

static int hear_error(struct rf_dialogue *dialogue, const char *message)
{
    bool is_code = strcmp(message, "memory") == 0 || strcmp(message, "device") == 0 ||
                   strcmp(message, "internal") == 0;
    return is_code || !dialogue->has_seen_text
               ? rf_dialogue_fail(dialogue, "it reports an error: %s", message)
               : rf_dialogue_fail(dialogue, "it reports an error");
}

static int hear_version(struct rf_dialogue *dialogue, const char *word, const char *rest)
{
    if (strcmp(word, "redactfs-tagger") != 0)
        return rf_dialogue_fail(dialogue, "it does not greet as redactfs-tagger(5) says");
    if (strcmp(rest, VERSION) != 0)
        return rf_dialogue_fail(dialogue, "it speaks version '%s' of the protocol, not " VERSION,
                                rest);
    dialogue->awaited = RF_AWAITED_GREETING;
    return 0;
}

static int hear_identity(struct rf_dialogue *dialogue, const char *rest)
{
    struct rf_greeting *greeting = &dialogue->greeting;
    const char *space = strchr(rest, ' ');
    if (!*greeting->name && space)
        snprintf(greeting->name, sizeof greeting->name, "%s", space + 1);
    struct rf_hash before = greeting->identity;
    return rf_key_hash(&before, rest, strlen(rest), &greeting->identity);
}

static int hear_provider(struct rf_dialogue *dialogue, char *rest)
{
    struct rf_greeting *greeting = &dialogue->greeting;
    const char *name = next_field(&rest);
    size_t size = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-");
    if (!size || name[size] || size >= RF_PROVIDER_NAME_BYTES || rf_greeting_find(greeting, name))
        return rf_dialogue_fail(dialogue, "it offers a provider with a bad name, or twice");
    if (greeting->provider_count == RF_PROVIDERS_MAX)
        return rf_dialogue_fail(dialogue, "it offers more than %d providers", RF_PROVIDERS_MAX);
    struct rf_provider *provider = &greeting->providers[greeting->provider_count++];
    memcpy(provider->name, name, size + 1);
    snprintf(provider->details, sizeof provider->details, "%s", rest ? rest : "");
    return 0;
}

static int hear_greeting(struct rf_dialogue *dialogue, const char *word, char *rest)
{
    if (strcmp(word, "identity") == 0)
        return hear_identity(dialogue, rest);
    if (strcmp(word, "provider") == 0)
        return hear_provider(dialogue, rest);
    if (strcmp(word, "ready") != 0)
        return 0;
    if (!*dialogue->greeting.name)
        return rf_dialogue_fail(dialogue, "it states no identity");
    if (!rf_greeting_find(&dialogue->greeting, RF_PROVIDER_CPU))
        return rf_dialogue_fail(dialogue, "it does not offer the provider " RF_PROVIDER_CPU);
    dialogue->awaited = RF_AWAITED_NOTHING;
    return 0;
}

static int refuse_line(struct rf_dialogue *dialogue)
{
    return rf_dialogue_fail(dialogue, "it wrote a line that the protocol does not allow there");
}

static int hear_span(struct rf_dialogue *dialogue, char *rest)
{
    unsigned long long text, start, end;
    if (!next_number(&rest, &text) || !next_number(&rest, &start) || !next_number(&rest, &end) ||
        !rest)
        return refuse_line(dialogue);
    if (text >= dialogue->snippet_count || start >= end || end > dialogue->snippets[text].size)
        return rf_dialogue_fail(dialogue, "it gave a span out of range");
    enum rf_class kind = RF_CLASS_PERSON;
    while (kind < RF_CLASS_BINARY && strcmp(rest, rf_class_name(kind)) != 0)
        kind++;
    if (kind == RF_CLASS_BINARY)
        return rf_dialogue_fail(dialogue, "it gave a span of an unknown class");
    if (!dialogue->spans_left)
        return rf_dialogue_fail(dialogue, "it gave more spans than the batch has bytes");
    dialogue->spans_left--;
    struct rf_spans *found = &dialogue->snippets[text].found;
    rf_spans_add(found, start, end, kind);
    return found->failed ? -ENOMEM : 0;
}

static bool ends_answer(const struct rf_dialogue *dialogue, const char *word, char *rest)
{
    unsigned long long count;
    if (dialogue->awaited == RF_AWAITED_CONSENT)
        return strcmp(word, "ok") == 0 && !*rest;
    return strcmp(word, "done") == 0 && next_number(&rest, &count) && !rest &&
           count == dialogue->snippet_count;
}

static int hear_line(struct rf_dialogue *dialogue, char *word)
{
    char *rest = strchrnul(word, ' ');
    if (*rest)
        *rest++ = '\0';
    if (strcmp(word, "error") == 0)
        return hear_error(dialogue, rest);
    if (dialogue->awaited == RF_AWAITED_VERSION)
        return hear_version(dialogue, word, rest);
    if (dialogue->awaited == RF_AWAITED_GREETING)
        return hear_greeting(dialogue, word, rest);
    if (dialogue->awaited == RF_AWAITED_SPANS && strcmp(word, "span") == 0)
        return hear_span(dialogue, rest);
    if (!ends_answer(dialogue, word, rest))
        return refuse_line(dialogue);
    dialogue->awaited = RF_AWAITED_NOTHING;
    return 0;
}

int rf_dialogue_hear(struct rf_dialogue *dialogue, const uint8_t *bytes, size_t size)
{
    int error = 0;
    for (size_t i = 0; !error && i < size; i++) {
        if (dialogue->awaited == RF_AWAITED_NOTHING)
            return rf_dialogue_fail(dialogue, "it wrote without being asked");
        if (bytes[i] == '\n') {
            bool has_return =
                dialogue->line_size && dialogue->line[dialogue->line_size - 1] == '\r';
            dialogue->line[dialogue->line_size - has_return] = '\0';
            dialogue->line_size = 0;
            error = hear_line(dialogue, dialogue->line);
        } else if (bytes[i] && dialogue->line_size < RF_DIALOGUE_LINE_BYTES) {
            dialogue->line[dialogue->line_size++] = (char)bytes[i];
        } else {
            error = refuse_line(dialogue);
        }
    }
    return error;
}
