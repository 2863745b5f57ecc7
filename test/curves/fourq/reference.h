/* FourQ's textbook arithmetic on BIGNUM.  Results come from the pool of support/numbers.h. */
#ifndef TEST_FOURQ_REFERENCE_H
#define TEST_FOURQ_REFERENCE_H

#include "curves/fourq/point.h"
#include "support/p127_values.h"

typedef struct big_fe {
    BIGNUM *re, *im;
} big_fe;

/* (x/z, y/z) */
typedef struct big_point {
    big_fe x, y, z;
} big_point;

big_fe big_fe_of(fe a);
big_fe big_fe_mul(big_fe a, big_fe b);
int big_fe_equal(big_fe a, big_fe b);

big_point big_point_of(const fourq_point *p);
fourq_point big_point_export(big_point p);
/* Also checks the addend's last value. */
big_point big_point_of_addend(const fourq_addend *q);

int big_point_is_on_curve(big_point p);
int big_point_equal(big_point p, big_point q);
big_point big_point_neutral(void);
big_point big_point_negate(big_point p);
big_point big_point_add(big_point p, big_point q);
big_point big_point_mul(const BIGNUM *k, big_point p);

#endif
