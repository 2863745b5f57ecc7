#include "curves/fourq/point.h"

static const fe two_d = { FP(0x00000000000001c8, 0x0000000000000284),
                          FP(0x3c8e5f08ccafc1f9, 0x67042911e3f8191b) };

void fc_fourq_double(fourq_point *p)
{
    fe x = fe_mul(p->e, p->f), y = fe_mul(p->g, p->h), z = fe_mul(p->f, p->g);
    fe xx = fe_sqr(x), yy = fe_sqr(y), zz = fe_sqr(z);

    p->h = fe_add(yy, xx);
    p->g = fe_sub(yy, xx);
    p->e = fe_sub(fe_sqr(fe_add(x, y)), p->h);
    p->f = fe_sub(fe_add(zz, zz), p->g);
}

void fc_fourq_add(fourq_point *p, const fourq_addend *q)
{
    fe x = fe_mul(p->e, p->f), y = fe_mul(p->g, p->h);
    fe plus = fe_mul(fe_add(y, x), q->sum), minus = fe_mul(fe_sub(y, x), q->difference);
    fe zz = fe_mul(fe_mul(p->f, p->g), q->z2), tt = fe_mul(fe_mul(p->e, p->h), q->t2d);

    *p = (fourq_point){
        .h = fe_add(plus, minus),
        .e = fe_sub(plus, minus),
        .g = fe_add(zz, tt),
        .f = fe_sub(zz, tt),
    };
}

void fc_fourq_to_addend(fourq_addend *r, const fourq_point *p)
{
    fe x = fe_mul(p->e, p->f), y = fe_mul(p->g, p->h), z = fe_mul(p->f, p->g);

    r->sum = fe_add(y, x);
    r->difference = fe_sub(y, x);
    r->z2 = fe_add(z, z);
    r->t2d = fe_mul(fe_mul(p->e, p->h), two_d);
}

void fc_fourq_from_addend(fourq_point *r, const fourq_addend *q)
{
    r->h = fe_add(q->sum, q->difference);
    r->e = fe_sub(q->sum, q->difference);
    r->g = r->f = q->z2;
}

void fc_fourq_negate_if(fourq_addend *q, fc_mask negative)
{
    fe sum = q->sum;

    q->sum = fe_select(negative, q->difference, sum);
    q->difference = fe_select(negative, sum, q->difference);
    q->t2d = fe_select(negative, fe_neg(q->t2d), q->t2d);
}
