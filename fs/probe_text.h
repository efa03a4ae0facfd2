/* The fixed texts on which a device is tested. Each holds secrets and names, since a device that
 * calls everything background looks right on a text without them. */
#ifndef RF_FS_PROBE_TEXT_H
#define RF_FS_PROBE_TEXT_H

#include "engine/buffer.h"

/* About 64, 580 and 1,100 pieces. */
enum {
    RF_PROBE_TEXT_SHORT_BYTES = 340,
    RF_PROBE_TEXT_MIDDLE_BYTES = 3550,
    RF_PROBE_TEXT_LONG_BYTES = 6900,
};

/* Appends whole lines of UTF-8, at least `bytes` in all. The same size gives the same text. */
void rf_probe_text_append(struct rf_buffer *text, size_t bytes);

#endif
