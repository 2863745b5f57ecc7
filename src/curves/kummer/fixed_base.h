/* Multiples of the generator, from tables on the Jacobian. */
#ifndef FC_KUMMER_FIXED_BASE_H
#define FC_KUMMER_FIXED_BASE_H

#include "curves/kummer/kernels.h"

extern const kummer_table fc_kummer_table;

/*
 * r = [k]B, for k below N.  Returns 0, with nothing of use in r, if the additions met a case that
 * they do not cover.  That answer is public.  It comes for k = 0, but with a probability below
 * 2^-118 for a random k; everything else runs in constant time.
 */
int fc_kummer_mul_by_table(const kummer_kernel *kernel, kummer_point *r, const fc_scalar *k);

/* The same for every k below N: it falls back to the ladder. */
void fc_kummer_mul_generator(const kummer_kernel *kernel, kummer_point *r, const fc_scalar *k);

#endif
