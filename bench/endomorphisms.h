/* endomorphism_jobs.c is compiled once for each GLV curve, and defines one of these. */
#ifndef BENCH_ENDOMORPHISMS_H
#define BENCH_ENDOMORPHISMS_H

#include "base/cpu.h"
#include "sheet.h"

typedef void add_row_fn(sheet *s, fc_cpu cpu);

add_row_fn add_glv4_gls128, add_glv4_bk127, add_glv8_bk61, add_glv8_bk63, add_glv8_bk64;

#endif
