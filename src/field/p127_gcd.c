#include "field/p127_gcd.h"

/* Shifts by 1 to 63 bits. */
FC_INLINE fp shift_left(fp a, unsigned n)
{
    return (fp){ a.low << n, a.high << n | a.low >> (64 - n) };
}

FC_INLINE fp shift_right(fp a, unsigned n)
{
    return (fp){ a.low >> n | a.high << (64 - n), a.high >> n };
}

/* a/2^n mod p, which is a rotation of its 127 bits. */
static fp rotate_right_vartime(fp a, unsigned n)
{
    n = (127 - n % 127) % 127;
    return fp_mul(a, n < 64 ? (fp){ UINT64_C(1) << n, 0 } : (fp){ 0, UINT64_C(1) << (n - 64) });
}

/*
 * Kaliski's binary algorithm, with fp as a plain integer.  u and v stay odd, and
 *
 *     p = u s + v r,    a s = +-v 2^k  and  a r = -+u 2^k  (mod p)
 *
 * so r and s never pass p, and s/2^k is the inverse, up to sign, when u = v = 1.
 */
typedef struct gcd_state {
    fp u, v, r, s;
    fc_mask negated;
    unsigned k;
} gcd_state;

/* The low words of u and v differ.  high is 0 if their high words are, and else all ones. */
FC_INLINE void step(gcd_state *g, uint64_t high)
{
    uint64_t borrow = 0, carry = 0;
    const uint64_t low = fc_sub_borrow(g->u.low, g->v.low, &borrow);
    const uint64_t top = ((g->u.high - g->v.high) & high) - borrow;
    /* A mask, since a branch here would be mispredicted half the time. */
    const fc_mask swap = high ? 0 - (top >> 63) : top;
    const unsigned zeros = fc_trailing_zeros(low);
    const fp kept = fp_select(swap, g->r, g->s);

    g->v = fp_select(swap, g->u, g->v);
    /* The low word is not zero, so negating it carries nothing into the high one. */
    g->u = shift_right((fp){ (low ^ swap) - swap, (top ^ swap) & high }, zeros);
    g->r.low = fc_add_carry(g->r.low, g->s.low, &carry);
    g->r.high = fc_add_carry(g->r.high, g->s.high, &carry);
    g->s = shift_left(kept, zeros);
    g->negated ^= swap;
    g->k += zeros;
}

fp fc_p127_invert_vartime(p127_power_fn *power, fp a)
{
    gcd_state g = { .u = { UINT64_MAX, P127_HIGH }, .s = { 1, 0 } };

    /* Of a and -a, one is odd. */
    g.negated = fc_mask_from_bit(~a.low);
    g.v = fp_select(g.negated, fp_neg(a), a);
    while ((g.u.high | g.v.high) != 0) {
        /* This takes zero, and the rare difference that ends in 64 zero bits. */
        if (g.u.low == g.v.low)
            return p127_invert(power, a);
        step(&g, UINT64_MAX);
    }
    while (g.u.low != g.v.low)
        step(&g, 0);
    return rotate_right_vartime(fp_select(g.negated, fp_neg(g.s), g.s), g.k);
}
