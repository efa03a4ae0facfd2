#include "tests/support/promises.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const enum rf_style styles[] = {RF_STYLE_MASK, RF_STYLE_LABEL, RF_STYLE_PSEUDONYM};

enum {
    STYLES = sizeof styles / sizeof *styles
};

static bool pipe_agrees(const struct rf_rig *rig, const struct rf_buffer *source,
                        const struct rf_redaction *file)
{
    struct rf_redaction piped =
        rf_redaction_of_stream(rig, source->bytes, source->size, 1 + source->size / 3, false);
    bool agrees = rf_redaction_equals(file, &piped);
    rf_redaction_fini(&piped);
    return agrees;
}

static bool changes_only_spans(const struct rf_buffer *source, const struct rf_redaction *masked)
{
    size_t done = 0;
    for (size_t i = 0; i < masked->spans.count; done = masked->spans.items[i++].end)
        if (masked->spans.items[i].start < done ||
            memcmp(source->bytes + done, masked->bytes.bytes + done,
                   masked->spans.items[i].start - done) != 0)
            return false;
    return memcmp(source->bytes + done, masked->bytes.bytes + done, source->size - done) == 0;
}

const char *rf_promises_check_rig(const struct rf_rig *rig, const struct rf_buffer *source,
                                  rf_skeleton_fn *skeleton)
{
    struct rf_redaction file = rf_redaction_of_file(rig, source->bytes, source->size);
    bool is_mask = rf_engine_style(rig->engine) == RF_STYLE_MASK;
    const char *broken = NULL;
    if (source->size > RF_BLOCK_BYTES && !pipe_agrees(rig, source, &file))
        broken = "a pipe gives the bytes of a file";
    else if (is_mask && file.bytes.size != source->size)
        broken = "a mask keeps the size";
    else if (is_mask && !changes_only_spans(source, &file))
        broken = "bytes outside spans stay";
    else if (!rf_skeleton_survives(rf_skeleton_utf8, source, &file.bytes))
        broken = "UTF-8 stays valid and line breaks stay";
    else if (skeleton && !file.withheld && !rf_skeleton_survives(skeleton, source, &file.bytes))
        broken = "the format stays valid and keeps its structure";
    if (broken && source->size < BUFSIZ)
        fprintf(stderr, "%.*s\nbecame\n%s\n", (int)source->size, source->bytes, file.bytes.bytes);
    rf_redaction_fini(&file);
    return broken;
}

/* Unlike the model, a pattern may begin and end at any sign. */
static const char unruly_policy[] = "version: 1\n"
                                    "keep: [EMAIL]\n"
                                    "allow: [Priya]\n"
                                    "deny: [',', 'password =']\n"
                                    "patterns: {CARD: ['\\W{2}5', 'a.?\\W', '1{3}\\K.{2}']}\n";

static void set_up(struct rf_rig *rig, enum rf_style style)
{
    rf_rig_init(rig, RF_RIG_NOISY, style, NULL);
    if (style == RF_STYLE_PSEUDONYM)
        rf_rig_configure(
            rig, (struct rf_engine_config){.style = style, .policy = rf_rig_policy(unruly_policy)});
}

static const struct rf_rig *rig_for(size_t style)
{
    static struct rf_rig rigs[STYLES];
    if (!rigs[style].engine)
        set_up(&rigs[style], styles[style]);
    return &rigs[style];
}

const char *rf_promises_check(const struct rf_buffer *source, rf_skeleton_fn *skeleton)
{
    const char *broken = NULL;
    for (size_t i = 0; i < STYLES && !broken; i++)
        broken = rf_promises_check_rig(rig_for(i), source, skeleton);
    return broken;
}

int rf_promises_fuzz(const char *head, const uint8_t *data, size_t size, rf_skeleton_fn *skeleton)
{
    struct rf_buffer source = {0};
    rf_buffer_extend(&source, 0);
    rf_buffer_append_text(&source, head);
    rf_buffer_append(&source, data, size);
    const char *broken = rf_promises_check_rig(rig_for(size % STYLES), &source, skeleton);
    if (broken) {
        fprintf(stderr, "broken promise: %s\n", broken);
        abort();
    }
    rf_buffer_fini(&source);
    return 0;
}
