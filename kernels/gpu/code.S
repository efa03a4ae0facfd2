/* The device code, from the build folder. */
    .section .rodata
    .global rf_gpu_source, rf_gpu_ptx
    .hidden rf_gpu_source, rf_gpu_ptx
rf_gpu_source:
    .incbin RF_GPU_SOURCE
    .byte 0
rf_gpu_ptx:
#ifdef RF_GPU_PTX
    .incbin RF_GPU_PTX
#endif
    .byte 0

    .section .note.GNU-stack, "", %progbits
