# For commands from the manual, which name real paths and ports. The test gets its own mounts,
# processes and network, and each case an empty /srv and /var/log.
# shellcheck shell=bash
source tests/support/mount.sh

((EUID == 0)) || skip "a machine of the test's own needs root"
need busybox journalctl /lib/systemd/systemd-journal-remote

if [[ ! ${OWN_MACHINE:-} ]]; then
    APART=(unshare --mount --net --pid --mount-proc --kill-child)
    "${APART[@]}" true || skip "namespaces are not permitted here"
    OWN_MACHINE=1 exec "${APART[@]}" bash "$0"
fi
busybox ip link set lo up
ENTRIES=0

# Puts the program on the path. The checkout may be out of sight until the case ends.
set_up_machine() {
    chmod 755 "$SCRATCH"
    mkdir bin
    cp "$REDACTFS" bin/redactfs
    REDACTFS=$PWD/bin/redactfs PATH=$PWD/bin:$PATH
    mount -t tmpfs -o mode=755 none /srv
    mount -t tmpfs -o mode=755 none /var/log
    TEST_HOME=$PWD
    trap 'clean_up; umount -l /srv /var/log' EXIT
    umask 022
}

# journal MESSAGE: adds to the only journal that journalctl can find.
journal() {
    local machine=0123456789abcdef0123456789abcdef
    if [[ ! -d /var/log/journal ]]; then
        mkdir -p /var/log/journal/$machine
        echo $machine >machine-id
        mount --bind machine-id /etc/machine-id
        [[ ! -d /run/log ]] || mount -t tmpfs none /run/log
    fi
    ((++ENTRIES))
    printf '%s\n' "__REALTIME_TIMESTAMP=${EPOCHREALTIME/[.,]/}" "__MONOTONIC_TIMESTAMP=$ENTRIES" \
        "_BOOT_ID=$(tr -d - </proc/sys/kernel/random/boot_id)" SYSLOG_IDENTIFIER=shop "MESSAGE=$1" '' |
        /lib/systemd/systemd-journal-remote -o /var/log/journal/$machine/system.journal - 2>>journal.log
}

# follows_journal COMMAND: it shows an entry, and then a later one, both redacted, while it runs.
follows_journal() {
    journal "first mail sent to $PLANTED"
    timeout 120 bash -c "$1" >followed &
    eventually grep -F 'first mail sent to [EMAIL]' followed
    journal "second mail sent to $PLANTED"
    eventually grep -F 'second mail sent to [EMAIL]' followed
    kill $!
    assert_unseen followed
}
