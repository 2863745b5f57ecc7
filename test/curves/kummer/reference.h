/* The surface and the Jacobian on BIGNUM.  Call these between numbers_open() and numbers_close().
 */
#ifndef TEST_KUMMER_REFERENCE_H
#define TEST_KUMMER_REFERENCE_H

#include "curves/kummer/kernels.h"
#include "support/p127_values.h"

/* (p, q) = ([2]p, p + q), as polynomials: the operands need not be on the surface. */
void reference_step(kummer_point *p, kummer_point *q, const kummer_point *wrapped);
kummer_point reference_ladder(const kummer_base *base, const fc_scalar *k);

/* Whether two quadruples differ by a non-zero factor. */
int same_point(const kummer_point *p, const kummer_point *q);

/*
 * Cantor's algorithm for the general case; returns 0 in any other.  The result depends on f4
 * alone, so the operands can be any values: some curve with that f4 has them both.
 */
int reference_add(jacobian_affine *r, const jacobian_affine *p, const jacobian_affine *q);

/* Returns 0 if z or w is zero. */
int reference_affine(jacobian_affine *r, const jacobian_point *p);

int same_element(const jacobian_affine *p, const jacobian_affine *q);

/* Whether u divides f - v^2, with f made from its roots. */
int is_on_jacobian(const jacobian_affine *p);

#endif
