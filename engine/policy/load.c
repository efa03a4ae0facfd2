/* Gives the statements of a policy file their meaning. */
#include "engine/policy/layout.h"
#include "engine/policy/syntax.h"

#include <errno.h>
#include <openssl/sha.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define VERSION "1"

enum {
    EVERY_CLASS = (1 << RF_CLASS_BINARY) - (1 << RF_CLASS_PERSON)
};

/* One word, pattern or glob, as the digest sees it. */
struct item {
    uint8_t section, heading;
    uint8_t content[SHA256_DIGEST_LENGTH];
};

struct loader {
    struct rf_policy *policy;
    struct rf_problem *problem;
    const struct section *section;
    unsigned sections_seen;
    bool has_version, keeps_all;
    uint32_t hidden;
    struct rf_buffer items;
};

struct section {
    const char *key;
    char mark; /* of its items in the digest */
    /* NULL if it has no headings. `name` is NULL for a value that is under none. */
    int (*read_heading)(struct loader *loader, const char *name, unsigned *heading);
    int (*take)(struct loader *loader, unsigned heading, const char *value);
};

static int note_item(struct loader *loader, unsigned heading, const void *content, size_t size)
{
    struct item item = {loader->section->mark, heading, {0}};
    bool hashed = SHA256(content, size, item.content);
    rf_buffer_append(&loader->items, &item, sizeof item);
    return hashed && !loader->items.failed ? 0 : -ENOMEM;
}

static int read_class(struct loader *loader, const char *name, unsigned *kind)
{
    char known[160] = "", *end = known;
    for (*kind = RF_CLASS_PERSON; *kind < RF_CLASS_BINARY; ++*kind) {
        if (name && strcasecmp(name, rf_class_name(*kind)) == 0)
            return 0;
        end = stpcpy(stpcpy(end, " "), rf_class_name(*kind));
    }
    return name ? rf_problem_state(loader->problem, "unknown class '%.40s'; use one of:%s", name,
                                   known)
                : rf_problem_state(loader->problem, "put each pattern under a class:%s", known);
}

static int read_denied_class(struct loader *loader, const char *name, unsigned *kind)
{
    return read_class(loader, name ? name : rf_class_name(RF_CLASS_SECRET), kind);
}

static int read_action(struct loader *loader, const char *name, unsigned *action)
{
    static const char *const names[] = {"redact", "pass", "hide"};
    if (!name)
        return rf_problem_state(loader->problem, "put each glob under hide, redact or pass");
    for (*action = 0; *action < sizeof names / sizeof *names; ++*action)
        if (strcasecmp(name, names[*action]) == 0)
            return 0;
    return rf_problem_state(loader->problem, "unknown action '%.40s'; use hide, redact or pass",
                            name);
}

static int take_version(struct loader *loader, unsigned heading, const char *value)
{
    (void)heading;
    loader->has_version = strcmp(value, VERSION) == 0;
    return loader->has_version
               ? 0
               : rf_problem_state(loader->problem, "cannot read version '%.40s', only " VERSION,
                                  value);
}

static int take_style(struct loader *loader, unsigned heading, const char *value)
{
    (void)heading;
    struct rf_policy *policy = loader->policy;
    if (policy->has_style)
        return rf_problem_state(loader->problem, "there can be only one style");
    policy->has_style = rf_style_find(value, &policy->style);
    return policy->has_style
               ? 0
               : rf_problem_state(loader->problem, "unknown style '%.40s'; use " RF_STYLE_CHOICES,
                                  value);
}

static int add_class(struct loader *loader, const char *name, uint32_t *classes)
{
    unsigned kind;
    int error = read_class(loader, name, &kind);
    if (error)
        return error;
    *classes |= 1U << kind;
    return loader->policy->kept & loader->hidden
               ? rf_problem_state(loader->problem, "%s is both kept and hidden",
                                  rf_class_name(kind))
               : 0;
}

static int take_kept(struct loader *loader, unsigned heading, const char *value)
{
    (void)heading;
    if (strcasecmp(value, "all") != 0)
        return add_class(loader, value, &loader->policy->kept);
    loader->keeps_all = true;
    return 0;
}

static int take_hidden(struct loader *loader, unsigned heading, const char *value)
{
    (void)heading;
    return add_class(loader, value, &loader->hidden);
}

static int add_phrase(struct loader *loader, struct rf_phrases *list,
                      const struct rf_phrases *opposite, enum rf_class kind, const char *text)
{
    struct rf_phrase phrase;
    int error = rf_phrase_init(&phrase, text, loader->problem);
    if (!error && rf_phrases_have(opposite, &phrase))
        error = rf_problem_state(loader->problem, "this word is both allowed and denied");
    if (!error)
        error = rf_phrases_add(list, &phrase, kind);
    return error ? error : note_item(loader, kind, phrase.words, phrase.count * sizeof(uint64_t));
}

static int take_allowed(struct loader *loader, unsigned heading, const char *value)
{
    (void)heading;
    struct rf_policy *policy = loader->policy;
    return add_phrase(loader, &policy->allowed, &policy->denied, RF_CLASS_PERSON, value);
}

static int take_denied(struct loader *loader, unsigned kind, const char *value)
{
    return add_phrase(loader, &loader->policy->denied, &loader->policy->allowed, kind, value);
}

static int take_pattern(struct loader *loader, unsigned kind, const char *value)
{
    struct rf_patterns *patterns = &loader->policy->patterns;
    if (patterns->count == RF_POLICY_MAX_PATTERNS)
        return rf_problem_state(loader->problem, "more than %d patterns; words belong under deny",
                                RF_POLICY_MAX_PATTERNS);
    if (strchr(value, '\b')) /* what YAML makes of "\b" */
        return rf_problem_state(loader->problem, "put a pattern in 'single quotes'");
    int error = rf_patterns_add(patterns, value, kind, loader->problem);
    return error ? error : note_item(loader, kind, value, strlen(value));
}

static int take_glob(struct loader *loader, unsigned action, const char *value)
{
    struct rf_globs *globs = &loader->policy->globs[action];
    if (globs->count == RF_POLICY_MAX_GLOBS)
        return rf_problem_state(loader->problem, "more than %d globs for one action",
                                RF_POLICY_MAX_GLOBS);
    size_t start = globs->parts.size;
    int error = rf_globs_add(globs, value, loader->problem);
    return error ? error
                 : note_item(loader, action, globs->parts.bytes + start, globs->parts.size - start);
}

enum tagger_key {
    TAGGER_COMMAND,
    TAGGER_TIMEOUT,
    TAGGER_PATHS,
};

static int read_tagger_key(struct loader *loader, const char *name, unsigned *key)
{
    static const char *const names[] = {"command", "timeout", "paths"};
    loader->policy->tagger.is_wanted = true;
    for (*key = 0; *key < sizeof names / sizeof *names; ++*key)
        if (!name || strcasecmp(name, names[*key]) == 0)
            return 0;
    return rf_problem_state(loader->problem, "unknown key '%.40s'; use command, timeout or paths",
                            name);
}

/* The command stays out of the digest: the tagger states its own identity. */
static int take_tagger(struct loader *loader, unsigned key, const char *value)
{
    struct rf_policy_tagger *tagger = &loader->policy->tagger;
    if (key == TAGGER_PATHS)
        return take_glob(loader, RF_ACTION_UNTAGGED, value);
    if (key == TAGGER_COMMAND ? tagger->command != NULL : tagger->limit_seconds != 0)
        return rf_problem_state(loader->problem,
                                "a tagger has one command and one timeout, not lists");
    if (key == TAGGER_COMMAND)
        return (tagger->command = strdup(value)) ? 0 : -ENOMEM;
    return rf_policy_read_seconds(value, &tagger->limit_seconds)
               ? 0
               : rf_problem_state(loader->problem, "a timeout is 1 to %d seconds, not '%.40s'",
                                  RF_POLICY_MAX_TAGGER_SECONDS, value);
}

static const struct section sections[] = {
    {"version", 0, NULL, take_version},
    {"style", 0, NULL, take_style},
    {"keep", 0, NULL, take_kept},
    {"hide", 0, NULL, take_hidden},
    {"allow", 'a', NULL, take_allowed},
    {"deny", 'd', read_denied_class, take_denied},
    {"patterns", 'r', read_class, take_pattern},
    {"paths", 'g', read_action, take_glob},
    {"tagger", 'g', read_tagger_key, take_tagger},
};

static int enter_section(struct loader *loader, const char *key)
{
    char known[96] = "", *end = known;
    for (size_t i = 0; i < sizeof sections / sizeof *sections; i++) {
        end = stpcpy(stpcpy(end, " "), sections[i].key);
        if (strcasecmp(key, sections[i].key) != 0)
            continue;
        if (loader->sections_seen & 1U << i)
            return rf_problem_state(loader->problem, "'%s' is given twice", key);
        loader->sections_seen |= 1U << i;
        loader->section = &sections[i];
        return 0;
    }
    return rf_problem_state(loader->problem, "unknown key '%.40s'; use one of:%s", key, known);
}

static int take_statement(void *context, const struct rf_statement *statement)
{
    struct loader *loader = context;
    if (!statement->heading && !statement->value)
        return enter_section(loader, statement->key);
    const struct section *section = loader->section;
    unsigned heading = 0;
    int error = 0;
    if (section->read_heading)
        error = section->read_heading(loader, statement->heading, &heading);
    else if (statement->heading)
        error = rf_problem_state(loader->problem, "'%s' takes values, not keys", section->key);
    return error || !statement->value ? error : section->take(loader, heading, statement->value);
}

static int compare_items(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(struct item));
}

/* Sorted and without repeats, so that only what the items mean counts. */
static int digest_items(struct rf_buffer *list, struct rf_hash *digest)
{
    struct item *items = (struct item *)list->bytes;
    size_t count = list->size / sizeof *items, kept = 1;
    if (!count)
        return 0;
    qsort(items, count, sizeof *items, compare_items);
    for (size_t i = 1; i < count; i++)
        if (compare_items(&items[i], &items[kept - 1]) != 0)
            items[kept++] = items[i];
    return SHA256(list->bytes, kept * sizeof *items, digest->bytes) ? 0 : -ENOMEM;
}

static int finish(struct loader *loader)
{
    struct rf_policy *policy = loader->policy;
    loader->problem->line = 1;
    if (!loader->has_version)
        return rf_problem_state(loader->problem, "'version: " VERSION "' is missing");
    if (loader->keeps_all)
        policy->kept = EVERY_CLASS & ~loader->hidden;
    int error = rf_phrases_seal(&policy->allowed);
    if (!error)
        error = rf_phrases_seal(&policy->denied);
    return error ? error : digest_items(&loader->items, &policy->digest);
}

int rf_policy_create(const uint8_t *text, size_t size, struct rf_policy **policy,
                     struct rf_problem *problem)
{
    struct loader loader = {.policy = calloc(1, sizeof **policy), .problem = problem};
    int error =
        loader.policy ? rf_syntax_read(text, size, take_statement, &loader, problem) : -ENOMEM;
    if (!error)
        error = finish(&loader);
    rf_buffer_fini(&loader.items);
    if (error)
        rf_policy_destroy(loader.policy);
    else
        *policy = loader.policy;
    return error;
}
