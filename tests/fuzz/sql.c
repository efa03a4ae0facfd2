/* Any bytes after a table's definition keep the engine's promises. */
#include "tests/support/fuzz.h"
#include "tests/support/promises.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return rf_promises_fuzz("CREATE TABLE t (id int, phone text);\n", data, size, NULL);
}
