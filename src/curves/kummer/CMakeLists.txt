fc_add_curve(curve.c encoding.c fixed_base.c kernels.c relation.c)
