#include "reference.h"

big_fe big_fe_of(fe a)
{
    return (big_fe){ p127_value(a.re), p127_value(a.im) };
}

static big_fe add(big_fe a, big_fe b)
{
    const BIGNUM *p = p127_prime();

    return (big_fe){ mod_add(a.re, b.re, p), mod_add(a.im, b.im, p) };
}

static big_fe sub(big_fe a, big_fe b)
{
    const BIGNUM *p = p127_prime();

    return (big_fe){ mod_sub(a.re, b.re, p), mod_sub(a.im, b.im, p) };
}

big_fe big_fe_mul(big_fe a, big_fe b)
{
    const BIGNUM *p = p127_prime();

    return (big_fe){ mod_sub(mod_mul(a.re, b.re, p), mod_mul(a.im, b.im, p), p),
                     mod_add(mod_mul(a.re, b.im, p), mod_mul(a.im, b.re, p), p) };
}

static big_fe mul3(big_fe a, big_fe b, big_fe c)
{
    return big_fe_mul(big_fe_mul(a, b), c);
}

static int is_zero(big_fe a)
{
    return BN_is_zero(mod_of(a.re, p127_prime())) && BN_is_zero(mod_of(a.im, p127_prime()));
}

int big_fe_equal(big_fe a, big_fe b)
{
    return is_zero(sub(a, b));
}

big_point big_point_of(const fourq_point *p)
{
    big_fe h = big_fe_of(p->h), e = big_fe_of(p->e), g = big_fe_of(p->g), f = big_fe_of(p->f);

    return (big_point){ big_fe_mul(e, f), big_fe_mul(g, h), big_fe_mul(f, g) };
}

static fe to_fe(big_fe a)
{
    return (fe){ p127_of(a.re), p127_of(a.im) };
}

fourq_point big_point_export(big_point p)
{
    return (fourq_point){ .h = to_fe(p.y), .e = to_fe(p.x), .g = to_fe(p.z), .f = to_fe(p.z) };
}

big_point big_point_of_addend(const fourq_addend *q)
{
    big_fe sum = big_fe_of(q->sum), difference = big_fe_of(q->difference);
    big_point p = { sub(sum, difference), add(sum, difference), big_fe_of(q->z2) };

    CHECK(big_fe_equal(big_fe_mul(big_fe_of(q->t2d), p.z), mul3(big_fe_of(fourq_d), p.x, p.y)));
    return p;
}

int big_point_is_on_curve(big_point p)
{
    big_fe xx = big_fe_mul(p.x, p.x), yy = big_fe_mul(p.y, p.y), zz = big_fe_mul(p.z, p.z);

    return big_fe_equal(big_fe_mul(sub(sub(yy, xx), zz), zz), mul3(big_fe_of(fourq_d), xx, yy));
}

int big_point_equal(big_point p, big_point q)
{
    return !is_zero(p.z) && !is_zero(q.z)
           && big_fe_equal(big_fe_mul(p.x, q.z), big_fe_mul(q.x, p.z))
           && big_fe_equal(big_fe_mul(p.y, q.z), big_fe_mul(q.y, p.z));
}

big_point big_point_neutral(void)
{
    big_fe one = big_fe_of(fe_from_word(1));

    return (big_point){ big_fe_of(fe_from_word(0)), one, one };
}

big_point big_point_negate(big_point p)
{
    return (big_point){ sub(big_fe_of(fe_from_word(0)), p.x), p.y, p.z };
}

static void copy(big_fe to, big_fe from)
{
    REQUIRE(BN_copy(to.re, from.re) && BN_copy(to.im, from.im));
}

/* ((x1 y2 + x2 y1) / (1 + t), (y1 y2 + x1 x2) / (1 - t)), where t = d x1 x2 y1 y2. */
big_point big_point_add(big_point p, big_point q)
{
    big_point r = { { number(), number() }, { number(), number() }, { number(), number() } };
    big_fe xx, yy, z, one, t;

    numbers_open();
    xx = big_fe_mul(p.x, q.x);
    yy = big_fe_mul(p.y, q.y);
    z = big_fe_mul(p.z, q.z);
    one = big_fe_mul(z, z);
    t = mul3(big_fe_of(fourq_d), xx, yy);
    copy(r.x, mul3(z, add(big_fe_mul(p.x, q.y), big_fe_mul(q.x, p.y)), sub(one, t)));
    copy(r.y, mul3(z, add(yy, xx), add(one, t)));
    copy(r.z, big_fe_mul(add(one, t), sub(one, t)));
    numbers_close();
    return r;
}

big_point big_point_mul(const BIGNUM *k, big_point p)
{
    big_point r = big_point_neutral();

    for (int i = BN_num_bits(k); i-- > 0;) {
        r = big_point_add(r, r);
        if (BN_is_bit_set(k, i))
            r = big_point_add(r, p);
    }
    return r;
}
