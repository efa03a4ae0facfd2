/* What the formats hand to the rules and the model: one line or one value, with its context.
 *
 * All ranges point into one buffer of decoded text. It is UTF-8 as far as the source was, and may
 * hold any byte. The byte after each range is readable, and is '\n' or NUL. */
#ifndef RF_ENGINE_PASSAGE_H
#define RF_ENGINE_PASSAGE_H

#include <stdbool.h>
#include <stdint.h>

struct rf_range {
    uint32_t start, end;
};

struct rf_passage {
    /* The text to tag, without its line end. A decoded value may hold line breaks of its own. */
    struct rf_range own;
    /* The column, key or element whose whole value `own` is, after at most one parent and a dot
     * ("customer.name"). Empty for a line of text. */
    struct rf_range key;
    /* The lines around a line of prose. Empty for log records and values. */
    struct rf_range before, after;
    /* The next line of prose has not been written yet: an ending that could begin a value goes. */
    bool open_ended;
    /* `key` is only "name", but a key beside it, such as "email", shows the record to be a
     * person's. */
    bool of_person;
};

#endif
