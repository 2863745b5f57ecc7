fc_add_curve(curve.c)
