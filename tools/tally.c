#include "tools/tally.h"

#include "engine/bounds.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

_Static_assert((RF_TALLY_FILES + 1) * RF_CLASS_COUNT <= RF_TALLY_EXCERPTS,
               "each listed file keeps the first excerpt of each class");

static void drop_excerpts(struct rf_tally *tally, struct rf_tally_file *file, uint64_t from_rank)
{
    struct rf_excerpt **link = &file->excerpts;
    while (*link) {
        struct rf_excerpt *excerpt = *link;
        if (excerpt->rank < from_rank) {
            link = &excerpt->next;
            continue;
        }
        *link = excerpt->next;
        free(excerpt);
        tally->excerpt_count--;
    }
    file->last_link = link;
}

static void drop_file(struct rf_tally *tally, struct rf_tally_file *file)
{
    drop_excerpts(tally, file, 0);
    free(file->path);
    free(file);
}

/* Every file and class gives way alike, so that no flood pushes a rare value out. */
static void make_room(struct rf_tally *tally)
{
    while (tally->excerpt_count > RF_TALLY_EXCERPTS) {
        tally->excerpt_quota = tally->excerpt_quota * 7 / 8;
        drop_excerpts(tally, tally->current, tally->excerpt_quota);
        for (size_t i = 0; i < tally->listed_count; i++)
            drop_excerpts(tally, tally->listed[i], tally->excerpt_quota);
    }
}

static uint64_t rank_excerpt(struct rf_tally_file *file, const uint8_t *classes, size_t size)
{
    bool seen[RF_CLASS_COUNT] = {[RF_CLASS_NONE] = true};
    uint64_t rank = UINT64_MAX;
    for (size_t i = 0; i < size; i++) {
        if (!seen[classes[i]])
            rank = rf_min(rank, file->classes[classes[i]].excerpts++);
        seen[classes[i]] = true;
    }
    return rank;
}

static int add_excerpt(struct rf_tally *tally, const struct rf_scan_text *text,
                       struct rf_range range, uint64_t line)
{
    struct rf_tally_file *file = tally->current;
    uint64_t rank = rank_excerpt(file, text->classes.bytes + range.start, range.end - range.start);
    if (rank >= tally->excerpt_quota)
        return 0;
    struct rf_excerpt *excerpt = rf_excerpt_copy(text, range);
    if (!excerpt)
        return -ENOMEM;
    excerpt->line = line;
    excerpt->rank = rank;
    *file->last_link = excerpt;
    file->last_link = &excerpt->next;
    tally->excerpt_count++;
    make_room(tally);
    return 0;
}

static void note_line(struct rf_tally_lines *lines, uint64_t line)
{
    if (lines->count && lines->first[lines->count - 1] == line)
        return;
    if (lines->count < RF_TALLY_LINES)
        lines->first[lines->count++] = line;
    else
        lines->has_more = true;
}

static int count_value(struct rf_tally *tally, struct rf_scan_value value)
{
    struct rf_tally_file *file = tally->current;
    struct rf_tally_class *total = &tally->classes[value.kind];
    tally->values++;
    file->values++;
    total->files += !file->classes[value.kind].values++;
    note_line(&file->classes[value.kind], value.line);
    if (total->values++)
        return 0;
    total->first_line = value.line;
    total->first_path = strdup(file->path);
    return total->first_path ? 0 : -ENOMEM;
}

static int open_file(struct rf_tally *tally, const struct rf_filter_part *part)
{
    struct rf_tally_file *file = calloc(1, sizeof *file);
    if (!file || !(file->path = strdup(part->name))) {
        free(file);
        return -ENOMEM;
    }
    file->codec = part->codec;
    file->last_link = &file->excerpts;
    tally->current = file;
    tally->files_with_values++;
    return 0;
}

void rf_tally_close(struct rf_tally *tally)
{
    struct rf_tally_file *file = tally->current;
    if (!file)
        return;
    tally->current = NULL;
    size_t place = tally->listed_count++;
    for (; place && tally->listed[place - 1]->values < file->values; place--)
        tally->listed[place] = tally->listed[place - 1];
    tally->listed[place] = file;
    if (tally->listed_count > RF_TALLY_FILES)
        drop_file(tally, tally->listed[--tally->listed_count]);
}

static int add_to_group(struct rf_tally_group *group, const char *why, const char *path)
{
    struct rf_tally_reason **link = &group->reasons;
    while (*link && strcmp((*link)->text, why) != 0)
        link = &(*link)->next;
    if (!*link && (!(*link = calloc(1, sizeof **link)) || !((*link)->text = strdup(why))))
        return -ENOMEM;
    struct rf_tally_reason *reason = *link;
    if (reason->files < RF_TALLY_FILES && !(reason->paths[reason->files] = strdup(path)))
        return -ENOMEM;
    reason->files++;
    group->files++;
    return 0;
}

int rf_tally_add(struct rf_tally *tally, const struct rf_filter_part *part,
                 struct rf_scan_text *text)
{
    if (!part->input || part->input != tally->current_input) {
        rf_tally_close(tally);
        tally->current_input = part->input;
        tally->files += !part->error;
    }
    if (part->error)
        return add_to_group(&tally->unread, strerror(-part->error), part->name);
    if (part->withheld)
        return add_to_group(&tally->withheld, part->withheld, part->name);

    int error = part->spans.count && !tally->current ? open_file(tally, part) : 0;
    struct rf_range range = {0};
    for (struct rf_scan_value value; !error && rf_scan_text_next(text, &value);) {
        error = count_value(tally, value);
        if (!error && tally->excerpt_quota && value.at >= range.end) {
            range = rf_excerpt_find(text, range.end, value.at);
            error = add_excerpt(tally, text, range, value.line);
        }
    }
    return error;
}

size_t rf_tally_order(const struct rf_tally *tally, const struct rf_tally_file *file,
                      enum rf_class order[RF_CLASS_COUNT])
{
    uint64_t values[RF_CLASS_COUNT];
    size_t count = 0;
    for (enum rf_class kind = 0; kind < RF_CLASS_COUNT; kind++) {
        values[kind] = file ? file->classes[kind].values : tally->classes[kind].values;
        if (!values[kind])
            continue;
        size_t place = count++;
        for (; place && values[order[place - 1]] < values[kind]; place--)
            order[place] = order[place - 1];
        order[place] = kind;
    }
    return count;
}

static void drop_group(struct rf_tally_group *group)
{
    while (group->reasons) {
        struct rf_tally_reason *reason = group->reasons;
        group->reasons = reason->next;
        for (size_t i = 0; i < RF_TALLY_FILES; i++)
            free(reason->paths[i]);
        free(reason->text);
        free(reason);
    }
}

void rf_tally_fini(struct rf_tally *tally)
{
    rf_tally_close(tally);
    while (tally->listed_count)
        drop_file(tally, tally->listed[--tally->listed_count]);
    for (enum rf_class kind = 0; kind < RF_CLASS_COUNT; kind++)
        free(tally->classes[kind].first_path);
    drop_group(&tally->withheld);
    drop_group(&tally->unread);
}
