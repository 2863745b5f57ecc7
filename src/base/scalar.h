/* Integers modulo a group order, in constant time. */
#ifndef FC_BASE_SCALAR_H
#define FC_BASE_SCALAR_H

#include <stdint.h>

#include "base/mask.h"

#define FC_SCALAR_LEN 32

/* An integer below 2^256, least significant word first. */
typedef struct fc_scalar {
    uint64_t word[4];
} fc_scalar;

/* An odd modulus n, with the constants of Montgomery multiplication. */
typedef struct fc_modulus {
    fc_scalar n;
    fc_scalar r_squared;    /* 2^512 mod n */
    uint64_t minus_inverse; /* -1/n mod 2^64 */
} fc_modulus;

/* These take any integer below 2^256.  Bytes are little-endian. */
fc_scalar fc_scalar_load(const uint8_t in[FC_SCALAR_LEN]);
void fc_scalar_store(uint8_t out[FC_SCALAR_LEN], fc_scalar a);
fc_scalar fc_scalar_select(fc_mask mask, fc_scalar if_set, fc_scalar if_clear);
fc_mask fc_scalar_is_zero(fc_scalar a);
fc_mask fc_scalar_is_reduced(const fc_modulus *m, fc_scalar a);
fc_scalar fc_scalar_reduce(const fc_modulus *m, fc_scalar a);
fc_scalar fc_scalar_reduce_wide(const fc_modulus *m, const uint8_t in[2 * FC_SCALAR_LEN]);

/* out = a*b, as integers. */
void fc_scalar_product(uint64_t out[8], fc_scalar a, fc_scalar b);

/* Operands and results are below n, but the second factor of a product may be any integer. */
fc_scalar fc_scalar_add(const fc_modulus *m, fc_scalar a, fc_scalar b);
fc_scalar fc_scalar_sub(const fc_modulus *m, fc_scalar a, fc_scalar b);
fc_scalar fc_scalar_neg(const fc_modulus *m, fc_scalar a);
fc_scalar fc_scalar_half(const fc_modulus *m, fc_scalar a);
fc_scalar fc_scalar_mul(const fc_modulus *m, fc_scalar a, fc_scalar b);
/* a*b/2^256: half the work of fc_scalar_mul(), for a constant a that is stored times 2^256. */
fc_scalar fc_scalar_mul_montgomery(const fc_modulus *m, fc_scalar a, fc_scalar b);

#endif
