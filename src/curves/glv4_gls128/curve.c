#include "curve.h"

#include "curves/glv4_gls128/params.h"
#include "curves/glv4_gls128/tables.inc"

#define KEY_TYPE_NAME "GLV4-GLS128"
#define KEY_TYPE_DESCRIPTOR fc_curve_glv4_gls128
#include "glv/key_type.inc"
