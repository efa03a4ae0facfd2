#!/usr/bin/env bash
# What each release stored still opens whole: see tests/data/releases/README.md.
source tests/support/test.sh
source tests/support/tuning.sh

# each_release FUNCTION: runs it in a copy of each release's files.
each_release() {
    local kept
    for kept in "$ROOT"/tests/data/releases/*/; do
        echo "  $kept"
        cp -r "$kept" release
        chmod 600 release/key
        (cd release && "$1")
        rm -r release
    done
}

opens_cache() {
    local totals='[.limit_bytes, .blocks, .span_lists, .span_list_bytes, .files, .stamps]'
    mkdir cache
    tar -C cache --no-same-owner -xf cache.tar.xz
    jq -e "$totals | all(. > 0)" cache.json
    assert_equal "$(jq -c "$totals" cache.json)" "$(redactfs cache stats --cache cache --json | jq -c "$totals")"
    redactfs cache verify --cache cache

    for _ in fills hits; do
        redactfs redact --stats --cache cache --key key --policy policy.yml source/app.log 2>err | cmp - view/app.log
    done
    grep -q ' 1 blocks\? from the cache' err
}

test_cache() {
    each_release opens_cache
}

gives_the_same_view() {
    local file
    cd source
    for file in app.log public/*; do
        redactfs redact --key ../key --policy ../policy.yml "$file" | cmp - "../view/$file"
    done
    assert_refused 1 'hidden by the policy' redactfs redact --key ../key --policy ../policy.yml server.pem
    redactfs scan --key ../key --html ../page.html ./*@* >/dev/null
    grep -qF "/$(basename ../view/EMAIL~*)<" ../page.html
}

test_key_and_policy() {
    each_release gives_the_same_view
}

opens_model() {
    xz -d model.rfm.xz
    redactfs scan --json --model model.rfm source/app.log >with_kept
    redactfs scan --json source/app.log >with_built_in
    [[ -s with_kept ]]
    assert_status 1 cmp with_kept with_built_in
}

test_model() {
    each_release opens_model
}

# Only its values are fitted to this machine.
opens_tuning() {
    mkdir -p "$HOME/${TUNING%/*}"
    sed -E "s/^(signature) .*/\1 $(redactfs cpu --json | jq -r .signature)/
        s/^(kernel) .*/\1 scalar/; s/^(threads) .*/\1 1/" tuning >"$HOME/$TUNING"
    assert_equal 'scalar 1 tune' "$(redactfs cpu --json | jq -r '"\(.selected) \(.threads) \(.selected_by)"')"
}

test_tuning() {
    each_release opens_tuning
}

run_tests
