/* The engine's promises hold where a block ends inside the input, between lines or by force. */
#include "engine/block.h"
#include "tests/support/fuzz.h"
#include "tests/support/promises.h"

#include <string.h>

enum {
    FILLER_LINE_BYTES = RF_SHORT_LINE_BYTES - 1
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static char filler[RF_BLOCK_BYTES + RF_BLOCK_SLACK_BYTES + 1];
    if (!size || size > RF_BLOCK_BYTES)
        return 0;
    bool is_forced = data[0] & 1;
    size_t end = RF_BLOCK_BYTES + (is_forced ? RF_BLOCK_SLACK_BYTES : 0) - size * data[0] / 256;
    memset(filler, ' ', end);
    for (size_t at = 0; !is_forced && at < end; at += FILLER_LINE_BYTES)
        filler[end - 1 - at] = '\n';
    filler[end] = 0;
    return rf_promises_fuzz(filler, data + 1, size - 1, NULL);
}
