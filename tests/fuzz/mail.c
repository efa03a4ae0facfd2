/* Any parts of a message keep the engine's promises. */
#include "tests/support/fuzz.h"
#include "tests/support/promises.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return rf_promises_fuzz("Content-Type: multipart/mixed; boundary=b\n\n--b\n", data, size, NULL);
}
