#!/usr/bin/env bash
# A tagger behind a real mount: its spans, its faults, and the cache.
source tests/support/tagger.sh

mount_tagged() {
    mount_view --tagger "$TAGGER" "$@"
}

make_source() {
    mkdir -p src
    echo "$PLAIN" >src/good.txt
    echo "$PLAIN It holds poison." >src/bad.txt
    settle
}

has_lantern() {
    [[ $(within 60 zcat -f "$1") == *lantern* ]]
}

lacks_lantern() {
    local text
    text=$(within 60 zcat -f "$1") && [[ $text == *shed* && $text != *lantern* ]]
}

assert_unreadable() {
    LC_ALL=C assert_status 1 within 60 cat "$1"
    [[ ! -s out ]] || fail "$1 gave bytes"
    grep -q 'Input/output error' err
}

test_nothing_is_taken_for_checked_that_was_not() {
    local before mtime
    make_source
    gzip -k src/good.txt
    echo >src/lantern.txt
    settle
    mount_view --style label
    has_lantern mnt/good.txt
    has_lantern mnt/good.txt.gz
    before=$(status_of model_identity) mtime=$(within 10 stat -c %Y mnt/good.txt)

    remount_view -o "style=label,tagger=$TAGGER"
    assert_equal "$TAGGED" "$(within 60 cat mnt/good.txt)"
    lacks_lantern mnt/good.txt.gz
    [[ $(status_of model_identity) != "$before" ]]
    (($(within 10 stat -c %Y mnt/good.txt) > mtime))
    assert_equal "example/words cpu" "$(status_of tagger) $(status_of tagger_provider)"
    within 10 test -e mnt/lantern.txt

    rm texts.seen
    remount_view --tagger "$TAGGER"
    lacks_lantern mnt/good.txt
    [[ ! -e texts.seen ]] || fail "a new style asked the tagger again"

    echo 2 >revision
    remount_view --tagger "$TAGGER"
    lacks_lantern mnt/good.txt
    grep -q shed texts.seen

    remount_view --style label
    has_lantern mnt/good.txt
    unmount_view
    taggers_are_gone
}

# fails_with FAULT REASON FLAG...
fails_with() {
    rm -rf ./*.seen .cache daemon.log
    echo "$1" >fault
    mount_tagged "${@:3}"
    assert_unreadable mnt/bad.txt
    grep -q "restarting the tagger: .*$2" daemon.log || fail "$1: $(cat daemon.log)"
    grep -q "failed again, so the read fails: .*$2" daemon.log || fail "$1: $(cat daemon.log)"
    assert_equal $((2 * $(status_of tagger_failures))) "$(starts)"
    assert_status 1 grep -E 'poison|lantern|shed' daemon.log
    taggers_are_gone
    redactfs cache stats --json >report
    assert_equal 0 "$(jq '.span_lists + .blocks' report)"
    rm fault
    lacks_lantern mnt/good.txt
    unmount_view
    taggers_are_gone
}

test_a_fault_is_retried_once_and_then_fails_the_read() {
    make_source
    fails_with crash 'died of signal'
    fails_with exit 'exited with status 0'
    fails_with orphan 'died of signal'
    fails_with range 'out of range'
    fails_with garbage 'protocol does not allow'
    fails_with error 'reports an error$'
    fails_with flood 'more spans than'
    fails_with stammer 'no whole answer within 1 s' --tagger-timeout 1
}

test_one_fault_costs_nothing_and_later_reads_try_again() {
    make_source
    echo crash >fault.once
    mount_tagged
    lacks_lantern mnt/bad.txt
    assert_equal "2 1 0" "$(starts) $(status_of tagger_restarts) $(status_of tagger_failures)"

    kill -9 "$(tail -n 1 starts.seen)"
    lacks_lantern mnt/good.txt

    echo crash >fault
    echo "More poison for the shed and the lantern." >src/worse.txt
    assert_unreadable mnt/worse.txt
    rm fault
    eventually lacks_lantern mnt/worse.txt
    unmount_view
}

test_a_stray_answer_is_not_taken_for_the_next() {
    make_source
    mount_tagged
    kill -USR2 "$(cat starts.seen)"
    eventually test -e stray.seen
    lacks_lantern mnt/good.txt
    grep -q 'restarting the tagger: it wrote without being asked' daemon.log
    unmount_view
}

test_a_size_is_not_made_up() {
    make_source
    echo range >fault
    mount_tagged --style label
    assert_status 1 size_of mnt/bad.txt
    assert_unreadable mnt/bad.txt
    unmount_view
}

test_another_identity_after_a_restart_is_refused() {
    make_source
    mount_tagged
    echo 2 >revision
    echo crash >fault.once
    assert_unreadable mnt/bad.txt
    assert_unreadable mnt/good.txt
    grep -q 'failed again.*identity' daemon.log
    rm revision
    eventually lacks_lantern mnt/good.txt
    unmount_view
}

test_status_follows_the_provider() {
    local identity
    make_source
    echo 'provider dying board; driver 1' >providers
    mount_tagged
    lacks_lantern mnt/good.txt
    assert_equal dying "$(status_of tagger_provider)"
    identity=$(status_of model_identity)
    lacks_lantern mnt/bad.txt
    assert_equal cpu "$(status_of tagger_provider)"
    remount_view --tagger "$TAGGER" --device cpu
    assert_equal "cpu $identity" "$(status_of tagger_provider) $(status_of model_identity)"
    unmount_view
}

test_globs_choose_the_files() {
    mkdir -p src/public src/other
    echo "$PLAIN" >src/other/a.txt
    gzip -k src/other/a.txt
    ln src/other/* src/public
    settle
    policy 'style: label' 'tagger:' "  command: \"$TAGGER\"" '  paths: [public/]'
    for _ in cold cached; do
        mount_view --policy policy.yml
        for name in a.txt a.txt.gz; do
            has_lantern "mnt/other/$name"
            lacks_lantern "mnt/public/$name"
            has_lantern "mnt/other/$name"
        done
        assert_equal $((${#TAGGED} + 1)) "$(size_of mnt/public/a.txt)"
        unmount_view
    done

    rm -r .cache
    redactfs cache export --no-cache --policy policy.yml src 2>log |
        redactfs cache import --policy policy.yml >report
    rm texts.seen
    redactfs warm --json --policy policy.yml src >report
    [[ ! -e texts.seen && $(jq .blocks_tagged report) == 0 ]]
    mount_view --policy policy.yml
    has_lantern mnt/other/a.txt
    lacks_lantern mnt/public/a.txt
    assert_equal 0 "$(status_of blocks_tagged)"
    mv src/other src/public/moved
    lacks_lantern mnt/public/moved/a.txt
    unmount_view
}

test_many_readers_share_one_process() {
    local i readers=()
    mkdir src
    for i in {1..6000}; do
        echo "2024-05-14T09:00:00Z INFO request $i took the lantern to the shed"
    done >src/app.log
    redactfs redact --style mask --threads 1 --tagger "$TAGGER" src/app.log >expected
    lacks_lantern expected
    mount_tagged --threads 4
    for i in 1 2 3; do
        within 120 cmp -i $((i * 100000)) expected mnt/app.log &
        readers+=($!)
    done
    for i in "${readers[@]}"; do
        wait "$i"
    done
    within 120 cmp expected mnt/app.log
    assert_equal 2 "$(starts)"
    unmount_view
}

test_in_the_background_it_restarts_and_ends_with_the_daemon() {
    local said
    make_source
    prepare
    echo crash >fault.once
    said=$(within 60 "$REDACTFS" mount --tagger "$TAGGER" src mnt 2>&1 3>&1) # no pipe stays open
    lacks_lantern mnt/bad.txt || fail "$said"
    assert_equal 2 "$(starts)"
    kill -9 "$(status_of pid)"
    eventually taggers_are_gone
}

test_a_hung_tagger_does_not_hold_up_the_end() {
    make_source
    echo hang >fault
    mount_tagged --tagger-timeout 100
    within 60 cat mnt/bad.txt >out 2>&1 &
    eventually grep -q poison texts.seen
    assert_equal 0 "$(status_of tagger_failures)"
    unmount_view
    taggers_are_gone
}

run_tests
