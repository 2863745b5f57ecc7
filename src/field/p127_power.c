#include "field/p127_power.h"

/* Appends n bits to the exponent: a^(2^n) * tail. */
static fp append(fp a, unsigned n, fp tail)
{
    while (n-- > 0)
        a = fp_sqr(a);
    return fp_mul(a, tail);
}

/* ones_n is a^(2^n - 1). */
FC_KERNEL void fc_p127_power_portable(fp *r, const fp *a)
{
    fp ones_2 = append(*a, 1, *a);
    fp ones_5 = append(append(ones_2, 2, ones_2), 1, *a);
    fp ones_10 = append(ones_5, 5, ones_5);
    fp ones_25 = append(append(ones_10, 10, ones_10), 5, ones_5);
    fp ones_50 = append(ones_25, 25, ones_25);

    *r = append(append(ones_50, 50, ones_50), 25, ones_25);
}
