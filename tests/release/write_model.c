/* Writes a small model file of the current format to standard output. */
#include "tests/support/tiny_model.h"

#include <stdio.h>

int main(void)
{
    struct rf_buffer file = rf_tiny_model_make(1);
    bool written = !file.failed && fwrite(file.bytes, file.size, 1, stdout) && fflush(stdout) == 0;
    rf_buffer_fini(&file);
    return !written;
}
