/* The field of the Mersenne prime 2^61 - 1, where reducing takes no multiplication. */
#ifndef FC_FIELD_P61_H
#define FC_FIELD_P61_H

#define FP_WORDS 1
#define FP_PRIME UINT64_C(0x1fffffffffffffff)
#include "field/words.inc"

/* t is below 2p^2, so its bits from 61 up are below 2p. */
FC_INLINE fp fp_reduce(fp_product t)
{
    uint64_t sum = (t.word[0] & FP_PRIME) + (t.word[0] >> 61 | t.word[1] << 3);

    return fp_sub((fp){ { (sum & FP_PRIME) + (sum >> 61) } }, fp_prime);
}

static inline fp fp_from_integer(fp a)
{
    return a;
}

static inline fp fp_to_integer(fp a)
{
    return a;
}

#endif
