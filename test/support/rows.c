#include "support/rows.h"

#define FC_CURVE(id, folder, name, ...) { name, MODULE, &fc_curve_##id },
#define FC_HYBRID(...)

const test_row test_rows[] = {
#define MODULE "fastcurves"
#include "curves.def"
#undef MODULE
#define MODULE "fastcurves_research"
#include "research.def"
    { NULL, NULL, NULL },
};
