/* What libFuzzer calls, and each file of tests/fuzz/ defines. */
#ifndef RF_TESTS_SUPPORT_FUZZ_H
#define RF_TESTS_SUPPORT_FUZZ_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
