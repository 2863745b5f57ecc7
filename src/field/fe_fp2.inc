/* Coordinates in F_p[i]/(i^2 + 1), over the prime field included before; p is 3 mod 4. */

#define FE_LEN (2 * FP_LEN)

typedef struct fe {
    fp re, im;
} fe;

FC_INLINE fe fe_from_word(uint64_t a)
{
    return (fe){ fp_from_word(a), fp_from_word(0) };
}

FC_INLINE fe fe_add(fe a, fe b)
{
    return (fe){ fp_add(a.re, b.re), fp_add(a.im, b.im) };
}

FC_INLINE fe fe_sub(fe a, fe b)
{
    return (fe){ fp_sub(a.re, b.re), fp_sub(a.im, b.im) };
}

FC_INLINE fe fe_neg(fe a)
{
    return (fe){ fp_neg(a.re), fp_neg(a.im) };
}

FC_INLINE fe fe_conj(fe a)
{
    return (fe){ a.re, fp_neg(a.im) };
}

static inline fe fe_mul(fe a, fe b)
{
    return (fe){ fp_dot(a.re, b.re, fp_neg(a.im), b.im), fp_dot(a.re, b.im, a.im, b.re) };
}

static inline fe fe_sqr(fe a)
{
    return (fe){ fp_mul(fp_add(a.re, a.im), fp_sub(a.re, a.im)), fp_mul(fp_add(a.re, a.re), a.im) };
}

static inline fe fe_scale(fe a, fp b)
{
    return (fe){ fp_mul(a.re, b), fp_mul(a.im, b) };
}

/* a * conj(a), so that 1/a is conj(a) over it. */
static inline fp fe_norm(fe a)
{
    return fp_add(fp_sqr(a.re), fp_sqr(a.im));
}

FC_INLINE fe fe_select(fc_mask mask, fe if_set, fe if_clear)
{
    return (fe){ fp_select(mask, if_set.re, if_clear.re), fp_select(mask, if_set.im, if_clear.im) };
}

FC_INLINE fc_mask fe_is_zero(fe a)
{
    return fp_is_zero(a.re) & fp_is_zero(a.im);
}

/* The real part comes first.  Returns whether both parts are below p. */
static inline fc_mask fe_decode(fe *r, const uint8_t in[FE_LEN])
{
    fc_mask re_ok = fp_decode(&r->re, in);

    return re_ok & fp_decode(&r->im, in + FP_LEN);
}

static inline void fe_encode(uint8_t out[FE_LEN], fe a)
{
    fp_encode(out, a.re);
    fp_encode(out + FP_LEN, a.im);
}
