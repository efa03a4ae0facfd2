/* The tiers' descriptors. */
#ifndef RF_KERNELS_TIERS_H
#define RF_KERNELS_TIERS_H

#include "kernels/kernels.h"

extern const struct rf_tier rf_tier_scalar;
extern const struct rf_tier rf_tier_avx2;
extern const struct rf_tier rf_tier_avxvnni;
extern const struct rf_tier rf_tier_avx512vnni;
extern const struct rf_tier rf_tier_neon;
extern const struct rf_tier rf_tier_dotprod;
extern const struct rf_tier rf_tier_i8mm;
extern const struct rf_tier rf_tier_sve;
extern const struct rf_tier rf_tier_sme;

#endif
