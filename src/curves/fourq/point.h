/* Points of FourQ and the group law, in constant time.  The kernels share these layouts. */
#ifndef FC_FOURQ_POINT_H
#define FC_FOURQ_POINT_H

#include "curves/fourq/params.h"

/*
 * The point (e/g, h/f).  Doubling and addition (Hisil, Wong, Carter and Dawson) both end with
 * these four values.  The next operation multiplies out those of the extended coordinates
 * (X : Y : Z : T) = (ef : gh : fg : eh) that it needs.
 */
typedef struct fourq_point {
    fe h, e, g, f;
} fourq_point;

/* A point that is ready to be added: Y + X, Y - X, 2Z and 2dT. */
typedef struct fourq_addend {
    fe sum, difference, z2, t2d;
} fourq_addend;

static inline fourq_point fourq_from_affine(fe x, fe y)
{
    return (fourq_point){ .h = y, .e = x, .g = fe_from_word(1), .f = fe_from_word(1) };
}

/* These change p in place. */
void fc_fourq_double(fourq_point *p);
void fc_fourq_add(fourq_point *p, const fourq_addend *q);

static inline void fourq_double_times(fourq_point *p, unsigned n)
{
    while (n-- > 0)
        fc_fourq_double(p);
}

void fc_fourq_to_addend(fourq_addend *r, const fourq_point *p);
void fc_fourq_from_addend(fourq_point *r, const fourq_addend *q);
void fc_fourq_negate_if(fourq_addend *q, fc_mask negative);

/* The two endomorphisms.  They act as scalars only on points of order N. */
void fc_fourq_phi(fourq_point *p);
void fc_fourq_psi(fourq_point *p);

#endif
