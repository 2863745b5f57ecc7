/* What stands in for addition when a signature is verified. */
#ifndef FC_KUMMER_RELATION_H
#define FC_KUMMER_RELATION_H

#include "curves/kummer/params.h"

/* Returns whether r is p + q or p - q. */
fc_mask fc_kummer_is_sum_or_difference(const kummer_point *r, const kummer_point *p,
                                       const kummer_point *q);

#endif
