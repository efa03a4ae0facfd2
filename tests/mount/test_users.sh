#!/usr/bin/env bash
# Other users get the source's permissions, and an ordinary user can mount.
source tests/support/mount.sh

((EUID == 0)) || skip "acting as other users needs root"
need setpriv setfacl

# The test's own mount table, in which /dev/fuse is open to all, as distributions have it.
if [[ ! ${OWN_MOUNTS:-} ]]; then
    OWN_MOUNTS=1 exec unshare --mount bash "$0"
fi

as_nobody() {
    within 30 setpriv --reuid 65534 --regid 65534 --clear-groups "$@"
}

open_home() {
    prepare
    chmod 755 "$SCRATCH" . src
}

assert_denied() {
    if as_nobody "$@" >out 2>err; then fail "nobody could run: $*"; fi
    grep -Eq 'Permission denied|not permitted' err
}

test_allow_other_enforces_modes_and_acls() {
    open_home
    mkdir -m 700 src/private
    log_line 1 | tee src/{public,secret,denied,granted}.log src/private/app.log >/dev/null
    chmod 644 src/{public,denied}.log src/private/app.log
    chmod 600 src/{secret,granted}.log
    setfacl -m u:65534:- src/denied.log
    setfacl -m u:65534:r src/granted.log
    cp "$REDACTFS" program
    mount_view
    assert_denied cat mnt/public.log

    remount_view -o allow_other
    within 10 cat mnt/*.log mnt/private/app.log >/dev/null # cached pages must not help
    as_nobody cat mnt/public.log mnt/granted.log | grep -c EMAIL | grep -qx 2
    assert_denied cat mnt/secret.log
    assert_denied cat mnt/denied.log
    assert_denied cat mnt/private/app.log
    assert_denied ls mnt/private
    assert_denied ./program status mnt
    assert_equal "$(getfacl -cn src/granted.log)" "$(within 10 getfacl -cn mnt/granted.log)"
    as_nobody cat mnt/public.log >/dev/null
    chmod 600 src/public.log
    assert_denied cat mnt/public.log
    unmount_view
}

open_device() {
    mkdir devices
    mount -t tmpfs none devices
    mknod -m 666 devices/fuse c 10 229
    mount --bind devices/fuse /dev/fuse
    umount -l devices
    cp "$REDACTFS" program
}

# assert_advised PATTERN FLAG...: in the last line, since fusermount3 may have had its say.
assert_advised() {
    assert_status 1 as_nobody ./program mount "${@:2}" src mnt
    tail -n 1 err | grep -q "^redactfs: .*$1" || fail "no '$1' in: $(cat err)"
}

test_an_ordinary_users_mistakes() {
    open_home
    open_device
    chown 65534 .
    assert_advised 'choose a directory that you own'
    chown 65534 mnt
    chmod 700 src
    assert_advised 'Permission denied; run as a user who may read it'
    chmod 755 src
    chmod 600 /dev/fuse
    assert_advised 'chmod 666 /dev/fuse'
    chmod 666 /dev/fuse
    touch empty
    mount --bind empty /etc/fuse.conf
    assert_advised 'add the line user_allow_other to /etc/fuse.conf' -o allow_other
    umount /etc/fuse.conf
    mount --bind empty /usr/bin/fusermount3
    assert_advised 'install the package fuse3'
    umount /usr/bin/fusermount3
}

test_root_without_the_right_to_mount() {
    prepare
    assert_status 1 within 30 setpriv --bounding-set -sys_admin "$REDACTFS" mount src mnt
    grep -q 'needs --cap-add SYS_ADMIN' err
}

test_root_reads_other_users_files_and_spares_their_times() {
    prepare
    mkdir -m 700 src/theirs
    log_line 1 >src/theirs/app.log
    chmod 600 src/theirs/app.log
    touch -a -d @1000 src/theirs/app.log
    chown -R 65534 src/theirs
    mount_view
    within 10 grep -q EMAIL mnt/theirs/app.log
    assert_equal 1000 "$(stat -c %X src/theirs/app.log)"
    unmount_view
}

test_a_signal_ends_an_ordinary_users_mount() {
    open_home
    open_device
    chown 65534 . mnt
    as_nobody ./program mount src mnt
    kill "$(as_nobody ./program status --json mnt | jq .pid)"
    eventually is_unmounted mnt
}

test_an_ordinary_user_mounts() {
    open_home
    open_device
    log_line 1 | tee src/own.log >src/closed.log
    printf 'mail for %s' "${PLANTED:0:22}" >src/foreign.log
    chmod 600 src/closed.log
    chmod 644 src/foreign.log
    chown 65534 . mnt src/own.log
    as_nobody ./program mount src mnt
    assert_equal "$(redactfs redact --style mask src/own.log)" "$(as_nobody cat mnt/own.log)"
    as_nobody ls -l mnt >/dev/null
    assert_denied cat mnt/closed.log

    # Another user's writers cannot be known, so the quiet period serves.
    touch -d '+2 seconds' src/foreign.log
    assert_equal "" "$(as_nobody cat mnt/foreign.log)"
    printf %s "${PLANTED:22}" >>src/foreign.log
    touch -d '1 minute ago' src/foreign.log
    assert_equal "$(redactfs redact --style mask src/foreign.log)" "$(as_nobody cat mnt/foreign.log)"
    as_nobody fusermount3 -u mnt
}

run_tests
