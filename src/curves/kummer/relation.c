/*
 * With S = P + Q and D = P - Q, each of Si Di and Si Dj + Sj Di is a biquadratic form Bij(P, Q).
 * So S and D are the roots R of Bjj Ri^2 - 2 Bij Ri Rj + Bii Rj^2, for all six pairs i < j.  The
 * forms are shortest after a Hadamard transform.
 */
#include "curves/kummer/relation.h"

#define CROSS_FACTOR INT64_C(30322527415488) /* brings Bij to the scale of Bii */

typedef struct forms {
    kummer_point p, q, r; /* the transforms */
    kummer_point diagonal, r_squared;
} forms;

/* r = Hadamard(p^2 / dual). */
static void half_of_diagonal(kummer_point *r, const kummer_point *p)
{
    kummer_mul(r, p, p);
    kummer_scale(r, r, gaudry_schost_surface.over_dual);
    kummer_hadamard(r, r);
}

/* k and l are the other two indices. */
static fc_mask pair_holds(const forms *f, size_t i, size_t j, size_t k, size_t l)
{
    const fe *p = f->p.x, *q = f->q.x, *r = f->r.x;
    const kummer_constant n = kummer_dual[k] * kummer_dual[l];
    const kummer_constant c = kummer_dual[i] * kummer_dual[j] - n;
    fe p_kl = fe_mul(p[k], p[l]), q_kl = fe_mul(q[k], q[l]);
    const fe cross[2] = {
        fe_mul(fe_sub(fe_mul(p[i], p[j]), p_kl), fe_sub(fe_mul(q[i], q[j]), q_kl)),
        fe_mul(p_kl, q_kl),
    };
    const fe sides[2] = {
        fe_add(fe_mul(f->diagonal.x[j], f->r_squared.x[i]),
               fe_mul(f->diagonal.x[i], f->r_squared.x[j])),
        fe_mul(kummer_combine(cross, (const kummer_constant[]){ n, c }, 2), fe_mul(r[i], r[j])),
    };

    return fe_is_zero(kummer_combine(sides, (const kummer_constant[]){ n * c, -CROSS_FACTOR }, 2));
}

fc_mask fc_kummer_is_sum_or_difference(const kummer_point *r, const kummer_point *p,
                                       const kummer_point *q)
{
    forms f;
    kummer_point from_q;

    kummer_hadamard(&f.p, p);
    kummer_hadamard(&f.q, q);
    kummer_hadamard(&f.r, r);
    kummer_mul(&f.r_squared, &f.r, &f.r);

    half_of_diagonal(&f.diagonal, &f.p);
    half_of_diagonal(&from_q, &f.q);
    kummer_mul(&f.diagonal, &f.diagonal, &from_q);
    kummer_scale(&f.diagonal, &f.diagonal, gaudry_schost_surface.over_identity);
    kummer_hadamard(&f.diagonal, &f.diagonal);
    kummer_scale(&f.diagonal, &f.diagonal, kummer_dual);

    return pair_holds(&f, 0, 1, 2, 3) & pair_holds(&f, 0, 2, 1, 3) & pair_holds(&f, 0, 3, 1, 2)
           & pair_holds(&f, 1, 2, 0, 3) & pair_holds(&f, 1, 3, 0, 2) & pair_holds(&f, 2, 3, 0, 1);
}
