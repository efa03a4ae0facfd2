/* The operations of every x86 tier. A tier's file includes vector256.h or vector512.h, defines the
 * following, and then includes this:
 *
 *   TILE_ROWS   rows of a GEMM tile, an even number; it holds two vectors of sums for each
 *   DOT_QUADS   quads that one step takes
 *   LOOP_STEPS  steps in one pass of the GEMM's loop
 *   dot()       adds to each sum the products of DOT_QUADS unsigned quads with as many signed ones;
 *               the first are within 0..127 and the second within -64..63 */
#ifndef RF_KERNELS_X86_TIER_H
#define RF_KERNELS_X86_TIER_H

#include "kernels/x86/attend.h"
#include "kernels/x86/gemm.h"
#include "kernels/x86/stream.h"

#endif
