#include "curves/gls254/kernels.h"

#if defined(FC_ASM_X86_64)
gls254_multiply_fn fc_gls254_multiply_vpclmul;
gls254_divide_fn fc_gls254_divide_vpclmul;
gls254_transform_fn fc_gls254_transform_vpclmul;
gls254_add_fn fc_gls254_add_vpclmul;
gls254_make_table_fn fc_gls254_make_table_vpclmul;
gls254_window_loop_fn fc_gls254_window_loop_vpclmul;
gls254_row_loop_fn fc_gls254_row_loop_vpclmul;

static const gls254_kernel vpclmul = {
    "vpclmul",
    FC_CPU_VPCLMUL | FC_CPU_AVX2 | FC_CPU_PCLMUL,
    fc_gls254_multiply_vpclmul,
    fc_gls254_divide_vpclmul,
    fc_gls254_transform_vpclmul,
    fc_gls254_add_vpclmul,
    fc_gls254_make_table_vpclmul,
    fc_gls254_window_loop_vpclmul,
    fc_gls254_row_loop_vpclmul,
};

gls254_multiply_fn fc_gls254_multiply_pclmul_avx2;
gls254_divide_fn fc_gls254_divide_pclmul_avx2;
gls254_transform_fn fc_gls254_transform_pclmul_avx2;
gls254_add_fn fc_gls254_add_pclmul_avx2;
gls254_make_table_fn fc_gls254_make_table_pclmul_avx2;
gls254_window_loop_fn fc_gls254_window_loop_pclmul_avx2;
gls254_row_loop_fn fc_gls254_row_loop_pclmul_avx2;

static const gls254_kernel pclmul_avx2 = {
    "pclmul-avx2",
    FC_CPU_PCLMUL | FC_CPU_AVX2,
    fc_gls254_multiply_pclmul_avx2,
    fc_gls254_divide_pclmul_avx2,
    fc_gls254_transform_pclmul_avx2,
    fc_gls254_add_pclmul_avx2,
    fc_gls254_make_table_pclmul_avx2,
    fc_gls254_window_loop_pclmul_avx2,
    fc_gls254_row_loop_pclmul_avx2,
};

gls254_multiply_fn fc_gls254_multiply_pclmul;
gls254_divide_fn fc_gls254_divide_pclmul;
gls254_transform_fn fc_gls254_transform_pclmul;
gls254_add_fn fc_gls254_add_pclmul;
gls254_make_table_fn fc_gls254_make_table_pclmul;
gls254_window_loop_fn fc_gls254_window_loop_pclmul;
gls254_row_loop_fn fc_gls254_row_loop_pclmul;

static const gls254_kernel pclmul = {
    "pclmul",
    FC_CPU_PCLMUL,
    fc_gls254_multiply_pclmul,
    fc_gls254_divide_pclmul,
    fc_gls254_transform_pclmul,
    fc_gls254_add_pclmul,
    fc_gls254_make_table_pclmul,
    fc_gls254_window_loop_pclmul,
    fc_gls254_row_loop_pclmul,
};
#elif defined(FC_ASM_ARMV8)
gls254_multiply_fn fc_gls254_multiply_pmull;
gls254_divide_fn fc_gls254_divide_pmull;
gls254_transform_fn fc_gls254_transform_pmull;
gls254_add_fn fc_gls254_add_pmull;
gls254_make_table_fn fc_gls254_make_table_pmull;
gls254_window_loop_fn fc_gls254_window_loop_pmull;
gls254_row_loop_fn fc_gls254_row_loop_pmull;

static const gls254_kernel pmull = {
    "pmull",
    FC_CPU_NEON | FC_CPU_PMULL,
    fc_gls254_multiply_pmull,
    fc_gls254_divide_pmull,
    fc_gls254_transform_pmull,
    fc_gls254_add_pmull,
    fc_gls254_make_table_pmull,
    fc_gls254_window_loop_pmull,
    fc_gls254_row_loop_pmull,
};
#endif

/* Fastest first. */
static const gls254_kernel *const kernels[] = {
#if defined(FC_ASM_X86_64)
    &vpclmul,
    &pclmul_avx2,
    &pclmul,
#elif defined(FC_ASM_ARMV8)
    &pmull,
#endif
    &fc_gls254_portable,
};

const gls254_kernel *fc_gls254_kernel(fc_cpu cpu)
{
    size_t i = 0;

    while (i + 1 < FC_COUNT(kernels) && !fc_cpu_has(cpu, kernels[i]->needs))
        i++;
    return kernels[i];
}
