/* The constant tables.  gen_tables.c writes their values to tables.inc. */
#ifndef FC_GLS254_TABLES_H
#define FC_GLS254_TABLES_H

#include "curves/gls254/kernels.h"

typedef struct gls254_tables {
    /* Entry j of row i is (2j + 1) * 32^i * G: odd in the first row, even in the others. */
    _Alignas(64) gls254_table rows[GLS254_ROWS];
    gf127_powers powers;
    gf127_matrix half_trace;
} gls254_tables;

extern const gls254_tables fc_gls254_tables;

#endif
