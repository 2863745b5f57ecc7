fc_add_curve(curve.c encoding.c group.c kernels.c portable.c recode.c tables.c ../../field/gf254.c)
