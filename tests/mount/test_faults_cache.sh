#!/usr/bin/env bash
# Whatever befalls the cache, a mount goes on and shows the same.
source tests/support/faults.sh

# Enough to make a cache of 1 MiB evict.
make_tree() {
    local packer number
    prepare
    for number in 1 2 3; do
        same_lines 3000 "$number" >"src/$number.log"
    done
    sample csv 140000 >src/table.csv
    for packer in gzip zstd; do
        same_lines 4000 "$packer" | "$packer" >"src/log.$packer"
    done
    for number in {1..8}; do
        log_line "$number" >"src/$number.txt"
    done
    learn_view "$1"
    FLAGS=(--style "$1" --cache cache --cache-size 1M)
}

# in_both_styles COMMAND...
in_both_styles() {
    local style
    RANDOM=2
    for style in mask label; do
        rm -rf src cache
        make_tree $style
        "$@"
    done
}

remount_shows_all() {
    mount_view "${FLAGS[@]}"
    assert_whole
    assert_equal true "$(status_of cache)"
    unmount_view
}

# kill_at CALL N: the cache is that of the last round, or every third time a new one.
kill_at() {
    ((RANDOM % 3)) || rm -rf cache
    : >armed
    # shellcheck disable=SC2016 # for the daemon's shell
    if mount_faulty "$1" "$2" 'kill -9 $PPID' "${FLAGS[@]}"; then
        assert_right_or_refused
        kill -9 "${DAEMONS[mnt]}" 2>/dev/null && LATE=$((LATE + 1))
    fi
    reap 137
    rm armed
    assert_unseen .local daemon.log
    remount_shows_all
    redactfs cache --cache cache verify >verified || fail "$PLAN: $(cat verified)"
    assert_unseen cache
}

# kill_during CALL ROUNDS
kill_during() {
    local most round drawn LATE=0
    rm -rf cache
    : >armed
    mount_faulty "$1" 0 once "${FLAGS[@]}"
    assert_whole
    unmount_view
    most=$(<calls)
    for ((round = 0; round - LATE < $2; round++)); do
        draw "$most"
        kill_at "$1" $((1 + drawn))
    done
    echo "  $2 kills among $most of $1, and $LATE after the last"
}

test_kills_in_writes() { in_both_styles kill_during write "$(rounds 5 70)"; }
test_kills_in_reads() { in_both_styles kill_during read "$(rounds 2 30)"; }

# Half of the flips go to the first pages, which describe the rest.
flip_some() {
    local file size drawn
    for file in cache/*.sqlite* cache/*.blocks/*[05]; do
        size=$(stat -c %s "$file" 2>/dev/null) || continue
        ((size)) || continue
        for _ in 1 2 3; do
            draw $((RANDOM % 2 && size > 100000 ? 100000 : size))
            flip_byte "$file" "$drawn"
        done
    done
}

# Between two mounts, and under one: then the log and its index are in use too.
flip_rounds() {
    local round
    for ((round = 0; round < $1; round++)); do
        PLAN="round $round"
        mount_view "${FLAGS[@]}"
        within 60 cat mnt/[12].* >/dev/null
        flip_some
        assert_whole
        unmount_view
        flip_some
    done
    remount_shows_all
}

test_flipped_bytes() { in_both_styles flip_rounds "$(rounds 5 200)"; }

lose_files() {
    local size
    for size in 0 100 50000; do
        mount_view "${FLAGS[@]}"
        within 60 cat mnt/1.log >/dev/null
        find cache -type f ! -name '*-shm' -exec truncate -s $size {} +
        assert_whole
        unmount_view
    done
    mount_view "${FLAGS[@]}"
    rm -r cache
    assert_whole
    unmount_view
    remount_shows_all
}

test_files_cut_short_or_deleted() { in_both_styles lose_files; }

# small_disk SIZE
small_disk() {
    mkdir -p cache
    mount -t tmpfs -o "size=$1,mode=700" none cache
    trap 'clean_up; umount -ql cache' EXIT
}

# Each size is too small for another step: the first page, the log's index, the tables, a block.
fill_disk() {
    local size
    for size in 4k 40k 100k 500k; do
        PLAN="a disk of $size"
        small_disk $size
        mount_view "${FLAGS[@]}"
        assert_whole
        remount_view "${FLAGS[@]}"
        assert_whole
        unmount_view
        umount cache
    done

    # Someone else fills it, and then makes room.
    small_disk 8m
    mount_view --style "${FLAGS[1]}" --cache cache
    cat /dev/zero >cache/filler 2>/dev/null || true
    assert_whole
    rm cache/filler
    log_line 99 >src/later.log
    assert_shows "${FLAGS[1]}" later.log
    remount_view --style "${FLAGS[1]}" --cache cache
    assert_shows "${FLAGS[1]}" later.log
    assert_equal 0 "$(status_of blocks_tagged)"
    unmount_view
    umount cache
}

freeze_disk() {
    small_disk 8m
    mount -o remount,ro cache
    mount_view "${FLAGS[@]}"
    assert_whole
    unmount_view
    grep -q 'without the cache.*Read-only' daemon.log

    # What it holds still serves.
    mount -o remount,rw cache
    mount_view "${FLAGS[@]}"
    within 60 cat mnt/1.log >/dev/null
    unmount_view
    mount -o remount,ro cache
    mount_view "${FLAGS[@]}"
    within 60 cmp view/1.log mnt/1.log
    assert_equal 0 "$(status_of blocks_tagged)"
    assert_whole
    unmount_view
    umount cache
}

# Only root can mount a tmpfs. For others, test_faults_calls.sh fails the writes.
if ((EUID == 0)); then
    test_a_full_disk() { in_both_styles fill_disk; }
    test_a_read_only_disk() { in_both_styles freeze_disk; }
fi

run_tests
