/* The whole forward pass in one launch, with the arithmetic of kernels/kernels.h. A thread keeps
 * its share of a piece's stream in registers; what others need of it passes through the team's
 * sheet. */
#include "kernels/gpu/dialect.cl"
#include "kernels/gpu/layout.h"

enum {
    ROWS = RF_WINDOW_MAX,
    WIDTH_TILES = RF_WIDTH / RF_GPU_TILE,
    OWN_TILES = WIDTH_TILES / RF_GPU_PARTS,
    HEAD_TILES = RF_LANES / RF_GPU_TILE,
    SHEET_TILES = 3 * WIDTH_TILES, /* queries, keys and values; a hidden layer needs fewer */
};

typedef const __global int16 *vectors;
typedef __local int4 (*sheet_of_tiles)[ROWS];

struct place {
    int row, part;
    int first, count; /* the rows of its window; none for a thread past the team's last piece */
};

__constant int decay[] = {RF_DECAY};

INLINE int16 within(int16 values, int low, int high)
{
    values = values < low ? (int16)low : values;
    return values > high ? (int16)high : values;
}

INLINE int16 to_stream(int16 values)
{
    return within(values, -RF_STREAM_MAX, RF_STREAM_MAX);
}

INLINE int16 mulhrs(int16 a, int16 b)
{
    return (a * b + (1 << 14)) >> 15;
}

INLINE int4 to_bytes(int16 values)
{
    values = within(values, 0, RF_ACT_MAX);
    return values.s048c | values.s159d << 8 | values.s26ae << 16 | values.s37bf << 24;
}

INLINE int16 from_bytes(int4 words)
{
    int4 shifts = (int4)(24, 16, 8, 0);
    return (int16)(words.xxxx << shifts, words.yyyy << shifts, words.zzzz << shifts,
                   words.wwww << shifts) >>
           24;
}

INLINE int8 to_shorts(int16 values)
{
    return (values.even & 0xFFFF) | values.odd << 16;
}

INLINE int16 from_shorts(int4 low, int4 high)
{
    int8 shifts = (int8)(16, 0, 16, 0, 16, 0, 16, 0);
    return (int16)((int8)(low.xxyy, low.zzww) << shifts, (int8)(high.xxyy, high.zzww) << shifts) >>
           16;
}

INLINE int16 embed(const __global int4 *table, const __global struct rf_gpu_piece *piece, int tile)
{
    const __global unsigned *rows = piece->rows + tile / HEAD_TILES * RF_GROUP_SLOTS;
    int16 sums = 0;
#pragma unroll
    for (int slot = 0; slot < RF_GROUP_SLOTS; slot++)
        sums += from_bytes(table[rows[slot] * HEAD_TILES + tile % HEAD_TILES]);
    return to_stream(sums << RF_EMBED_SHIFT);
}

INLINE int16 convolve(vectors taps, sheet_of_tiles sheet, struct place me, int tile, int16 sums)
{
    for (int tap = 0; tap < RF_TAPS; tap++) {
        int source = me.row + tap - RF_TAPS / 2;
        if (source >= me.first && source < me.first + me.count)
            sums += mulhrs(from_shorts(sheet[2 * tile][source], sheet[2 * tile + 1][source]),
                           taps[tap * WIDTH_TILES + tile]);
    }
    return to_stream(sums);
}

/* Bit by bit, since a device's floating-point root may be off by one. */
INLINE int root_of(int value)
{
    int root = 0;
    for (int bit = (RF_STREAM_MAX + 1) / 2; bit; bit >>= 1)
        root += (root + bit) * (root + bit) <= value ? bit : 0;
    return root;
}

/* Leaves the normalised rows in the sheet's first tiles. */
INLINE void normalise(const int16 *stream, __local int (*squares)[ROWS], sheet_of_tiles sheet,
                      struct place me)
{
    int16 own = 0;
#pragma unroll
    for (int i = 0; i < OWN_TILES; i++)
        own += stream[i] * stream[i];
    int4 folded = own.lo.lo + own.lo.hi + own.hi.lo + own.hi.hi;
    squares[me.part][me.row] = folded.x + folded.y + folded.z + folded.w;
    meet();
    int total = 0;
    for (int part = 0; part < RF_GPU_PARTS; part++)
        total += squares[part][me.row];
    int rms = root_of(total / RF_WIDTH);
    int gain = RF_RMS_UNIT / (rms < RF_RMS_MIN ? RF_RMS_MIN : rms);
#pragma unroll
    for (int i = 0; i < OWN_TILES; i++)
        sheet[me.part * OWN_TILES + i][me.row] =
            to_bytes(mulhrs(stream[i], (int16)gain) + RF_ACT_ZERO);
    meet();
}

INLINE vectors output_tile(vectors image, struct rf_gpu_matrix matrix, int tile)
{
    return image + matrix.place + tile * (2 + 4 * matrix.input_tiles);
}

INLINE int16 accumulate(vectors tile, int input_tile, int4 in, int16 sums)
{
    vectors weights = tile + 2 + 4 * input_tile;
    sums = dot_bytes_by_lane(in.x, weights[0], sums);
    sums = dot_bytes_by_lane(in.y, weights[1], sums);
    sums = dot_bytes_by_lane(in.z, weights[2], sums);
    return dot_bytes_by_lane(in.w, weights[3], sums);
}

INLINE int16 requantise(vectors tile, struct rf_gpu_matrix matrix, int16 sums)
{
    return (sums * tile[0] + tile[1]) >> (int)matrix.shift;
}

/* One output tile of the matrix times the row in the sheet. */
INLINE int16 product(vectors image, struct rf_gpu_matrix matrix, sheet_of_tiles sheet, int row,
                     int index)
{
    vectors tile = output_tile(image, matrix, index);
    int16 sums = 0;
#pragma unroll 2
    for (unsigned i = 0; i < matrix.input_tiles; i++)
        sums = accumulate(tile, i, sheet[i][row], sums);
    return requantise(tile, matrix, sums);
}

/* Replaces the normalised rows with the matrix times them. */
INLINE void widen(vectors image, struct rf_gpu_matrix matrix, sheet_of_tiles sheet, struct place me)
{
    int4 in[WIDTH_TILES];
#pragma unroll
    for (int i = 0; i < WIDTH_TILES; i++)
        in[i] = sheet[i][me.row];
    meet();
    for (unsigned index = me.part; me.count && index < matrix.output_tiles; index += RF_GPU_PARTS) {
        vectors tile = output_tile(image, matrix, index);
        int16 sums = 0;
#pragma unroll
        for (int i = 0; i < WIDTH_TILES; i++)
            sums = accumulate(tile, i, in[i], sums);
        sheet[index][me.row] = to_bytes(requantise(tile, matrix, sums));
    }
    meet();
}

INLINE int score_of(const int4 *query, sheet_of_tiles keys, int row, int score)
{
#pragma unroll
    for (int i = 0; i < HEAD_TILES; i++) {
        int4 key = keys[i][row];
        score = dot_bytes(query[i].x, key.x, score);
        score = dot_bytes(query[i].y, key.y, score);
        score = dot_bytes(query[i].z, key.z, score);
        score = dot_bytes(query[i].w, key.w, score);
    }
    return score;
}

/* One head of one row. The result takes the place of its query, which no other thread reads. */
INLINE void attend(const __global int *offsets, sheet_of_tiles queries, struct place me)
{
    sheet_of_tiles keys = queries + WIDTH_TILES, values = keys + WIDTH_TILES;
    int4 query[HEAD_TILES];
    int16 sums[HEAD_TILES];
#pragma unroll
    for (int i = 0; i < HEAD_TILES; i++) {
        /* Subtracts RF_ACT_ZERO from each byte, with no borrow between them. */
        query[i] = as_int4((as_uint4(queries[i][me.row]) + (128 - RF_ACT_ZERO) * 0x01010101U) ^
                           0x80808080U);
        sums[i] = 0;
    }
    offsets += RF_WINDOW_MAX - me.row;

    int best = -0x7FFFFFFF, total = 0;
    for (int row = me.first; row < me.first + me.count; row++) {
        int score = score_of(query, keys, row, offsets[row]);
        best = score > best ? score : best;
    }
    for (int row = me.first; row < me.first + me.count; row++) {
        int step = (best - score_of(query, keys, row, offsets[row])) >> RF_STEP_SHIFT;
        step = step < RF_STEP_MAX ? step : RF_STEP_MAX;
        int weight = decay[step & 7] >> (step >> 3);
        total += weight;
#pragma unroll
        for (int i = 0; i < HEAD_TILES; i++)
            sums[i] += weight * from_bytes(values[i][row]);
    }
    int share = (1 << RF_SHARE_SHIFT) / total;
#pragma unroll
    for (int i = 0; i < HEAD_TILES; i++)
        queries[i][me.row] =
            to_bytes((sums[i] * share + (1 << (RF_SHARE_SHIFT - 1))) >> RF_SHARE_SHIFT);
}

/* Every thread meets the others at the same points, whatever the step leaves out. */
INLINE void run_step(vectors image, struct rf_gpu_step step, int16 *stream,
                     __local int (*squares)[ROWS], sheet_of_tiles sheet, struct place me)
{
    int own = me.part * OWN_TILES;
#pragma unroll
    for (int i = 0; i < OWN_TILES; i++) {
        int8 shorts = to_shorts(stream[i]);
        sheet[2 * (own + i)][me.row] = shorts.lo;
        sheet[2 * (own + i) + 1][me.row] = shorts.hi;
    }
    meet();
#pragma unroll
    for (int i = 0; i < OWN_TILES; i++)
        if (step.taps)
            stream[i] = convolve(image + step.taps, sheet, me, own + i, stream[i]);

    normalise(stream, squares, sheet, me);
    widen(image, step.widen, sheet, me);
    for (int head = me.part; step.offsets && me.count && head < RF_GROUPS; head += RF_GPU_PARTS)
        attend((const __global int *)(image + step.offsets) + head * RF_OFFSETS,
               sheet + head * HEAD_TILES, me);
    meet();
#pragma unroll
    for (int i = 0; i < OWN_TILES; i++)
        if (me.count)
            stream[i] = to_stream(stream[i] + product(image, step.add, sheet, me.row, own + i));
    meet();
}

__kernel __attribute__((reqd_work_group_size(RF_GPU_TEAM_THREADS, 1, 1))) void
rf_forward(const __global int16 *restrict image, const __global struct rf_gpu_work *restrict work,
           __global int8 *restrict logits)
{
    __local int4 sheet[SHEET_TILES][ROWS];
    __local int squares[RF_GPU_PARTS][ROWS];
    const __global struct rf_gpu_network *network = (const __global struct rf_gpu_network *)image;

    struct place me = {thread_index() % ROWS, thread_index() / ROWS, 0, 0};
    unsigned piece = work->team_starts[team_index()] + me.row;
    if (piece < work->team_starts[team_index() + 1]) {
        me.first = me.row - work->pieces[piece].earlier;
        me.count = work->pieces[piece].window;
    }

    int16 stream[OWN_TILES];
#pragma unroll
    for (int i = 0; i < OWN_TILES; i++)
        stream[i] = me.count ? embed((const __global int4 *)(image + network->table),
                                     work->pieces + piece, me.part * OWN_TILES + i)
                             : 0;
    for (unsigned step = 0; step < network->step_count; step++)
        run_step(image, network->steps[step], stream, squares, sheet, me);
    normalise(stream, squares, sheet, me);
    if (me.count && !me.part)
        logits[piece] = to_shorts(to_stream(product(image, network->head, sheet, me.row, 0)));
}
