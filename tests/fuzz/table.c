/* Any rows keep the engine's promises, and valid CSV stays valid. */
#include "tests/support/fuzz.h"
#include "tests/support/promises.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return rf_promises_fuzz("name,password,value\n1,2,3\n", data, size, rf_skeleton_csv);
}
