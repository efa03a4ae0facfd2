/* Any bytes keep the engine's promises, and well-formed XML stays so. */
#include "tests/support/fuzz.h"
#include "tests/support/promises.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return rf_promises_fuzz("<?xml version=\"1.0\"?>\n", data, size, rf_skeleton_xml);
}
