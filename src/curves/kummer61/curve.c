#include "curve.h"

#include "curves/kummer61/params.h"

#define KEY_TYPE_NAME "Kummer61"
#define KEY_TYPE_DESCRIPTOR fc_curve_kummer61
#define LADDER_ADX fc_kummer61_ladder_adx
#include "genus2/kummer_key_type.inc"
