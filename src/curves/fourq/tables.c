#include "curves/fourq/tables.h"

#include "curves/fourq/tables.inc"
