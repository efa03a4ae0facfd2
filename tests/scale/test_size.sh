#!/usr/bin/env bash
# A gigabyte (or SCALE_MB) of each kind of input takes under 200 MB, and time in proportion.
source tests/support/test.sh
source tests/support/samples.sh

BYTES=$((${SCALE_MB:-1000} * 1000000))

repeated() {
    head -c "$2" /dev/zero | tr '\0' "$1"
}

# measure BYTES GENERATOR...: sets `centiseconds` of processor time and `peak_kb`.
measure() {
    "${@:2}" "$1" >input
    assert_equal "$(wc -c <input)" \
        "$(command time -o usage -f '%U %S %M' "$REDACTFS" redact --style mask --threads 2 input | wc -c)"
    rm input
    read -r centiseconds peak_kb < <(awk '{ print int(100 * ($1 + $2)), $3 }' usage)
    echo "  $1 bytes: $((centiseconds * 10)) ms of processor time, $((peak_kb / 1000)) MB"
}

assert_scales() {
    local centiseconds peak_kb tenth
    measure $((BYTES / 10)) "$@"
    tenth=$centiseconds
    measure "$BYTES" "$@"
    ((peak_kb < 200000)) || fail "too much memory"
    ((centiseconds < 20 * (tenth + 5))) || fail "ten times the input took over twenty times as long"
}

test_log() { assert_scales sample log; }
test_one_line() { assert_scales sample line; }
test_digits() { assert_scales repeated 7; }
test_at_signs() { assert_scales repeated @; }
test_quotes() { assert_scales repeated '"'; }
test_square_brackets() { assert_scales repeated '['; }
test_braces() { assert_scales repeated '{'; }
test_angle_brackets() { assert_scales repeated '<'; }
test_empty_lines() { assert_scales repeated '\n'; }

run_tests
