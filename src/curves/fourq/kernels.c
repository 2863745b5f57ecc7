#include "curves/fourq/kernels.h"

/* Fastest first. */
static const fourq_kernel kernels[] = {
#if defined(FC_ASM_X86_64)
    { "avx2", FC_CPU_AVX2, fc_p127_power_bmi2, fc_fourq_prepare_avx2, fc_fourq_mul_avx2,
      fc_fourq_mul_base_avx2, fc_fourq_mul_both_vartime_avx2 },
#elif defined(FC_ASM_ARMV8)
    { "neon", FC_CPU_NEON, fc_p127_power_armv8, fc_fourq_prepare_neon, fc_fourq_mul_neon,
      fc_fourq_mul_base_neon, fc_fourq_mul_both_vartime_neon },
#endif
    { "portable", 0, fc_p127_power_portable, fc_fourq_prepare_portable, fc_fourq_mul_portable,
      fc_fourq_mul_base_portable, fc_fourq_mul_both_vartime_portable },
};

const fourq_kernel *fc_fourq_kernel(fc_cpu cpu)
{
    const fourq_kernel *kernel = kernels;

    while (!fc_cpu_has(cpu, kernel->needs))
        kernel++;
    return kernel;
}
