/* Coordinates in F_p, under the same names that fe_fp2.inc gives those in F_p^2. */

#define FE_LEN FP_LEN

typedef fp fe;

FC_INLINE fe fe_from_word(uint64_t a)
{
    return fp_from_word(a);
}

FC_INLINE fe fe_add(fe a, fe b)
{
    return fp_add(a, b);
}

FC_INLINE fe fe_sub(fe a, fe b)
{
    return fp_sub(a, b);
}

FC_INLINE fe fe_neg(fe a)
{
    return fp_neg(a);
}

FC_INLINE fe fe_conj(fe a)
{
    return a;
}

static inline fe fe_mul(fe a, fe b)
{
    return fp_mul(a, b);
}

static inline fe fe_sqr(fe a)
{
    return fp_sqr(a);
}

FC_INLINE fe fe_select(fc_mask mask, fe if_set, fe if_clear)
{
    return fp_select(mask, if_set, if_clear);
}

FC_INLINE fc_mask fe_is_zero(fe a)
{
    return fp_is_zero(a);
}

static inline fc_mask fe_decode(fe *r, const uint8_t in[FE_LEN])
{
    return fp_decode(r, in);
}

static inline void fe_encode(uint8_t out[FE_LEN], fe a)
{
    fp_encode(out, a);
}
