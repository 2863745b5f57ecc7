#include "curve.h"

#include "curves/kummer64/params.h"

#define KEY_TYPE_NAME "Kummer64"
#define KEY_TYPE_DESCRIPTOR fc_curve_kummer64
#define LADDER_ADX fc_kummer64_ladder_adx
#include "genus2/kummer_key_type.inc"
