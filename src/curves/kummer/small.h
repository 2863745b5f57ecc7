/* Products with the surface's small constants, which cost half a multiplication. */
#ifndef FC_KUMMER_SMALL_H
#define FC_KUMMER_SMALL_H

#include "field/p127.h"

/* Public, and below 2^48 in size. */
typedef int64_t kummer_constant;

/* The sum of a[i] * c[i], for at most 8 terms, with one reduction. */
FC_INLINE fp kummer_combine(const fp *a, const kummer_constant *c, size_t terms)
{
    fc_wide zero = fc_wide_of(0, 0), low = zero, high = zero;

    for (size_t i = 0; i < terms; i++) {
        fp term = c[i] < 0 ? fp_neg(a[i]) : a[i];
        uint64_t size = (uint64_t)(c[i] < 0 ? -c[i] : c[i]);

        FC_BOUND(size >> 48 == 0 && terms <= 8);
        low = fc_wide_add(low, fc_wide_mul(term.low, size));
        high = fc_wide_add(high, fc_wide_mul(term.high, size));
    }
    return p127_reduce(low, high, zero);
}

static inline fp kummer_mul_constant(fp a, kummer_constant c)
{
    return kummer_combine(&a, &c, 1);
}

#endif
