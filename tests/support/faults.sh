# What the tests of faults share. They are seeded samples, and whole if FULL is set.
# shellcheck shell=bash
source tests/support/mount.sh
source tests/support/packed.sh

export LC_ALL=C
FAULTY=${REDACTFS%/*}/tests/faulty/redactfs
# shellcheck disable=SC2034 # for the tests: so many samples that a sweep takes every call
EVERY=1000000000

# rounds SAMPLE WHOLE
rounds() {
    if [[ ${FULL:-} ]]; then
        echo "$2"
    elif [[ ${SANITIZER:-} ]]; then
        echo $((($1 + 3) / 4))
    else
        echo "$1"
    fi
}

# draw LIMIT: sets `drawn` to a number below it.
draw() {
    # shellcheck disable=SC2034 # for the caller
    drawn=$(((RANDOM << 15 | RANDOM) % $1))
}

# same_lines COUNT TEXT: a log that is quick to redact.
same_lines() {
    awk -v count="$1" -v line="$(log_line "$2")" 'BEGIN { while (count--) print line }'
}

# learn_view STYLE FLAG...: makes `view` a copy of the view without faults. The files with a dot in
# their name are held to `redact`.
learn_view() {
    local file
    settle
    rm -rf view
    mount_view --style "$@" --no-cache
    within 120 cp -R mnt view
    unmount_view
    for file in src/*.*; do
        redactfs redact --style "$@" "$file" | cmp - "view/${file#src/}"
    done
    assert_unseen view
}

assert_whole() {
    within 120 diff -r --no-dereference view "${1:-mnt}" >differences 2>&1 ||
        fail "${PLAN:-}: the view is wrong: $(head -c 1000 differences)"
}

# Reads the whole view. Whatever arrives is right, and whatever does not is reported.
assert_right_or_refused() {
    local status=0 file
    rm -rf got
    within 120 cp -R mnt got 2>errors || status=$?
    ((status <= 1)) || fail "$PLAN: the reader hung or died"
    if ((status == 0)); then
        assert_whole got
        return
    fi
    [[ -d got ]] || return 0
    while IFS= read -r file; do
        if [[ -L got/$file ]]; then
            assert_equal "$(readlink "view/$file")" "$(readlink "got/$file")"
        elif ! cmp -s "got/$file" "view/$file"; then
            cmp -n "$(stat -c %s "got/$file")" "got/$file" "view/$file" || fail "$PLAN: wrong bytes"
            grep -qF "mnt/$file'" errors || fail "$PLAN: $file was cut short in silence"
        fi
    done < <(find got ! -type d -printf '%P\n')
    # A backup would take these for a deletion.
    if grep -E 'No such file|Not a directory' errors; then fail "$PLAN: a file seemed to be gone"; fi
}

is_running() {
    kill -0 "${DAEMONS[mnt]}" 2>/dev/null
}

# mount_faulty CALL N EFFECT FLAG...: see tests/faulty/inject.c. Fails if the daemon ends instead.
mount_faulty() {
    PLAN="$1 $2, $3, ${*:4}"
    FAULT_CALL=$1 FAULT_AT=$2 FAULT_EFFECT=$3 "$FAULTY" mount -f --no-uring --no-sandbox \
        "${@:4}" src mnt 2>daemon.log &
    DAEMONS[mnt]=$!
    until is_mounted mnt; do
        is_running || return 1
        sleep 0.005
    done
}

# reap STATUS...: the daemon ends with one of them.
reap() {
    local status=0
    wait "${DAEMONS[mnt]}" 2>/dev/null || status=$?
    [[ " $* " == *" $status "* ]] || fail "$PLAN: the daemon's status was $status: $(cat daemon.log)"
    [[ $(<daemon.log) != *$PLANTED_WORD* ]] || fail "$PLAN: the daemon logged a value"
}

# sweep SAMPLES COMMAND...: runs the command with 0 for a last argument, which counts the calls, and
# then with seeded numbers, until no call has that number.
sweep() {
    local at=0 stride runs=0 drawn
    "${@:2}" 0
    (($(<calls) > 0)) || fail "$PLAN: nothing was called"
    stride=$((2 * $(<calls) / $1 + 1))
    until ((at > $(<calls))); do
        draw $stride
        at=$((at + 1 + drawn)) runs=$((runs + 1))
        "${@:2}" $at
    done
    echo "  ${*:2}: $runs runs, $(<calls) calls"
}
