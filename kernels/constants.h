/* The numbers in the contract of kernels/kernels.h. It includes nothing, so that device code can
 * include it. */
#ifndef RF_KERNELS_CONSTANTS_H
#define RF_KERNELS_CONSTANTS_H

enum {
    RF_ACT_MAX = 127,
    RF_ACT_ZERO = 64, /* the activation that stands for 0 where values have a sign */
    RF_WEIGHT_MAX = 63,
    RF_SCALE_MAX = 255,
    RF_BIAS_MAX = 1 << 30,
    RF_SHIFT_MAX = 30,
    RF_STREAM_MAX = 4095,
    RF_LANES = 32,       /* an embedding row, an attention head, and the step of every width */
    RF_WIDTH_MAX = 128,  /* of the stream */
    RF_INPUTS_MAX = 256, /* of a matrix; keeps sum * scale + bias within int32 */
    RF_OUTPUTS_STEP = 16,
    RF_SLOTS_MAX = 32,
    RF_TAPS = 7,
    RF_WINDOW_MAX = 96, /* rows that attend to each other */
    RF_OFFSETS = 2 * RF_WINDOW_MAX,
    RF_PACK_ALIGN = 64,
};

enum {
    RF_EMBED_SHIFT = 2,
    RF_RMS_MIN = 17,
    RF_RMS_UNIT = 1 << 19,
    RF_STEP_SHIFT = 7,
    RF_STEP_MAX = 63,
    RF_SHARE_SHIFT = 23,
};

/* Attention weights for the eight steps in which they halve. */
#define RF_DECAY 127, 116, 107, 98, 90, 82, 76, 69

/* The network's shape. A tier serves any; device code is compiled for this one. */
enum {
    RF_GROUPS = 3,
    RF_GROUP_SLOTS = 9,
    RF_SLOTS = RF_GROUPS * RF_GROUP_SLOTS,
    RF_WIDTH = RF_GROUPS * RF_LANES,
    RF_LAYERS_MAX = 8,
    RF_OUTPUTS = 16,
};

#endif
