#include "curves/gls254/tables.h"

const gls254_tables fc_gls254_tables = {
#include "curves/gls254/tables.inc"
};
