#include "curves/fourq/encoding.h"

#include "field/p127_gcd.h"

#define SIGN_BYTE (FOURQ_POINT_LEN - 1)

/* Bit 126 of the real part, or of the imaginary part if that is zero. */
static unsigned sign_of(fe x)
{
    return (unsigned)(fp_canonical(fp_select(fp_is_zero(x.re), x.im, x.re)).high >> 62);
}

/* x = e conj(g) / |g|^2 and y = h conj(f) / |f|^2, with one inversion in F_p. */
static void encode(fp (*invert)(p127_power_fn *, fp), p127_power_fn *power,
                   uint8_t out[FOURQ_POINT_LEN], const fourq_point *p)
{
    fp g_norm = fe_norm(p->g), f_norm = fe_norm(p->f), both = fp_mul(g_norm, f_norm);
    fe x = fe_mul(p->e, fe_conj(p->g)), y = fe_mul(p->h, fe_conj(p->f));
    fp inverse = invert(power, both);

    fe_encode(out, fe_scale(y, fp_mul(inverse, g_norm)));
    out[SIGN_BYTE] |= (uint8_t)(sign_of(fe_scale(x, fp_mul(inverse, f_norm))) << 7);
}

void fc_fourq_encode(p127_power_fn *power, uint8_t out[FOURQ_POINT_LEN], const fourq_point *p)
{
    encode(p127_invert, power, out, p);
}

void fc_fourq_encode_vartime(p127_power_fn *power, uint8_t out[FOURQ_POINT_LEN],
                             const fourq_point *p)
{
    encode(fc_p127_invert_vartime, power, out, p);
}

void fc_fourq_encode_y(p127_power_fn *power, uint8_t out[FOURQ_POINT_LEN], const fourq_point *p)
{
    fe_encode(out, fe_scale(fe_mul(p->h, fe_conj(p->f)), p127_invert(power, fe_norm(p->f))));
}

/*
 * A square root of u/v if there is one, for v != 0, from two exponentiations in F_p.  With
 * u/v = a/n and n in F_p, the root's real part squares to t/(4n), where t = 2 (a.re +- |a|).
 */
static fe sqrt_ratio_vartime(p127_power_fn *power, fe u, fe v)
{
    fe a = fe_mul(u, fe_conj(v)), root;
    fp length = p127_sqrt(power, fe_norm(a));
    fp half_t = fp_add(a.re, length), tn, e;

    if (fp_is_zero(half_t))
        half_t = fp_sub(a.re, length);
    tn = fp_mul(fp_add(half_t, half_t), fe_norm(v));
    power(&e, &tn);
    root = fe_scale((fe){ half_t, a.im }, e);
    /* tn e^2 is the Legendre symbol of tn.  If it is -1, root squares to -u/v. */
    if (fp_is_zero(fp_sub(fp_mul(tn, fp_sqr(e)), fp_from_word(1))))
        return root;
    return (fe){ fp_neg(root.im), root.re };
}

fc_status fc_fourq_decode_vartime(p127_power_fn *power, fourq_point *p,
                                  const uint8_t in[FOURQ_POINT_LEN])
{
    const unsigned sign = in[SIGN_BYTE] >> 7;
    uint8_t y_bytes[FOURQ_POINT_LEN];
    fe x, y, yy, u, v;

    memcpy(y_bytes, in, sizeof(y_bytes));
    y_bytes[SIGN_BYTE] &= 0x7f;
    if (!fe_decode(&y, y_bytes))
        return FC_ERR_NOT_CANONICAL;

    yy = fe_sqr(y);
    u = fe_sub(yy, fe_from_word(1));
    v = fe_add(fe_mul(fourq_d, yy), fe_from_word(1));
    x = sqrt_ratio_vartime(power, u, v);
    if (!fe_is_zero(fe_sub(fe_mul(v, fe_sqr(x)), u)))
        return FC_ERR_NOT_ON_CURVE;

    if (sign_of(x) != sign)
        x = fe_neg(x);
    if (sign_of(x) != sign) /* x = 0 has one sign only */
        return FC_ERR_NOT_CANONICAL;
    *p = fourq_from_affine(x, y);
    return FC_OK;
}
