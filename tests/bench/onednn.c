/* Usage: onednn ROWS INPUTS OUTPUTS
 * Prints the GMAC/s of oneDNN 2 for the work of gemm_act: bytes times weights that were packed
 * beforehand, with a scale and a bias for each output, to bytes. It is the best of many runs of the
 * faster of its two primitives. */
#include "engine/clock.h"

#include <dnnl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    RUNS = 3000,
    OUTPUTS_MAX = 1024,
    OPERANDS = 4
};

static dnnl_engine_t engine;
static dnnl_stream_t stream;

static void check(dnnl_status_t status)
{
    if (status != dnnl_success) {
        fprintf(stderr, "oneDNN failed with status %d\n", status);
        exit(1);
    }
}

/* A vector if `rows` is 0. */
static dnnl_memory_desc_t describe(long rows, long columns, dnnl_data_type_t type,
                                   dnnl_format_tag_t layout)
{
    dnnl_memory_desc_t description;
    dnnl_dims_t sizes = {rows ? rows : columns, columns};
    check(dnnl_memory_desc_init_by_tag(&description, rows ? 2 : 1, sizes, type, layout));
    return description;
}

static dnnl_exec_arg_t make_operand(const_dnnl_primitive_desc_t plan, int role)
{
    const dnnl_memory_desc_t *description =
        dnnl_primitive_desc_query_md(plan, dnnl_query_exec_arg_md, role);
    dnnl_exec_arg_t operand = {.arg = role};
    void *bytes;
    check(dnnl_memory_create(&operand.memory, description, engine,
                             DNNL_MEMORY_ALLOCATE)); // NOLINT(performance-no-int-to-ptr)
    check(dnnl_memory_get_data_handle(operand.memory, &bytes));
    memset(bytes, 1, dnnl_memory_desc_get_size(description));
    return operand;
}

static double best_ns(const_dnnl_op_desc_t operation, long outputs)
{
    float scales[OUTPUTS_MAX];
    for (long i = 0; i < outputs; i++)
        scales[i] = 1 / (float)(i + 2);
    dnnl_primitive_attr_t attributes;
    dnnl_primitive_desc_t plan;
    dnnl_primitive_t primitive;
    check(dnnl_primitive_attr_create(&attributes));
    check(dnnl_primitive_attr_set_output_scales(attributes, outputs, 1 << 1, scales));
    check(dnnl_primitive_desc_create(&plan, operation, attributes, engine, NULL));
    check(dnnl_primitive_create(&primitive, plan));
    const dnnl_exec_arg_t operands[OPERANDS] = {
        make_operand(plan, DNNL_ARG_SRC), make_operand(plan, DNNL_ARG_WEIGHTS),
        make_operand(plan, DNNL_ARG_BIAS), make_operand(plan, DNNL_ARG_DST)};
    double best = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        int64_t start_ns = rf_clock_now_ns(CLOCK_MONOTONIC);
        check(dnnl_primitive_execute(primitive, stream, OPERANDS, operands));
        best = fmin(best, (double)(rf_clock_now_ns(CLOCK_MONOTONIC) - start_ns));
    }
    return best;
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return 2;
    long rows = strtol(argv[1], NULL, 10), inputs = strtol(argv[2], NULL, 10),
         outputs = strtol(argv[3], NULL, 10);
    if (outputs > OUTPUTS_MAX)
        return 2;
    check(dnnl_engine_create(&engine, dnnl_cpu, 0));
    check(dnnl_stream_create(&stream, engine, dnnl_stream_default_flags));
    dnnl_memory_desc_t in = describe(rows, inputs, dnnl_u8, dnnl_ab),
                       out = describe(rows, outputs, dnnl_u8, dnnl_ab);

    dnnl_matmul_desc_t matmul;
    dnnl_memory_desc_t weights = describe(inputs, outputs, dnnl_s8, dnnl_format_tag_any),
                       bias = describe(1, outputs, dnnl_s32, dnnl_ab);
    check(dnnl_matmul_desc_init(&matmul, &in, &weights, &bias, &out));

    dnnl_inner_product_desc_t inner;
    weights = describe(outputs, inputs, dnnl_s8, dnnl_format_tag_any);
    bias = describe(0, outputs, dnnl_s32, dnnl_a);
    check(dnnl_inner_product_forward_desc_init(&inner, dnnl_forward_inference, &in, &weights, &bias,
                                               &out));

    double ns = fmin(best_ns(&matmul, outputs), best_ns(&inner, outputs));
    printf("%.1f\n", (double)(rows * inputs * outputs) / ns);
    return 0;
}
