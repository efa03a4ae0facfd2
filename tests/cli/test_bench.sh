#!/usr/bin/env bash
# What bench reports and refuses. No figure is held to a speed.
source tests/support/test.sh

# names_of PART: of the figures in `out`, which must all be of that part and above zero.
names_of() {
    jq -e --arg part "$1" 'all(.figures[]; .part == $part and .value > 0 and .unit != "")' out >/dev/null
    jq -r '[.figures[].name] | join("; ")' out
}

test_kernels() {
    assert_status 0 redactfs bench --json kernels
    assert_equal "$(redactfs cpu --json | jq .selected)" "$(jq .kernel out)"
    names_of kernels | grep -q 'embed; normalise; gemm 192x96x288;.* attend 2x96$'
}

test_engine() {
    assert_status 0 redactfs bench --json --threads 1 engine
    assert_equal 'forward 8x24; forward 2x96; forward on cpu; prose; logs' "$(names_of engine)"
}

test_files_keep_their_names() {
    echo 'write to ann@example.org' >'a "note" %s'
    assert_status 0 redactfs bench --json engine 'a "note" %s'
    assert_equal 'a "note" %s' "$(names_of engine)"
    redactfs bench engine 'a "note" %s' | grep -Ex 'engine +[0-9.]+ MB/s +a "note" %s'
}

test_a_failure_leaves_valid_json() {
    echo text >good
    assert_status 1 redactfs bench --json engine good missing
    assert_equal good "$(names_of engine)"
    grep -q 'missing: No such file' err
}

test_refusals() {
    assert_status 1 redactfs bench engine "$REDACTFS"
    grep -q 'cannot time' err
    assert_status 2 redactfs bench disk
    grep -q 'use kernels, engine or mount' err
    assert_status 2 redactfs bench kernels file
    TMPDIR=$PWD/missing assert_status 1 redactfs bench mount
    grep -q 'cannot make a directory' err
}

run_tests
