#include "curve.h"

#include "curves/kummer63/params.h"

#define KEY_TYPE_NAME "Kummer63"
#define KEY_TYPE_DESCRIPTOR fc_curve_kummer63
#define LADDER_ADX fc_kummer63_ladder_adx
#include "genus2/kummer_key_type.inc"
