#include "kernels/cpu.h"
#include "kernels/dispatch.h"
#include "tests/support/test.h"

#include <errno.h>

/* Read from a Xeon under KVM. */
static const struct rf_cpu_x86 skylake = {0xfffa3203, 0xd19f2ffb, 0x18, 0, 0x2e7};

static void test_decodes_recorded_processors(void **state)
{
    (void)state;
    assert_int_equal(rf_cpu_decode_x86(&skylake), RF_CPU_AVX2 | RF_CPU_AVX512);

    const struct {
        struct rf_cpu_x86 words;
        uint64_t features;
    } under_qemu[] = {
        {{0x80002001, 0, 0, 0, 0}, 0},                        /* qemu64 */
        {{0x9e982203, 0, 0, 0, 0x7}, 0},                      /* SandyBridge */
        {{0xfed83203, 0x3a9, 0, 0, 0x7}, RF_CPU_AVX2},        /* Haswell */
        {{0xf2d83203, 0x3a9, 0, 0, 0}, 0},                    /* Haswell,-xsave */
        {{0xeed83203, 0x3a9, 0, 0, 0x3}, 0},                  /* Haswell,-avx */
        {{0xfed8320b, 0x19803a9, 0xc, 0, 0x207}, RF_CPU_AVX2} /* EPYC-Milan */
    };
    for (size_t i = 0; i < COUNT(under_qemu); i++)
        assert_int_equal(rf_cpu_decode_x86(&under_qemu[i].words), under_qemu[i].features);
}

static struct rf_cpu_x86 with_vnni(struct rf_cpu_x86 words)
{
    words.leaf7_ecx |= 1 << 11;
    words.leaf7_1_eax |= 1 << 4;
    return words;
}

static void test_vnni_needs_its_registers_saved(void **state)
{
    (void)state;
    struct rf_cpu_x86 words = with_vnni(skylake);
    assert_int_equal(rf_cpu_decode_x86(&words),
                     RF_CPU_AVX2 | RF_CPU_AVXVNNI | RF_CPU_AVX512 | RF_CPU_AVX512VNNI);
    words.xcr0 = 0x67;
    assert_int_equal(rf_cpu_decode_x86(&words), RF_CPU_AVX2 | RF_CPU_AVXVNNI);
    words.xcr0 = 0x3;
    assert_int_equal(rf_cpu_decode_x86(&words), 0);
}

static void test_avx512_needs_every_subset(void **state)
{
    (void)state;
    const unsigned f_dq_bw_vl[] = {16, 17, 30, 31};
    for (size_t i = 0; i < COUNT(f_dq_bw_vl); i++) {
        struct rf_cpu_x86 words = with_vnni(skylake);
        words.leaf7_ebx &= ~(1U << f_dq_bw_vl[i]);
        assert_int_equal(rf_cpu_decode_x86(&words), RF_CPU_AVX2 | RF_CPU_AVXVNNI);
    }
}

enum {
    NEON = RF_CPU_NEON,
    DOTPROD = NEON | RF_CPU_DOTPROD,
    I8MM = DOTPROD | RF_CPU_I8MM,
    WIDE_SVE = RF_CPU_SVE | RF_CPU_SVE_WIDE,
    CORTEX_A53 = 0x410fd034,
    CORTEX_A55 = 0x412fd050,
    CORTEX_A76 = 0x414fd0b1,
    NEOVERSE_V1 = 0x411fd402,
    BASE_HWCAP = 0x8fb,
};

struct arm_case {
    struct rf_cpu_arm words;
    uint64_t features;
};

static void check_arm_cases(const struct arm_case *cases, size_t count)
{
    for (size_t i = 0; i < count; i++)
        assert_int_equal(rf_cpu_decode_arm(&cases[i].words), cases[i].features);
}

/* Read under qemu. The cores are left out, so that the feature words alone decide. */
static void test_decodes_recorded_arm_processors(void **state)
{
    (void)state;
    static const struct arm_case cases[] = {
        {{BASE_HWCAP, 0, .sve_bytes = 0}, NEON},                     /* Cortex-A72 */
        {{0x119ffb, 0, .sve_bytes = 0}, DOTPROD},                    /* Neoverse N1 */
        {{0x415ffb, 0, .sve_bytes = 64}, NEON | WIDE_SVE},           /* A64FX */
        {{0xcffffffb, 0x13201, .sve_bytes = 32}, I8MM | WIDE_SVE},   /* Neoverse V1 */
        {{0xeffffffb, 0x773ff, .sve_bytes = 16}, I8MM | RF_CPU_SVE}, /* Neoverse N2 */
        /* `max` of qemu 7, and of qemu 10 */
        {{0xecfffffb, 0x7f877fff, .sve_bytes = 64}, I8MM | WIDE_SVE | RF_CPU_SME},
        {{0x1effffffb, 0xbff47fc77fff, .sve_bytes = 64},
         I8MM | WIDE_SVE | RF_CPU_SME | RF_CPU_SME2},
    };
    check_arm_cases(cases, COUNT(cases));
}

static void test_no_arm_feature_implies_another(void **state)
{
    (void)state;
    static const struct arm_case cases[] = {
        {{0, 0, 0, 1, {CORTEX_A76}}, 0},
        {{BASE_HWCAP, 1 << 9, .sve_bytes = 64}, NEON}, /* svei8mm is neither i8mm nor SVE */
        {{BASE_HWCAP | 1 << 22, 0, .sve_bytes = 0}, NEON | RF_CPU_SVE},
        {{BASE_HWCAP, 1 << 23, .sve_bytes = 0}, NEON},
        {{BASE_HWCAP, 1 << 23 | 1 << 26, .sve_bytes = 0}, NEON | RF_CPU_SME},
    };
    check_arm_cases(cases, COUNT(cases));
}

static void test_known_cores_only_add_and_only_together(void **state)
{
    (void)state;
    static const struct arm_case cases[] = {
        {{BASE_HWCAP, 0, 0, 1, {CORTEX_A76}}, DOTPROD},
        {{BASE_HWCAP, 0, 0, 2, {CORTEX_A55, CORTEX_A76}}, DOTPROD},
        {{BASE_HWCAP, 0, 32, 1, {NEOVERSE_V1}}, I8MM}, /* and never its SVE */
        {{BASE_HWCAP, 0, 0, 2, {NEOVERSE_V1, CORTEX_A76}}, DOTPROD},
        {{BASE_HWCAP, 0, 0, 2, {CORTEX_A76, CORTEX_A53}}, NEON},
        {{BASE_HWCAP, 0, 0, 2, {CORTEX_A76, 0}}, NEON},
        {{BASE_HWCAP, 0, 0, 0, {CORTEX_A76}}, NEON},
        {{BASE_HWCAP, 0, 0, 1, {CORTEX_A55 & ~(0xf << 20)}}, NEON}, /* its first variant */
        {{BASE_HWCAP, 0, 0, 1, {CORTEX_A76 + (1 << 24)}}, NEON},    /* another maker's number */
        {{0x119ffb, 1 << 13, 0, 1, {CORTEX_A53}}, I8MM},
    };
    check_arm_cases(cases, COUNT(cases));
}

static void test_selects_only_what_is_usable(void **state)
{
    (void)state;
    const struct rf_tier *tier, *selected;
    for (size_t i = 0; (tier = rf_dispatch_tier(i)); i++) {
        bool usable = rf_dispatch_usable(tier);
        assert_int_equal(rf_dispatch_select(tier->name, &selected), usable ? 0 : -ENOTSUP);
        if (usable)
            assert_ptr_equal(selected, tier);
    }
    assert_int_equal(rf_dispatch_select(NULL, &selected), 0);
    assert_true(rf_dispatch_usable(selected));
    assert_int_equal(rf_dispatch_select("avx", &selected), -ENOENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_decodes_recorded_processors),
        cmocka_unit_test(test_vnni_needs_its_registers_saved),
        cmocka_unit_test(test_avx512_needs_every_subset),
        cmocka_unit_test(test_decodes_recorded_arm_processors),
        cmocka_unit_test(test_no_arm_feature_implies_another),
        cmocka_unit_test(test_known_cores_only_add_and_only_together),
        cmocka_unit_test(test_selects_only_what_is_usable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
