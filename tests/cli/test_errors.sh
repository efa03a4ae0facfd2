#!/usr/bin/env bash
# Each failure gets one line that names its cause.
source tests/support/test.sh

test_wrong_usage() {
    assert_refused 2 'no command' redactfs
    assert_refused 2 "unknown command 'redcat'; did you mean 'redact'" redactfs redcat
    assert_refused 2 "did you mean 'mount'" redactfs Mont a b
    assert_refused 2 "unknown command 'xylophone'; try 'redactfs --help'" redactfs xylophone
    assert_refused 2 "'fusermount3 -u MNT' ends" redactfs umount view
    assert_refused 2 "'--stlye=mask'; did you mean '--style'" redactfs redact --stlye=mask
    assert_refused 2 "did you mean '--no-cache'" redactfs redact --no_cache
    assert_refused 2 "does not take '--json'" redactfs redact --json
    assert_refused 2 "does not take '-x'" redactfs redact -x
    assert_refused 2 "does not take 'extra'" redactfs cpu extra
    assert_refused 2 'scan needs PATH' redactfs scan
    assert_refused 2 'style needs a NAME' redactfs redact --style
    assert_refused 2 "style 'blur'" redactfs redact --style blur
    assert_refused 2 "format 'pdf'.* json" redactfs redact --format pdf
    assert_refused 2 "kernel 'mmx'" redactfs redact --kernel mmx
    assert_refused 2 "device 'abacus'" redactfs redact --device abacus
    local value
    for value in 0 -1 2x 257 99999999999999999999; do
        assert_refused 2 "threads takes .*'$value'" redactfs redact --threads "$value"
    done
    for value in 1K -1G 5X nan 1e30; do
        assert_refused 2 "cache-size takes .*'$value'" redactfs redact --cache-size "$value"
    done
}

on_terminal() {
    script -qec "'$REDACTFS' $1" /dev/null </dev/null | tr -d '\r' || true
}

test_colour_only_on_a_terminal() {
    export TERM=xterm NO_COLOR=
    [[ $(on_terminal redcat) == $'\e[31mredactfs:\e[0m unknown'* ]]
    [[ $(NO_COLOR=1 on_terminal redcat) == 'redactfs: unknown'* ]]
    [[ $(TERM=dumb on_terminal redcat) == 'redactfs: unknown'* ]]
    assert_refused 2 'unknown' redactfs redcat
}

test_unreadable_input() {
    assert_refused 1 'missing: No such file' redactfs redact missing
    assert_refused 1 'Is a directory' redactfs redact .
    assert_refused 1 'two.x0alines: No such file' redactfs redact $'two\nlines'
}

redact_onto() {
    redactfs redact input >>"$1"
}

test_unwritable_output() {
    echo 'some text' >input
    assert_refused 1 'cannot write the output: No space' redact_onto /dev/full
    assert_refused 1 'both an input and the output' redact_onto input
    assert_equal 'some text' "$(cat input)"
}

# damage FILE OFFSET
damage() {
    local byte
    byte=$(od -An -tu1 -j"$2" -N1 "$1")
    printf '%b' "\\0$(printf %o $((byte ^ 1)))" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}

test_damaged_model() {
    local model=$ROOT/model/default.rfm offset
    echo 'write to ann@example.org' >input
    for offset in 0 8 12 16 48 100000 $(($(wc -c <"$model") - 1)); do
        cat "$model" >flipped
        damage flipped "$offset"
        assert_refused 1 'cannot use the model flipped: ' redactfs redact --model flipped input
    done
    head -c 100000 "$model" >short
    assert_refused 1 'short: damaged' redactfs redact --model short input
    assert_refused 1 'not a redactfs model' redactfs redact --model /dev/null input
    assert_refused 1 'larger than' redactfs redact --model /dev/zero input
    assert_refused 1 'missing: No such file' redactfs redact --model missing input
}

check_at_build() {
    MAKEFLAGS='' make -s -B -f "$ROOT/Makefile" -I "$ROOT" BUILD=build build/model.checked
}

test_the_build_refuses_a_damaged_model() {
    mkdir model
    cat "$ROOT/model/default.rfm" >model/default.rfm
    assert_status 0 check_at_build
    damage model/default.rfm 100000
    assert_status 2 check_at_build
    grep -q 'default.rfm is damaged' err
}

run_tests
