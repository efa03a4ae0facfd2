#!/usr/bin/env bash
# `cache export` and `cache import`, as far as they can be seen without a mount.
source tests/support/marks.sh

# fields FILE NAME...
fields() {
    local name
    for name in "${@:2}"; do
        jq -r ".$name" "$1"
    done | xargs
}

make_notes() {
    mkdir src
    echo "1. $UNTAGGED_LINE" >src/1
    echo "2. $UNTAGGED_LINE" >src/2
}

test_a_source_is_exported_whether_or_not_it_is_cached() {
    local records
    make_tree
    redactfs cache export --json src --key key >cold 2>report
    records=$(fields report records)
    assert_equal "$records 0 1 $(wc -c <cold)" \
        "$(fields report blocks_tagged span_hits withheld bytes_written)"
    assert_equal 0 "$(redactfs warm --json src --key key | jq .blocks_tagged)"
    redactfs cache export --json src --key key >warm 2>report
    assert_equal "$records 0" "$(fields report records blocks_tagged)"
    cat cold warm | assert_status 0 redactfs cache import --json --cache far --key key
    assert_equal "2 $records $records 0" "$(fields out whole_exports stored known widened)"
    [[ ! -s err ]]
    redactfs redact --stats --cache far --key key src/app.log src/1/story.gz >imported 2>err
    redactfs redact src/app.log src/1/story.gz | cmp - imported
    assert_equal 0 "$(redactfs warm --json src --cache far --key key | jq .blocks_tagged)"
}

test_shards_are_even_and_the_same_for_a_copy() {
    local shard
    make_tree
    mkdir -p far/away
    find src -type f | sort -r | xargs cp --parents -t far/away
    for shard in 1 2 3; do
        redactfs cache export --json --shard "$shard/3" --key key src >>here 2>>reports
        redactfs cache export --shard "$shard/3" --key key far/away/src >there 2>err
        tail -c "$(tail -n 1 reports | jq .bytes_written)" here |
            redactfs cache import --cache "$shard" --key key >out
        redactfs cache import --json --cache "$shard" --key key <there >out
        assert_equal "0 $(tail -n 1 reports | jq .records)" "$(fields out stored known)"
    done
    jq -se 'map(.bytes_tagged) | max < 1.5 * add / 3' reports >out
    redactfs cache import --json --cache all --key key <here >out
    assert_equal 0 "$(fields out known)"
    assert_equal 0 "$(redactfs warm --json src --cache all --key key | jq .blocks_tagged)"
}

test_blocks_are_cut_as_a_mount_cuts_them_at_any_size() {
    local size
    mkdir src
    sample log 320000 >whole
    for size in 1 13107{1,2,3} 18022{3,4,5} 262144 311296; do
        head -c "$size" whole >"src/$size"
    done
    head -c 131072 whole | zstd -q >src/packed
    settle
    redactfs cache export src --no-cache 2>err | redactfs cache import >out
    assert_equal 0 "$(redactfs warm --json src | jq .blocks_tagged)"
}

has_spans() {
    (($(redactfs cache stats --json --cache "$1" | jq .span_lists) > 0))
}

test_the_receiver_stores_while_the_stream_is_open() {
    make_notes
    redactfs cache export src >marks 2>err
    { head -c -100 marks && eventually has_spans far && tail -c 100 marks; } |
        redactfs cache import --cache far >out
}

test_the_sender_stops_when_the_receiver_does() {
    local status=0
    mkdir src
    sample prose 3000000 >src/story.txt
    redactfs cache export --json --threads 1 src 2>err | head -c 100 >out || status=$?
    assert_equal 1 "$status"
    grep -q 'cannot write the export: Broken pipe' err
    (($(head -n 1 err | jq .bytes_tagged) < 2500000))
    assert_status 1 bash -c "'$REDACTFS' cache export >/dev/full"
    grep -q 'cannot write the export: No space' err
}

test_each_fault_is_named_and_counted() {
    make_notes
    redactfs cache export src --key key >marks 2>err
    redactfs cache export src --key wrong >unmarked 2>err
    redactfs cache export src --key key --cache other --format log >foreign 2>err

    assert_status 1 redactfs cache import --json --cache far --key key <unmarked
    assert_equal '0 4' "$(fields out stored unmarked)"
    grep -q 'at byte 0, .* another key' err
    assert_status 1 redactfs cache import --json --cache far --key key <foreign
    assert_equal '0 2' "$(fields out stored foreign)"
    grep -q 'nothing for this model identity' err
    assert_status 1 redactfs cache import --json --cache far --key key <src/1
    assert_equal '0 1' "$(fields out stored damaged)"
    { head -c 100 marks && cat marks; } | assert_status 1 redactfs cache import --json --cache far --key key
    assert_equal '2 1 1 1' "$(fields out stored damaged whole_exports incomplete_exports)"
    grep -q 'at byte 50, .* damaged' err

    assert_status 0 redactfs cache import --json --key key --format log <foreign
    redactfs cache export --key key 2>err | assert_status 0 redactfs cache import --json --cache far --key key
    grep -q 'another model identity' err
}

test_an_import_that_does_not_fit_fails() {
    mkdir src
    seq 9000 | (cd src && split -l 1 -a 4)
    redactfs cache export src --no-cache >marks 2>err
    assert_status 1 redactfs cache import --cache-size 1M <marks
    grep -q 'does not fit' err
    assert_status 0 redactfs cache import --cache-size 4M <marks
    grep -q 'may evict' err
}

# task K ARGUMENT...: as Slurm would run it.
task() {
    REDACTFS=$REDACTFS SLURM_ARRAY_TASK_ID=$1 "$ROOT/tools/redactfs-slurm.sh" "${@:2}"
}

test_the_array_script() {
    make_notes
    head -c 32 /dev/urandom >key
    task 1 2 src 'my work' key 2>err
    task 2 2 src 'my work' key 2>err
    task 2 2 src 'my work' key --json 2>report
    assert_equal '1 0' "$(fields report span_hits blocks_tagged)"
    cat 'my work'/*.marks | redactfs cache import --json --key key >out
    assert_equal '2 2' "$(fields out whole_exports stored)"
    assert_status 2 task 0 2 src work key
    assert_status 2 task 3 2 src work key
    assert_status 2 task 1 2 src work missing
    assert_status 2 task 1 2 src src/work key
}

test_refusals() {
    make_notes
    assert_refused 1 'no cache in' redactfs cache export
    redactfs cache export src >marks 2>err
    assert_refused 1 'no key missing' redactfs cache export --key missing
    assert_refused 1 'no key missing' redactfs cache import --key missing <marks
    [[ ! -e missing ]]
    assert_refused 1 'input is empty' redactfs cache import </dev/null
    assert_refused 1 'No such file' redactfs cache export missing
    assert_refused 2 'reads standard input' redactfs cache import marks
    assert_refused 2 'export SRC' redactfs cache export --shard 1/2
    assert_refused 2 'export SRC' redactfs cache import --no-cache
    assert_status 2 script -qec "'$REDACTFS' cache export" /dev/null </dev/null
    grep -q 'is binary' out
    assert_status 2 script -qec "'$REDACTFS' cache import" /dev/null </dev/null
}

run_tests
