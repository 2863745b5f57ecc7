/* What the endomorphisms gain on each GLV curve.  This times the arithmetic, not the provider. */
#include "endomorphisms.h"

#include "modes.h"
#include "modules.h"

void plan_endomorphisms(sheet *s, const selection *chosen)
{
    fc_cpu cpu = module_features();

    (void)chosen;
    module_load(FROM_OPENSSL);
    module_load(FROM_RESEARCH_MODULE); /* so that the heading names these kernels */
    add_glv4_gls128(s, cpu);
    add_glv4_bk127(s, cpu);
    add_glv8_bk61(s, cpu);
    add_glv8_bk63(s, cpu);
    add_glv8_bk64(s, cpu);
}
