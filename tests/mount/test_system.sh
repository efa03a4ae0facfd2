#!/usr/bin/env bash
# The mount as a part of the system: fstab, systemd's socket, syslog and the sandbox.
source tests/support/mount.sh

((EUID == 0)) || skip "mount(8) needs root"
need socat

# The test's own mount table, with its own /dev/log and records of mount(8).
if [[ ! ${OWN_MOUNTS:-} ]]; then
    OWN_MOUNTS=1 exec unshare --mount bash "$0"
fi
mount -t tmpfs none /run
mkdir /run/dev
mount -t tmpfs none /run/dev
cp -a /dev/{null,urandom,fd} /run/dev
mknod -m 666 /run/dev/fuse c 10 229
mount --move /run/dev /dev
mount -t tmpfs none /usr/local/bin
cp "$REDACTFS" /usr/local/bin/redactfs
PATH=/usr/local/bin:$PATH

# listen ADDRESS: datagrams go to the file `heard`.
listen() {
    socat -d -d -u "$1" - >heard 2>listener.log &
    eventually grep 'starting data transfer' listener.log
}

test_mount_with_a_type() {
    prepare
    log_line 1 >src/app.log
    within 30 mount -t fuse.redactfs -o style=label,cache=store,cache_size=2M "$PWD/src" mnt
    assert_shows label app.log
    assert_equal $((2 << 20)) "$(redactfs cache --cache store --json stats | jq .limit_bytes)"
    within 30 umount mnt
    assert_status 2 within 30 mount -t fuse.redactfs -o stile=label "$PWD/src" mnt
    grep -q "did you mean 'style'" err
}

test_an_fstab_line() {
    local source="$PWD/my logs, old"
    prepare
    mkdir "$source"
    log_line 1 >"$source/app.log"
    printf 'version: 1\ndeny: [request]\n' >a,b.yml
    echo "${source// /\\040} $PWD/mnt fuse.redactfs" \
        "defaults,nofail,_netdev,x-systemd.automount,x-systemd.requires=a.mount,comment=hello,user,\
rw,dev,suid,relatime,nodiratime,lazytime,allow_other,policy=$PWD/a\\,b.yml 0 0" >fstab
    within 30 mount -T fstab -a
    within 30 mount -T fstab -a
    assert_equal "$source" "$(findmnt -no SOURCE mnt)"
    findmnt -no VFS-OPTIONS mnt | grep -q '^ro,nosuid,nodev'
    within 10 grep -v request mnt/app.log | grep -q EMAIL_
    within 30 umount mnt
}

# The user's home in the list of users is this test's.
test_no_home_and_another_user() {
    prepare
    chmod 755 "$SCRATCH"
    chown 65534 . mnt
    log_line 1 >src/app.log
    echo "ann:x:65534:65534::$PWD:/bin/sh" >passwd
    mount --bind passwd /etc/passwd
    echo "$PWD/src $PWD/mnt fuse.redactfs noauto,setuid=ann 0 0" >fstab
    assert_status 0 within 30 env -i mount -T fstab "$PWD/mnt"
    umount /etc/passwd
    assert_equal '' "$(<err)"
    within 10 setpriv --reuid 65534 --regid 65534 --clear-groups grep -q EMAIL_ mnt/app.log
    [[ -s .local/state/redactfs/key && -d .cache/redactfs ]]
}

test_every_flag_is_an_option() {
    local flag
    for flag in $(redactfs mount --help | sed -En 's/^  (-.,|   ) --([a-z-]+).*/\2/p' | grep -vx options); do
        redactfs mount -o "$flag" >/dev/null 2>err || true
        if grep 'unknown option' err; then fail "-o lacks $flag"; fi
    done
    [[ $flag == help ]]
}

test_readiness() {
    local address
    for address in "UNIX-RECV:$PWD/manager" "ABSTRACT-RECV:$PWD/manager"; do
        prepare
        listen "$address"
        [[ $address == UNIX* ]] && NOTIFY_SOCKET=${address#*:} || NOTIFY_SOCKET=@${address#*:}
        export NOTIFY_SOCKET
        assert_status 1 within 30 "$REDACTFS" mount -f --policy missing src mnt
        "$REDACTFS" mount -f src mnt 2>daemon.log &
        DAEMONS[mnt]=$!
        eventually grep . heard
        is_mounted mnt
        unmount_view
        assert_equal READY=1 "$(<heard)"
        grep -qx "redactfs: serving a view at $PWD/mnt" daemon.log
    done
}

test_syslog_in_the_background() {
    local view=$'view\n%s\e[2J' pid
    prepare
    mkdir "$view"
    log_line 1 >src/app.log
    listen UNIX-RECV:/dev/log,unlink-early
    assert_equal '' "$(within 30 "$REDACTFS" mount src "$view" 2>&1)"
    within 10 grep -q EMAIL_ "$view/app.log"
    pid=$(within 10 "$REDACTFS" status --json "$view" | jq .pid)
    kill "$pid"
    eventually grep 'ending the view' heard
    grep -F "redactfs[$pid]: serving a view at $PWD/view\\x0a%s\\x1b[2J" heard | grep -q '^<30>'
    assert_unseen heard
    eventually rmdir "$view"
}

# field NAME: its distinct values among the daemon's threads.
field() {
    awk -v name="$1:" '$1 == name { print $2 }' "/proc/${DAEMONS[mnt]}/task"/*/status | sort -u
}

test_every_thread_is_confined() {
    mount_view --device cpu
    sample log 400000 >src/app.log
    assert_shows mask app.log
    grep -Eq '^Max core file size +0 +0 ' "/proc/${DAEMONS[mnt]}/limits"
    [[ $(readlink "/proc/${DAEMONS[mnt]}/ns/net") != "$(readlink /proc/self/ns/net)" ]]
    if [[ ${SANITIZER:-} != tsan ]]; then # which has an earlier thread of its own
        assert_equal '1 2 000000001000000c' "$(field NoNewPrivs) $(field Seccomp) $(field CapPrm)"
    fi
    remount_view -o no-sandbox
    assert_equal "$(awk '$1 == "CapPrm:" { print $2 }' /proc/self/status)" "$(field CapPrm)"
    grep -Eq '^Max core file size +0 +0 ' "/proc/${DAEMONS[mnt]}/limits"
    unmount_view
}

test_the_users_policy() {
    prepare
    mkdir -p .config/redactfs elsewhere/redactfs
    log_line 1 >src/app.log
    printf 'version: 1\nkeep: [EMAIL]\n' >.config/redactfs/policy.yml
    echo 'version: 1' >plain.yml
    mount_view
    within 10 cmp src/app.log mnt/app.log
    redactfs scan --check src >/dev/null
    remount_view -o no_policy
    assert_unseen mnt
    unmount_view
    redactfs redact --policy plain.yml src/app.log | grep -q EMAIL
    XDG_CONFIG_HOME=$PWD/elsewhere redactfs redact src/app.log | grep -q EMAIL
    ln -s gone elsewhere/redactfs/policy.yml
    XDG_CONFIG_HOME=$PWD/elsewhere assert_refused 1 'policy.yml: No such' redactfs redact src/app.log
}

run_tests
