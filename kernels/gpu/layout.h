/* What the host and the device code agree on. Valid as C and as OpenCL C. */
#ifndef RF_KERNELS_GPU_LAYOUT_H
#define RF_KERNELS_GPU_LAYOUT_H

#include "kernels/constants.h"

enum {
    RF_GPU_TILE = 16, /* channels that are handled as one vector */

    /* A team (a work-group, or a block in CUDA) takes whole windows of at most RF_WINDOW_MAX pieces
     * in all, and shares each piece among this many threads. With two, a team keeps within the 256
     * threads and 32 KiB of local memory that the smallest GPUs allow. */
    RF_GPU_PARTS = 2,
    RF_GPU_TEAM_THREADS = RF_GPU_PARTS * RF_WINDOW_MAX,

    RF_GPU_PIECES_MAX = 8192,
    RF_GPU_TEAMS_MAX = 2 * RF_GPU_PIECES_MAX / RF_WINDOW_MAX + 2, /* any two exceed a window */
};

/* The image is the network as one array of vectors of RF_GPU_TILE ints. It begins with a
 * struct rf_gpu_network, whose places count vectors. */
struct rf_gpu_matrix {
    unsigned input_tiles, output_tiles, shift;
    /* For each output tile: scales, biases, then for every four inputs their weights as bytes. */
    unsigned place;
};

/* Convolves if it has taps, normalises, widens, attends if it has offsets, and adds to the stream.
 */
struct rf_gpu_step {
    unsigned taps, offsets; /* places, or 0; an int for each value */
    struct rf_gpu_matrix widen, add;
};

struct rf_gpu_network {
    unsigned table; /* the place of the embeddings, as bytes */
    unsigned step_count;
    struct rf_gpu_step steps[2 * RF_LAYERS_MAX];
    struct rf_gpu_matrix head;
};

struct rf_gpu_piece {
    unsigned rows[RF_SLOTS];
    unsigned short earlier, window; /* pieces before it in its window, and in all */
};

struct rf_gpu_work {
    unsigned team_starts[RF_GPU_TEAMS_MAX + 1]; /* each team's first piece, then the total */
    struct rf_gpu_piece pieces[RF_GPU_PIECES_MAX];
};

#endif
