/* A check for code that the fuzzers share, where cmocka is not running. */
#ifndef RF_TESTS_SUPPORT_REQUIRE_H
#define RF_TESTS_SUPPORT_REQUIRE_H

#include <stdio.h>
#include <stdlib.h>

#define require(condition)                                                                         \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : (fprintf(stderr, "%s:%d: not true: %s\n", __FILE__, __LINE__, #condition), abort()))

#endif
