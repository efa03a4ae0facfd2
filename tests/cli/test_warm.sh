#!/usr/bin/env bash
# `warm`, `cache verify` and `cache gc`, as far as they can be seen without a mount.
source tests/support/test.sh
source tests/support/samples.sh

DATABASE=.cache/redactfs/cache-2.sqlite
BLOCKS=.cache/redactfs/cache-2.blocks

make_tree() {
    local number
    mkdir -p src/more
    sample log 300000 >src/app.log
    for number in {1..40}; do
        echo "$number: mail ann@example.org" >"src/more/$number"
    done
    sleep 0.05 # until the files' times have settled
}

# field NAME COMMAND...
field() {
    redactfs "${@:2}" --json | jq -r ".$1"
}

test_second_run_tags_nothing_and_all_is_quiet() {
    make_tree
    assert_status 0 redactfs warm --json src
    [[ ! -s err ]] || fail "a bar without a terminal: $(cat err)"
    assert_equal "$(cat src/app.log src/more/* | wc -c)" "$(jq .bytes_tagged out)"
    assert_equal "$(jq .bytes out)" "$(jq .bytes_tagged out)"
    assert_equal 0 "$(field bytes_tagged warm src)"
    mkdir empty
    assert_equal 0 "$(field files warm empty)"
}

test_bar_on_a_terminal() {
    make_tree
    script -qec "'$REDACTFS' warm src >report" screen </dev/null >/dev/null
    grep -aq '\[#\{20\}\] 100%  41/41 files' screen
    grep -Eq '^files +41$' report
}

test_shards_cover_a_copy_of_the_tree_once() {
    local shard
    make_tree
    cp -r src elsewhere
    for shard in 1 2 3; do
        redactfs warm --json --shard "$shard/3" src >>here
        redactfs warm --json --shard "$shard/3" elsewhere --cache other >>there
    done
    assert_equal '[1,20,20]' "$(jq -sc 'map(.files)' here)"
    assert_equal "$(jq .bytes_tagged here)" "$(jq .bytes_tagged there)"
    assert_equal 0 "$(field bytes_tagged warm src)"
}

test_passes_over_its_own_files_and_what_a_policy_leaves_out() {
    mkdir logs private
    echo one >logs/a.log
    echo two >logs/b.raw
    echo three >private/c.log
    echo "{version: 1, paths: {hide: private, pass: '*.raw'}}" >policy.yaml
    assert_equal 1 "$(field files warm . --policy policy.yaml)"
}

test_refusals() {
    local shard
    mkdir src
    for shard in 0/4 5/4 1 1/ 1/0 -1/4 1/2/3 a/b 1/99999999999; do
        assert_refused 2 'takes K/N' redactfs warm --shard "$shard" src
    done
    assert_refused 2 no-cache redactfs warm --no-cache src
    assert_refused 1 'missing: No such file' redactfs warm missing
    touch file
    assert_refused 1 'Not a directory' redactfs warm file
    assert_status 1 redactfs warm --cache file/cache src
    grep -q 'no cache to warm' err
    assert_refused 2 'stats, verify, gc, export or import' redactfs cache clean
    assert_refused 2 'only .cache gc' redactfs cache verify --other-views
}

test_a_small_cache_is_pointed_out_and_gc_applies_a_cap() {
    mkdir src
    sample log 2000000 >src/app.log
    redactfs warm src >/dev/null
    (($(field disk_bytes cache gc --cache-size 1M) <= 1 << 20))
    (($(cat "$DATABASE"* "$BLOCKS"/* | wc -c) <= 1 << 20))
    assert_status 0 redactfs warm src
    grep -q 'exceed the cache.s cap of 1048576' err
}

test_a_cache_that_cannot_grow_fails_the_run() {
    make_tree
    trap '' XFSZ
    ulimit -f 120
    assert_status 1 redactfs warm src
    grep -q 'did not keep all results' err
}

test_asking_makes_no_cache() {
    assert_equal '0 0' "$(field entries cache verify) $(field entries cache gc)"
    [[ ! -e .cache ]]
}

test_a_damaged_entry_is_found_and_removed() {
    local entries offset files
    make_tree
    redactfs warm src >/dev/null
    entries=$(field entries cache gc)
    assert_equal "$entries" "$(field entries cache verify)"
    files=("$BLOCKS"/*)
    offset=$(grep -aob -m1 ' INFO ' "${files[0]}" | sed -n '1s/:.*//p')
    printf ' WARN ' | dd of="${files[0]}" bs=1 seek="$offset" conv=notrunc status=none
    for _ in 1 2; do
        assert_status 1 redactfs cache verify --json
        assert_equal '1 false' "$(jq -r '"\(.damaged_entries) \(.database_damaged)"' out)"
    done
    assert_equal 1 "$(field removed_damaged cache gc)"
    assert_equal $((entries - 1)) "$(field entries cache verify)"
}

test_a_damaged_database_is_found_and_emptied() {
    local page
    make_tree
    for page in 0 4 6; do
        redactfs warm src >/dev/null
        redactfs cache gc >/dev/null
        dd if=/dev/zero of="$DATABASE" bs=4096 seek="$page" count=1 conv=notrunc status=none
        assert_status 1 redactfs cache verify --json
        assert_equal true "$(jq .database_damaged out)"
        assert_equal 0 "$(field entries cache gc)"
        assert_status 0 redactfs cache verify
    done
}

test_other_views_go_without_a_trace() {
    make_tree
    echo '{version: 1, keep: [EMAIL]}' >lax.yaml
    redactfs warm src --policy lax.yaml >/dev/null
    redactfs warm src >/dev/null
    assert_equal 0 "$(field removed_of_other_views cache gc)"
    grep -q example.org "$DATABASE"
    (($(field removed_of_other_views cache gc --other-views) > 80))
    assert_status 1 grep -rq example.org .cache
    assert_equal '0 0' "$(redactfs warm --json src | jq -r '"\(.blocks_tagged) \(.span_hits)"')"
}

run_tests
