#include "engine/formats/caption.h"

#include "engine/bounds.h"
#include "engine/formats/key.h"

enum {
    MOST_GAP_LINES = 4,
    LONGEST_VALUE_BYTES = 200,
    LONGEST_FENCE_BYTES = 16,
};

static bool is_decoration(uint8_t byte)
{
    return rf_is_one_of(byte, "#*_-=~> \t");
}

/* Less what makes a heading, emphasis or a quotation of it. */
static struct rf_view undecorated(struct rf_view line)
{
    while (line.size && is_decoration(line.bytes[line.size - 1]))
        line.size--;
    return rf_view_from(line, rf_view_skip(line, 0, is_decoration));
}

static bool may_announce(struct rf_view text)
{
    return text.bytes[text.size - 1] == ':' ||
           (text.size > 3 && rf_view_has_at(text, text.size - 3, " is")) ||
           (rf_key_is_label(text) && rf_view_search(text, 0, "  ") == text.size);
}

void rf_caption_read(struct rf_context *context, struct rf_caption *caption, struct rf_view line)
{
    struct rf_view text = undecorated(line);
    if (!text.size || (text.size <= LONGEST_FENCE_BYTES && rf_view_has_at(text, 0, "```"))) {
        if (caption->size && ++caption->gap > MOST_GAP_LINES)
            *caption = (struct rf_caption){0};
        return;
    }
    bool is_heading = rf_view_has_at(line, 0, "# ") || rf_view_has_at(line, 0, "##");
    if (caption->gap && line.size <= LONGEST_VALUE_BYTES && !is_heading)
        rf_value_revisit_below(context, line,
                               (struct rf_view){.bytes = caption->text, .size = caption->size});
    if (caption->size)
        *caption = (struct rf_caption){0};
    if (!may_announce(text))
        return;
    caption->size = rf_min(text.size, RF_CAPTION_BYTES);
    memcpy(caption->text, text.bytes + text.size - caption->size, caption->size);
    caption->gap = is_heading; /* its marks keep the rules from seeing a label in it */
}
