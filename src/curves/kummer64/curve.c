#include "curve.h"

#include "curves/kummer64/params.h"

#define KEY_TYPE_NAME "Kummer64"
#define KEY_TYPE_DESCRIPTOR fc_curve_kummer64
#include "genus2/kummer_key_type.inc"
