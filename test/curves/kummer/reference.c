#include "reference.h"

#define TERMS 8

/* The constant term comes first. */
typedef struct poly {
    BIGNUM *c[TERMS];
    size_t terms;
} poly;

static void hadamard(BIGNUM *x[4], const BIGNUM *p)
{
    BIGNUM *a = mod_add(x[0], x[1], p), *b = mod_add(x[2], x[3], p);
    BIGNUM *c = mod_sub(x[0], x[1], p), *d = mod_sub(x[2], x[3], p);

    x[0] = mod_add(a, b, p);
    x[1] = mod_sub(a, b, p);
    x[2] = mod_add(c, d, p);
    x[3] = mod_sub(c, d, p);
}

/* factor * H(ehat * H(u) * H(v))^2 */
static kummer_point combine(const kummer_point *u, const kummer_point *v, BIGNUM *const factor[4])
{
    static const int64_t ehat[4] = { -833, 2499, 1617, 561 };
    const BIGNUM *p = p127_prime();
    BIGNUM *x[4], *y[4];
    kummer_point r;

    for (size_t i = 0; i < 4; i++) {
        x[i] = p127_value(u->x[i]);
        y[i] = p127_value(v->x[i]);
    }
    hadamard(x, p);
    hadamard(y, p);
    for (size_t i = 0; i < 4; i++)
        x[i] = mod_mul(mod_mul(x[i], y[i], p), number_from_int(ehat[i]), p);
    hadamard(x, p);
    for (size_t i = 0; i < 4; i++)
        r.x[i] = p127_of(mod_mul(mod_mul(x[i], x[i], p), factor[i], p));
    return r;
}

void reference_step(kummer_point *p, kummer_point *q, const kummer_point *wrapped)
{
    static const int64_t theta[4] = { -11, 22, 19, 3 };
    BIGNUM *e[4], *w[4];

    numbers_open();
    for (size_t i = 0; i < 4; i++) {
        e[i] = number_from_int(1254 / theta[i]);
        w[i] = p127_value(wrapped->x[i]);
    }
    *q = combine(p, q, w);
    *p = combine(p, p, e);
    numbers_close();
}

kummer_point reference_ladder(const kummer_base *base, const fc_scalar *k)
{
    kummer_point pair[2] = { gaudry_schost_surface.identity, base->point };

    for (size_t i = KUMMER_BITS; i-- > 0;) {
        size_t bit = k->word[i / 64] >> i % 64 & 1;

        reference_step(&pair[bit], &pair[!bit], &base->wrapped);
    }
    return pair[0];
}

int same_point(const kummer_point *p, const kummer_point *q)
{
    const BIGNUM *m = p127_prime();
    int same = 1;

    for (size_t i = 0; i < 4; i++) {
        const BIGNUM *a = mod_of(p127_value(p->x[i]), m), *b = mod_of(p127_value(q->x[i]), m);

        same &= BN_is_zero(a) == BN_is_zero(b);
        for (size_t j = 0; j < i; j++)
            same &= mod_equal(mod_mul(a, p127_value(q->x[j]), m),
                              mod_mul(b, p127_value(p->x[j]), m), m);
    }
    return same;
}

static poly zero_poly(size_t terms)
{
    poly r = { .terms = terms };
    BIGNUM *zero = number();

    for (size_t i = 0; i < TERMS; i++)
        r.c[i] = zero;
    return r;
}

static poly poly_of(const fp *coefficients, size_t terms)
{
    poly r = zero_poly(terms);

    for (size_t i = 0; i < terms; i++)
        r.c[i] = p127_value(coefficients[i]);
    return r;
}

/* a - b*c */
static poly minus_product(poly a, poly b, poly c)
{
    const BIGNUM *p = p127_prime();

    for (size_t i = 0; i < b.terms; i++)
        for (size_t j = 0; j < c.terms; j++)
            a.c[i + j] = mod_sub(a.c[i + j], mod_mul(b.c[i], c.c[j], p), p);
    if (a.terms < b.terms + c.terms - 1)
        a.terms = b.terms + c.terms - 1;
    return a;
}

static poly scaled(poly a, const BIGNUM *factor)
{
    for (size_t i = 0; i < a.terms; i++)
        a.c[i] = mod_mul(a.c[i], factor, p127_prime());
    return a;
}

static poly negated(poly a)
{
    return scaled(a, number_from_int(-1));
}

static poly product(poly a, poly b)
{
    return minus_product(zero_poly(1), negated(a), b);
}

/* Divides by a monic quadratic.  Returns the remainder. */
static poly divide(poly *quotient, poly a, poly u)
{
    const BIGNUM *p = p127_prime();

    *quotient = zero_poly(a.terms - 2);
    for (; a.terms > 2; a.terms--) {
        BIGNUM **low = &a.c[a.terms - 3];

        quotient->c[a.terms - 3] = low[2];
        low[1] = mod_sub(low[1], mod_mul(low[2], u.c[1], p), p);
        low[0] = mod_sub(low[0], mod_mul(low[2], u.c[0], p), p);
        low[2] = number();
    }
    return a;
}

static poly modulo(poly a, poly u)
{
    poly unused;

    return divide(&unused, a, u);
}

static poly u_of(const jacobian_affine *a)
{
    return poly_of((const fp[]){ a->u0, a->u1, fp_from_word(1) }, 3);
}

static poly v_of(const jacobian_affine *a)
{
    return poly_of((const fp[]){ a->v0, a->v1 }, 2);
}

static poly curve_polynomial(void)
{
    const fp one = fp_from_word(1),
             roots[4] = { one, rosenhain_lambda, rosenhain_mu, rosenhain_nu };
    poly f = poly_of((const fp[]){ fp_from_word(0), one }, 2);

    for (size_t i = 0; i < 4; i++)
        f = product(f, poly_of((const fp[]){ fp_neg(roots[i]), one }, 2));
    return f;
}

int reference_add(jacobian_affine *r, const jacobian_affine *p, const jacobian_affine *q)
{
    const BIGNUM *m = p127_prime();
    poly one = poly_of((const fp[]){ fp_from_word(1) }, 1), u = modulo(u_of(p), u_of(q));
    poly conjugate = u, slope, cubic, v;
    const BIGNUM *norm;

    /* The other root of q's u is -u1 - x, and a linear form times its conjugate is a constant. */
    conjugate.c[0] = mod_sub(u.c[0], mod_mul(u.c[1], p127_value(q->u1), m), m);
    conjugate.c[1] = mod_sub(number(), u.c[1], m);
    norm = modulo(product(u, conjugate), u_of(q)).c[0];
    if (BN_is_zero(norm))
        return 0;
    slope = modulo(product(minus_product(v_of(q), v_of(p), one), conjugate), u_of(q));
    cubic = minus_product(v_of(p), negated(scaled(slope, mod_inverse(norm, m))), u_of(p));
    if (BN_is_zero(cubic.c[3]))
        return 0;

    divide(&u, minus_product(curve_polynomial(), cubic, cubic), u_of(p));
    divide(&u, u, u_of(q));
    u = scaled(u, mod_inverse(u.c[2], m));
    v = negated(modulo(cubic, u));
    *r = (jacobian_affine){ p127_of(u.c[1]), p127_of(u.c[0]), p127_of(v.c[1]), p127_of(v.c[0]) };
    return 1;
}

int reference_affine(jacobian_affine *r, const jacobian_point *p)
{
    const BIGNUM *m = p127_prime(), *z = p127_value(p->z), *w = p127_value(p->w);
    const BIGNUM *zw = mod_mul(z, w, m), *over_zw, *over_z, *over_z2, *over_z3w;

    if (BN_is_zero(zw))
        return 0;
    over_zw = mod_inverse(zw, m);
    over_z = mod_mul(over_zw, w, m);
    over_z2 = mod_mul(over_z, over_z, m);
    over_z3w = mod_mul(over_zw, over_z2, m);
    r->u1 = p127_of(mod_mul(p127_value(p->top.u1), over_z2, m));
    r->u0 = p127_of(mod_mul(p127_value(p->top.u0), mod_mul(over_z2, over_z2, m), m));
    r->v1 = p127_of(mod_mul(p127_value(p->top.v1), over_z3w, m));
    r->v0 = p127_of(mod_mul(p127_value(p->top.v0), mod_mul(over_z3w, over_z2, m), m));
    return 1;
}

static int same_value(fp a, fp b)
{
    return mod_equal(p127_value(a), p127_value(b), p127_prime());
}

int same_element(const jacobian_affine *p, const jacobian_affine *q)
{
    return same_value(p->u1, q->u1) && same_value(p->u0, q->u0) && same_value(p->v1, q->v1)
           && same_value(p->v0, q->v0);
}

int is_on_jacobian(const jacobian_affine *p)
{
    poly rest = modulo(minus_product(curve_polynomial(), v_of(p), v_of(p)), u_of(p));

    return BN_is_zero(rest.c[0]) && BN_is_zero(rest.c[1]);
}
