/* Any bytes keep the engine's promises, and valid JSON stays valid. */
#include "tests/support/fuzz.h"
#include "tests/support/promises.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return rf_promises_fuzz("", data, size, rf_skeleton_json);
}
