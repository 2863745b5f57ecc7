#include "curves/gls254/kernels.h"

static const gls254_kernel *const kernels[] = {
    &fc_gls254_portable,
};

const gls254_kernel *fc_gls254_kernel(fc_cpu cpu)
{
    const gls254_kernel *const *kernel = kernels;

    while (!fc_cpu_has(cpu, (*kernel)->needs))
        kernel++;
    return *kernel;
}
