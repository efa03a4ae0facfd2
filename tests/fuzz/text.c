/* Any bytes keep the engine's promises: text, settings, keys, escapes, UTF-16 and binary data. */
#include "tests/support/fuzz.h"
#include "tests/support/promises.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return rf_promises_fuzz("", data, size, NULL);
}
