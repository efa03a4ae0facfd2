#!/usr/bin/env bash
# Starting and ending a mount, and each refusal's one clear line.
source tests/support/mount.sh

try_mount() {
    within 30 "$REDACTFS" mount "$@"
}

has_ended() {
    ! grep -qs '^State:.[^Z]' "/proc/$1/status"
}

test_returns_once_ready_and_ends_on_unmount() {
    local pid
    prepare
    log_line 1 >src/app.log
    # The capture ends only if the daemon lets go of the pipe, under both of its numbers.
    assert_equal "" "$(try_mount -o style=label,no-cache src mnt 2>&1 7>&1)"
    assert_shows label app.log
    pid=$(status_of pid)
    assert_equal false "$(status_of cache)"
    fusermount3 -u mnt
    eventually has_ended "$pid"
    [[ ! -e .cache ]]
}

test_a_signal_unmounts() {
    local signal
    set -m # the signal goes to the whole group, as from a terminal
    for signal in TERM INT HUP; do
        mount_view
        within 10 ls mnt
        kill -$signal -- "-${DAEMONS[mnt]}"
        wait "${DAEMONS[mnt]}"
        if is_mounted mnt; then fail "still mounted after SIG$signal"; fi
    done
}

test_a_signal_unmounts_a_busy_view_in_the_background() {
    local pid
    prepare
    log_line 1 >src/app.log
    try_mount src mnt <&- >&- 2>&-
    pid=$(status_of pid)
    exec 7<mnt/app.log
    kill "$pid"
    eventually has_ended "$pid"
    if is_mounted mnt; then fail "still mounted"; fi
}

test_files_given_as_descriptors() {
    prepare
    log_line 1 >src/app.log
    try_mount --policy <(printf 'version: 1\nkeep: [EMAIL]\n') src mnt
    within 10 cmp src/app.log mnt/app.log
}

test_bad_directories() {
    prepare
    mkdir src/inner mnt/inner
    ln -s src/inner link
    touch file
    assert_refused 1 'source missing: No such file.*check its spelling' try_mount missing mnt
    assert_refused 1 'source file: Not a directory' try_mount file mnt
    assert_refused 1 'mount point missing: No such file.*mkdir' try_mount src missing
    assert_refused 1 'mount point file: Not a directory' try_mount src file
    assert_refused 1 'inside the source' try_mount src src/inner
    assert_refused 1 'inside the source' try_mount src link
    assert_refused 1 'inside the source' try_mount src src
    assert_refused 1 'inside the mount point' try_mount mnt/inner mnt
}

test_a_mount_point_with_files() {
    prepare
    touch mnt/.hidden
    assert_refused 1 'mnt is not empty; choose an empty directory.*-o nonempty' try_mount src mnt
    mount_view -o nonempty
    assert_equal '' "$(within 10 ls -A mnt)"
    unmount_view
}

test_a_stale_mount_of_another_filesystem() {
    prepare
    if ((EUID != 0)); then return; fi
    mount -i -t fuse.other -o fd=7,rootmode=40000,user_id=0,group_id=0 other mnt 7<>/dev/fuse
    assert_refused 1 "mount point mnt: .*stale.*'fusermount3 -u'" try_mount src mnt
    assert_refused 1 "source mnt: .*stale.*'fusermount3 -u'" try_mount mnt src
}

test_bad_flags() {
    prepare
    head -c 5000 "$ROOT/model/default.rfm" >damaged.rfm
    echo short >short.key
    assert_refused 1 'model damaged.rfm' try_mount --model damaged.rfm src mnt
    assert_refused 1 'key short.key' try_mount --key short.key src mnt
    assert_refused 1 'outside the cache' try_mount --cache store --key store/key src mnt
    assert_refused 2 "unknown option 'nonsense'.*mount --help" try_mount -o nonsense src mnt
    assert_refused 2 "'alow_other'.*did you mean 'allow_other'" try_mount -o ro,alow_other src mnt
    assert_refused 2 "'polcy=a.yml'.*did you mean 'policy'" try_mount -o polcy=a.yml src mnt
    assert_refused 2 "unknown option 'json'" try_mount -o json src mnt
    assert_refused 2 'auto_unmount is refused' try_mount -o ro,auto_unmount src mnt
    assert_refused 2 'needs SRC MNT' try_mount src
    if try_mount --kernel nonsense src mnt 2>err; then fail "mounted without a kernel"; fi
    assert_equal 1 "$(wc -l <err)"
    if is_mounted mnt; then fail "a refusal left a mount"; fi
}

test_missing_device() {
    prepare
    if ((EUID != 0)); then return; fi
    # shellcheck disable=SC2016 # for the inner shell
    assert_refused 1 '/dev/fuse: No such file.*modprobe fuse' within 30 unshare --mount \
        sh -c 'mount -t tmpfs none /dev && exec "$0" mount src mnt' "$REDACTFS"
}

test_a_dead_mount_fails_its_readers_and_is_cleared() {
    mount_view
    log_line 1 >src/app.log
    assert_refused 1 "already mounted.*'fusermount3 -u'" try_mount src mnt
    kill -9 "${DAEMONS[mnt]}"
    wait "${DAEMONS[mnt]}" 2>/dev/null || true
    assert_status 2 within 10 ls mnt
    assert_refused 1 'has ended' within 10 "$REDACTFS" status mnt
    assert_refused 1 'missing.yml' try_mount --policy missing.yml src mnt
    assert_status 2 within 10 ls mnt
    assert_status 0 try_mount src mnt
    grep -q 'replacing the stale view' err
    assert_shows mask app.log
    fusermount3 -u mnt
    if is_mounted mnt; then fail "the dead mount is still there"; fi
}

test_status_and_cache_refusals() {
    prepare
    assert_refused 1 'not a redactfs mount point' redactfs status mnt
    assert_refused 1 'No such file' redactfs status missing
    assert_refused 2 "no action 'polish'" redactfs cache polish
    assert_equal 0 "$(redactfs cache --json stats | jq .blocks)"
    [[ ! -e .cache ]]
}

run_tests
