#!/usr/bin/env bash
# `make lint-layers` refuses each way of breaking the layers, and nothing else.
source tests/support/test.sh

# lint FILE LINE
lint() {
    mkdir -p "${1%/*}"
    printf '%s\n' "$2" >"$1"
    awk -f "$ROOT/tests/lint/layers.awk" "$1"
}

# assert_caught REASON FILE LINE...
assert_caught() {
    local line
    for line in "${@:3}"; do
        assert_status 1 lint "$2" "$line"
        grep -q "^$2:1: .*$1" out || fail "$line: $(cat out)"
    done
}

test_includes_go_one_way() {
    local from to
    local -A below=([kernels]='' [ring]='' [engine]=kernels [fs]='engine kernels ring'
        [tools]='fs engine kernels ring' [tests]='tools fs engine kernels ring')
    for from in "${!below[@]}"; do
        for to in "${!below[@]}" model; do
            if [[ " $from ${below[$from]} " == *" $to "* ]]; then
                lint "$from/a.c" "#include \"$to/b.h\""
            else
                assert_caught direction "$from/a.c" "#include \"$to/b.h\"" " #  include\"$to/b.h\""
            fi
        done
    done
}

test_no_spelling_gets_round_it() {
    assert_caught 'top of the tree' engine/a.c '#include <fs/ops.h>' '#include "../fs/ops.h"' \
        '#include "engine/../fs/ops.h"' '#include "span.h"'
    assert_caught 'name its file' engine/a.c '#include HEADER'
}

test_libraries_stay_in_their_layers() {
    assert_caught FUSE engine/a.c '#include <fuse3/fuse.h>' '#include <linux/fuse.h>'
    assert_caught FUSE ring/a.c '#include <fuse_lowlevel.h>'
    assert_caught io_uring engine/a.c '#include <liburing.h>' '#include <linux/io_uring.h>'
    assert_caught io_uring fs/a.c '#include <liburing.h>'
    assert_caught 'C library' kernels/a.c '#include <xxhash.h>'
}

test_only_tools_exit_and_print() {
    assert_caught exits fs/a.c 'exit(1);' 'if (x) _exit(1); /* why */' "f('\"', abort(), \"\");"
    assert_caught print ring/a.c 'printf("x");' 'fputs(text, stderr);' '*out = puts(text);'
    assert_caught 'opens no file' engine/a.c 'int fd = open(path, 0);'
    lint tools/a.c 'exit(printf("x"));'
    lint engine/a.c 'rf_exit(codec->open(out), "exit(1)", snprintf(a, 1, b)); /* no exit(1) */'
}

test_make_runs_it_on_every_kind_of_source() {
    local file
    cp -R "$ROOT"/{Makefile,engine,fs,kernels,ring,tests,tools} .
    make -s lint-layers
    for file in kernels/arm/smopa.S engine/rules/shapes.re ring/ring.h; do
        echo '#include "fs/ops.h"' >>"$file"
        assert_status 2 make -s lint-layers
        grep -q "^$file:" out
    done
}

run_tests
