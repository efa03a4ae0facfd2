#!/usr/bin/env bash
# The nth allocation, read or write fails, once or from then on. Readers get the right bytes or an
# error, and the whole view as soon as the trouble is over.
source tests/support/faults.sh

# Each format, codec and kind of name. The cache `warm` has the first two files.
make_tree() {
    local packer
    prepare
    printf '%s\n' 'version: 1' 'deny: [bluebird]' "patterns: {SECRET: 'ticket-[0-9]+'}" \
        'paths: {hide: keys}' >policy.yml
    FLAGS=(--style "$1" --policy policy.yml --threads 1)
    log_line 1 >src/cached.log
    log_line 2 | gzip >src/cached.gz
    settle
    redactfs warm "${FLAGS[@]}" --cache warm src >/dev/null

    { echo id,email && seq -f "1,$PLANTED,%0200g" 600; } >src/table.csv
    printf '{"to":"%s","note":"ticket-7 for \\u0041nna Novak","blob":"%s"}\n' "$PLANTED" \
        "$(log_line 3 | base64 -w0)" >src/record.json
    printf '<?xml version="1.0"?>\n<a to="%s">bluebird</a>\n' "${PLANTED/@/&#64;}" >src/page.xml
    printf "INSERT INTO users (id, password) VALUES (1, '%s');\n" "$PLANTED_WORD" >src/dump.sql
    printf 'From: %s\nSubject: hello\nContent-Transfer-Encoding: base64\n\n%s\n' "$PLANTED" \
        "$(log_line 4 | base64)" >src/mail.eml
    log_line 5 | iconv -t UTF-16 >src/wide.log
    { printf '%%PDF-1.7\n' && log_line 6; } >src/report
    for packer in "${PACKERS[@]}"; do
        log_line "$packer" | "$packer" >"src/log.$packer"
    done
    mkdir src/{keys,people}
    log_line 7 >"src/people/$PLANTED.log"
    log_line 8 >src/keys/hidden.log
    ln src/keys/hidden.log src/people/twin.log
    ln -s "people/$PLANTED.log" src/latest
    learn_view "$1" --policy policy.yml
}

# fail_call CALL EFFECT N
fail_call() {
    rm -rf cache && cp -R warm cache
    # Our own calls fail from the start. The libraries' start-up is theirs to test.
    [[ $1 != own-* ]] || : >armed
    if ! mount_faulty "$1" "$3" "$2" "${FLAGS[@]}" --cache cache; then
        rm armed
        reap 1
        grep -q '^redactfs: .*\(memory\|Input/output\)' daemon.log || fail "$PLAN: $(cat daemon.log)"
        return
    fi
    : >armed
    assert_right_or_refused
    [[ $1 != write || ! -s errors ]] || fail "$PLAN: a reader suffered for the cache"
    rm armed
    # The mount gives up when a new thread gets no buffer. That must not leave an empty directory.
    if [[ $1 == allocation ]] && ! is_served mnt; then
        reap 1
        grep -q 'cannot serve.*memory' daemon.log || fail "$PLAN: $(cat daemon.log)"
        fusermount3 -u mnt
        return
    fi
    assert_whole
    kill "${DAEMONS[mnt]}"
    reap 0
}

# sweep_styles CALL SAMPLES WHOLE
sweep_styles() {
    local style effect
    RANDOM=1
    for style in mask label; do
        rm -rf src warm
        make_tree $style
        for effect in once always; do
            sweep "$(rounds "$2" "$3")" fail_call "$1" $effect
        done
    done
}

test_own_allocations() { sweep_styles own-allocation 12 "$EVERY"; }
test_any_allocation() {
    # The libraries leak when they fail.
    ASAN_OPTIONS=${ASAN_OPTIONS:-}:detect_leaks=0 sweep_styles allocation 8 "${SCALE_ALLOCATIONS:-$EVERY}"
}
test_reads() { sweep_styles read 6 "$EVERY"; }
test_writes() { sweep_styles write 2 100; }

run_tests
