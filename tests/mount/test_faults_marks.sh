#!/usr/bin/env bash
# The nth allocation or read of an export or an import fails. It says so, or else its work is whole,
# and no block is left with wrong spans.
source tests/support/faults.sh

make_tree() {
    mkdir src
    sample prose 2000 >src/story.txt
    sample csv 2000 | gzip >src/table.gz
    same_lines 12000 1 >src/app.log
    settle
    redactfs redact src/* >expected
    redactfs cache export src --shard 1/2 --no-cache >whole 2>err
    redactfs cache import --json --cache whole.cache <whole >whole.json
}

# run_faulty CALL N ARGUMENT...: sets `status`.
run_faulty() {
    PLAN="$*" status=0
    : >armed
    FAULT_CALL=$1 FAULT_AT=$2 FAULT_EFFECT=once "$FAULTY" cache "${@:3}" 2>err || status=$?
    rm armed
    ((status == 0)) || { ((status == 1)) && grep -q '^redactfs: ' err; } || fail "$PLAN: $(cat err)"
}

assert_sound() {
    redactfs cache verify --cache cache >out
    redactfs redact --cache cache src/* | cmp - expected || fail "$PLAN: the view is wrong"
}

fail_export() {
    run_faulty "$1" "$2" export src --shard 1/2 --no-cache --no-uring --threads 1 >marks
    rm -rf cache
    assert_status "$status" redactfs cache import --json --cache cache <marks
    ((status)) || cmp out whole.json || fail "$PLAN: blocks are missing"
    assert_sound
}

fail_import() {
    rm -rf cache
    run_faulty "$1" "$2" import --json --cache cache <whole >report
    ((status)) || cmp report whole.json || fail "$PLAN: blocks are missing"
    assert_sound
}

test_export() {
    RANDOM=1
    make_tree
    sweep "$(rounds 8 "$EVERY")" fail_export own-allocation
    sweep "$(rounds 3 "$EVERY")" fail_export own-read
}

test_import() {
    RANDOM=1
    make_tree
    sweep "$(rounds 6 "$EVERY")" fail_import own-allocation
}

run_tests
