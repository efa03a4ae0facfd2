#!/usr/bin/env bash
# gcc and clang build everything without a word, and give the same bytes in any folder.
source tests/support/test.sh

MAKEFLAGS=-j$(nproc)
export MAKEFLAGS CCACHE_DISABLE=1
unset BUILD

# build PLACE MAKE-ARGUMENT...
build() {
    mkdir -p "$1"
    tar -xf "$TARBALL" --touch --strip-components 1 -C "$1"
    assert_status 0 make -s -C "$@"
    assert_equal '' "$(cat out err)"
}

builds_twice() {
    build first CC="$1"
    (umask 077 && TZ=Asia/Tokyo LC_ALL=C build 'some where/else' CC="$1" BUILD=made)
    cmp first/build/redactfs 'some where/else/made/redactfs'
    assert_status 0 make -s -C first CC="$1" test-programs
    assert_equal '' "$(cat out err)"
}

test_gcc() { builds_twice gcc; }
test_clang() { builds_twice clang; }

run_tests
