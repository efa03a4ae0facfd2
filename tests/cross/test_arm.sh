#!/usr/bin/env bash
# One binary serves every AArch64 processor: those that Debian's qemu knows. That one multiplies
# wrongly in SME, which is therefore always off.
source tests/support/arm.sh

QEMU=qemu-aarch64

test_selection_and_output() {
    assert_redacts cortex-a72 neon
    assert_redacts cortex-a76 dotprod
    assert_redacts neoverse-n1 dotprod
    assert_redacts a64fx sve
    assert_redacts max,sve=off i8mm
    assert_redacts max,sme=off sve
    assert_redacts cortex-a53 scalar --kernel scalar
}

test_tiers_equal_scalar_with_no_feature_to_spare() {
    assert_exact cortex-a53 neon
    assert_exact cortex-a76 dotprod
    assert_exact max,sve=off i8mm
    assert_exact a64fx sve
}

test_an_unusable_kernel_is_refused() {
    assert_refused 1 "cannot run kernel 'dotprod'" on_cpu a64fx cpu --kernel dotprod
    assert_refused 1 "cannot run kernel 'sme'" on_cpu max,sme=off redact --kernel sme
}

test_no_tuning_causes_an_illegal_instruction() {
    write_tuning "$(on_cpu cortex-a72 cpu --json | jq -r .signature)" i8mm 1
    assert_redacts cortex-a72 neon
}

test_an_export_serves_another_architecture() {
    cp -r "$ROOT/tools/sample" src
    on_cpu cortex-a76 cache export --no-cache src 2>err | redactfs cache import >out
    assert_equal 0 "$(redactfs warm --json src | jq .blocks_tagged)"
}

run_tests
