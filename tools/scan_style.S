/* The style sheet of `scan --html`, as a string. */
    .section .rodata
    .global rf_scan_style
    .hidden rf_scan_style
rf_scan_style:
    .incbin "tools/scan_style.css"
    .byte 0

    .section .note.GNU-stack, "", %progbits
