#!/usr/bin/env bash
# Mounts that read through OpenCL (PoCL will do), and through a stand-in for a GPU that fails.
source tests/support/mount.sh

FAULTY=${REDACTFS%/*}/tests/faulty/redactfs-gpu
# As in tests/support/standin.h.
readonly BLIND=1 DIES=3 IDLES=5

need_opencl() {
    redactfs probe --device opencl --json >probe.json || true
    jq -e '.backends[0].device' probe.json >/dev/null || skip "there is no OpenCL device"
}

# prose LINES: lines that only the model redacts, each unlike the others to the memo too.
prose() {
    seq "$1" | tr 0-9 g-p |
        sed 's/.*/Last night Margaret Okafor said that the & build of the shop is ready for review./'
}

test_a_mount_reads_through_opencl() {
    need_opencl
    assert_equal 'opencl right' "$(jq -r '"\(.selected) \(.backends[0].verdict)"' probe.json)"
    prepare
    prose 2000 >src/notes.txt
    log_line 1 >src/short.log
    mount_view --device opencl --no-cache
    assert_shows mask notes.txt short.log
    within 60 grep -q PERSON mnt/notes.txt
    assert_equal opencl "$(status_of device)"
    (($(status_of device_pieces) >= 2000 * 15)) || fail "the device did not do the work"
    unmount_view
}

test_probe_says_why_and_what_to_install() {
    mkdir no-drivers
    export OCL_ICD_VENDORS=$PWD/no-drivers CUDA_VISIBLE_DEVICES=
    redactfs probe --json >probe.json
    assert_equal cpu "$(jq -r .selected probe.json)"
    assert_equal 'cuda opencl' \
        "$(jq -r '[.backends[] | select(.why != "" and (.advice | test("install"))) | .backend] | join(" ")' probe.json)"
    [[ ! -e .local/state/redactfs/verdicts ]] || fail "a backend that did not load was recorded"
    for device in cuda opencl; do
        assert_status 1 redactfs probe --device "$device"
        assert_refused 1 "cannot use the $device device: .*redactfs probe" \
            redactfs redact --device "$device" /dev/null
    done
    prepare
    assert_refused 1 'cannot use the cuda device' within 60 "$REDACTFS" mount -o device=cuda src mnt
    ! is_mounted mnt || fail "it mounted all the same"
}

test_a_small_job_loads_no_driver() {
    prose 200 >notes.txt
    LD_DEBUG=files redactfs redact notes.txt 2>loader.log >/dev/null
    grep -q 'file=libfuse3' loader.log
    ! grep -E 'file=lib(cuda|OpenCL)' loader.log || fail "a driver was looked for"
}

test_a_named_device_must_still_label_rightly() {
    FAULTY_GPU="$BLIND 0" assert_refused 1 'labels differ' "$FAULTY" redact --device cuda /dev/null
}

test_a_device_that_fails_in_mid_read_loses_nothing() {
    prepare
    prose 8000 >src/notes.txt
    for ailment in "$DIES" "$IDLES"; do
        : >daemon.log
        FAULTY_GPU="$ailment 12" REDACTFS=$FAULTY mount_view --device cuda --no-cache --threads 3
        assert_equal stand-in "$(status_of device)"
        assert_shows mask notes.txt
        assert_equal cpu "$(status_of device)"
        (($(status_of device_pieces) > 0)) || fail "it failed before the read"
        unmount_view
        assert_equal 1 "$(grep -c 'device is dropped' daemon.log)"
    done
}

run_tests
