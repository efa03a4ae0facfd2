/* All that differs between CUDA and OpenCL. For CUDA, clang turns OpenCL C into PTX without any
 * library, so the device code calls no built-in function but these. */

#define INLINE static inline __attribute__((always_inline))

#ifdef RF_FOR_CUDA
#define thread_index() __nvvm_read_ptx_sreg_tid_x()
#define team_index() __nvvm_read_ptx_sreg_ctaid_x()
#define meet() __syncthreads()
#else
#define thread_index() get_local_id(0)
#define team_index() get_group_id(0)
#define meet() barrier(CLK_LOCAL_MEM_FENCE)
#endif

/* `sum` plus the products of the four signed bytes of `a` and `b`. */
#if defined RF_FOR_CUDA || defined RF_HAS_DP4A
INLINE int dot_bytes(int a, int b, int sum)
{
    __asm__("dp4a.s32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b));
    return sum;
}

INLINE int16 dot_bytes_by_lane(int a, int16 b, int16 sums)
{
#pragma unroll
    for (int lane = 0; lane < 16; lane++)
        sums[lane] = dot_bytes(a, b[lane], sums[lane]);
    return sums;
}
#else
#define BYTE(word, index) ((word) << (24 - 8 * (index)) >> 24)
#define dot_bytes(a, b, sum)                                                                       \
    ((sum) + BYTE(a, 0) * BYTE(b, 0) + BYTE(a, 1) * BYTE(b, 1) + BYTE(a, 2) * BYTE(b, 2) +         \
     BYTE(a, 3) * BYTE(b, 3))
#define dot_bytes_by_lane dot_bytes
#endif
