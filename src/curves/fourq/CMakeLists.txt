fc_add_curve(curve.c encoding.c endomorphisms.c kernels.c point.c portable.c recode.c tables.c)
