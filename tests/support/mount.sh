# What the tests on real mounts share. Each has a source `src` and a mount point `mnt` in its home.
# shellcheck shell=bash
source tests/support/test.sh
source tests/support/samples.sh

# Found by rules, so that no test depends on what the model has learnt.
PLANTED=quentin.zabrowski@example.org
PLANTED_WORD=zabrowski

declare -A DAEMONS=()

# within SECONDS COMMAND...: for whatever touches a mount.
within() {
    timeout -k 2 "$@"
}

# eventually COMMAND...: the limit is for a hang, not a measure of speed.
eventually() {
    local deadline=$((SECONDS + 30))
    until "$@" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || { "$@" || fail "never true: $*"; }
        sleep 0.05
    done
}

is_mounted() {
    grep -qF " $PWD/$1 fuse.redactfs " /proc/self/mounts
}

is_unmounted() {
    ! is_mounted "$1"
}

# A dead mount is still mounted.
is_served() {
    is_mounted "$1" && [[ $(within 60 stat -f -c %T "$1" 2>/dev/null) == fuse* ]]
}

clean_up() {
    local point
    # shellcheck disable=SC2046 # one word for each job
    kill $(jobs -p) 2>/dev/null || true
    awk -v home="$TEST_HOME/" 'index($2, home) == 1 { print $2 }' /proc/self/mounts | sort -r |
        while read -r point; do
            fusermount3 -uzq "$point" || true
        done
}

prepare() {
    TEST_HOME=$PWD
    trap clean_up EXIT
    mkdir -p src mnt
}

# mount_at DIRECTORY FLAG...: in the foreground, so that a crash or a sanitizer fails the test.
mount_at() {
    is_mounted "$1" || { prepare && mkdir -p "$1"; }
    "$REDACTFS" mount -f "${@:2}" src "$1" 2>>daemon.log &
    DAEMONS[$1]=$!
    until is_served "$1"; do
        kill -0 "${DAEMONS[$1]}" || fail "cannot mount: $(cat daemon.log)"
        sleep 0.01
    done
}

# By signal: after fusermount3 the daemon would wait for each mount namespace made meanwhile to end.
unmount_at() {
    kill "${DAEMONS[$1]}"
    wait "${DAEMONS[$1]}" || fail "the daemon ended with status $?: $(cat daemon.log)"
}

mount_view() {
    mount_at mnt "$@"
}

unmount_view() {
    unmount_at mnt
}

remount_view() {
    unmount_view
    mount_view "$@"
}

# status_of FIELD
status_of() {
    within 30 "$REDACTFS" status --json mnt | jq -r ".$1"
}

size_of() {
    within 120 stat -c %s "$1"
}

# shows STYLE FILE...: each file's view is what `redact` makes of it, and has exactly that size.
shows() {
    local style=$1 file
    for file in "${@:2}"; do
        redactfs redact --style "$style" "src/$file" >expected
        within 120 cmp expected "mnt/$file" || return
        [[ $(size_of expected) == "$(size_of "mnt/$file")" ]] || return
    done
}

assert_shows() {
    shows "$@" || fail "the $1 view differs from redact's output: ${*:2}"
}

# assert_unseen PATH...: the planted value is in no name, link target or file there.
assert_unseen() {
    within 120 find "$@" -printf '%p %l\n' >names
    local status=0
    within 120 grep -rail "$PLANTED_WORD" names "$@" || status=$?
    ((status == 1)) || fail "the planted value shows, or grep failed with status $status"
}

# log_line NUMBER
log_line() {
    echo "2024-05-14T09:00:00Z INFO request $1 sent to $PLANTED"
}

# Until a file's times can tell it from its next version, nothing is kept under its stamp.
settle() {
    sleep 0.05
}

need() {
    local program
    for program; do
        command -v "$program" >/dev/null || skip "$program is not installed"
    done
}

# The built-in model with two bytes of a table changed and its digest renewed: see redactfs-model(5).
other_model() {
    local model=$ROOT/model/default.rfm
    tail -c +49 "$model" >model.rest
    printf '\1' | dd of=model.rest bs=1 seek=100000 conv=notrunc status=none
    printf '\2' | dd of=model.rest bs=1 seek=100004 conv=notrunc status=none
    head -c 16 "$model"
    printf '%b' "$(sha256sum <model.rest | sed 's/ .*//; s/../\\x&/g')"
    cat model.rest
}
