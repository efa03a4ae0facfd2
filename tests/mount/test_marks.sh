#!/usr/bin/env bash
# After an import, a mount shows what it would have made itself, and the model has nothing to do.
source tests/support/marks.sh
source tests/support/tagger.sh

test_a_warm_cache_serves_every_style_elsewhere() {
    local style
    make_tree
    cp -r src far
    redactfs warm --cache sender --key key far >/dev/null
    redactfs cache export --cache sender --key key >marks 2>err
    redactfs cache import --cache receiver --key key <marks >out
    for style in mask label pseudonym; do
        read_view "$style" --no-cache --style "$style"
        (($(jq .blocks_tagged "$style.json") > 20))
        assert_untagged_view "$style" --cache receiver --style "$style"
    done
    assert_status 1 grep -rq Okafor mask
    assert_status 1 grep -aEiq "Okafor|example|table|$PLANTED_WORD" marks
}

test_shards_merge_and_one_of_them_was_killed() {
    local shard worker
    make_tree
    redactfs warm --cache single --key key src >/dev/null
    read_view whole --cache single

    "$REDACTFS" warm --shard 1/4 --cache 1 --key key src >/dev/null &
    worker=$!
    eventually test -e 1
    kill -9 "$worker" 2>/dev/null || true
    wait "$worker" || true
    for shard in 1 2 3 4; do
        redactfs warm --json --shard "$shard/4" --cache "$shard" --key key src >>reports
        redactfs cache export --cache "$shard" --key key 2>err
    done | redactfs cache import --json --cache merged --key key >out
    assert_equal '4 0' "$(jq -r '"\(.whole_exports) \(.known)"' out)"
    assert_equal 18 "$(jq -s 'map(.files) | add' reports)"
    assert_untagged_view whole --cache merged
}

test_what_is_refused_is_redacted_on_first_read() {
    local name size
    prepare
    sample prose 300000 >src/story.txt
    echo "$UNTAGGED_LINE" >src/note.txt
    head -c 32 /dev/urandom >key
    read_view local --no-cache
    echo '{version: 1, keep: [PERSON]}' >lax.yaml
    redactfs cache export src --no-cache --key key --policy lax.yaml >foreign.marks 2>err
    redactfs cache export src --no-cache --key other-key >unmarked.marks 2>err
    redactfs cache export src --no-cache --key key >whole 2>err
    size=$(wc -c <whole)
    head -c $((size / 2)) whole >cut.marks
    {
        cat cut.marks
        head -c $((size / 2 + 1)) whole | tail -c 1 | LC_ALL=C tr '\0-\377' '\200-\377\0-\177'
        tail -c +$((size / 2 + 2)) whole
    } >flipped.marks
    for name in foreign unmarked cut flipped; do
        assert_status 1 redactfs cache import --cache "$name.cache" --key key <"$name.marks"
        redactfs cache verify --cache "$name.cache" >out
        read_view "$name" --cache "$name.cache"
        diff -r local "$name"
        (($(jq .blocks_tagged "$name.json") > 0))
    done
}

test_the_receivers_own_rules_and_source_decide() {
    prepare
    echo "$UNTAGGED_LINE Its code is Bluebird." >src/same.txt
    echo 'Nobody is named in this file.' >src/changed.txt
    redactfs cache export src --no-cache --key key 2>err | redactfs cache import --key key >out
    echo "$UNTAGGED_LINE" >src/changed.txt
    echo '{version: 1, deny: {SECRET: [Bluebird]}}' >strict.yaml
    read_view view --policy strict.yaml
    assert_status 1 grep -rEq 'Okafor|Bluebird' view
    assert_equal '1 1' "$(jq -r '"\(.span_hits) \(.blocks_tagged)"' view.json)"
}

test_a_tagger_is_part_of_the_identity_and_its_spans_are_joined() {
    prepare
    echo "$PLAIN" >src/note.txt
    settle
    redactfs cache export src --no-cache --key key >plain.marks 2>err
    assert_status 1 redactfs cache import --key key --tagger "$TAGGER" <plain.marks
    read_view before --style label --tagger "$TAGGER"
    assert_equal "$TAGGED" "$(cat before/note.txt)"

    redactfs cache export src --no-cache --key key --tagger "${TAGGER/lantern/shed}" 2>err |
        redactfs cache import --json --key key --tagger "$TAGGER" >out 2>notice
    assert_equal 1 "$(jq .widened out)"
    read_view after --style label --tagger "$TAGGER"
    assert_equal "${TAGGED/shed/[PERSON]}" "$(cat after/note.txt)"
    assert_equal 0 "$(jq .blocks_tagged after.json)"
}

test_a_running_mount_never_fits_a_widened_block_to_its_old_size() {
    prepare
    { seq -f '2024-05-14T09:00:00Z INFO job %0200g' 10000 && echo "$PLAIN"; } >src/app.log
    settle
    redactfs warm src --style label --tagger "$TAGGER" >out
    mount_view --style label --tagger "$TAGGER"
    within 30 head -n 1 mnt/app.log >out
    redactfs cache export src --no-cache --tagger "${TAGGER/lantern/shed}" 2>err |
        redactfs cache import --tagger "$TAGGER" >out 2>notice
    if within 30 tail -n 1 mnt/app.log >out 2>err; then
        grep -Fqx -e "$TAGGED" -e "${TAGGED/shed/[PERSON]}" out || fail "garbled: $(cat out)"
    fi
    unmount_view
}

test_a_sender_whose_tagger_fails_marks_nothing_for_that_block() {
    prepare
    echo "$PLAIN poison" >src/bad.txt
    echo "$PLAIN" >src/good.txt
    echo crash >fault
    assert_status 1 redactfs cache export src --threads 1 --no-cache --tagger "$TAGGER"
    mv out marks
    assert_status 1 redactfs cache import --json --tagger "$TAGGER" <marks
    assert_equal '1 1' "$(jq -r '"\(.stored) \(.incomplete_exports)"' out)"
}

run_tests
