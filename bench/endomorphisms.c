/* What the endomorphisms gain on each GLV curve.  This times the arithmetic, not the provider. */
#include "endomorphisms.h"

#include <stdlib.h>

#include "modes.h"
#include "modules.h"

void plan_endomorphisms(sheet *s, const selection *chosen)
{
    const char *disabled = getenv("FASTCURVES_DISABLE");
    fc_cpu cpu = fc_cpu_detect() & ~fc_cpu_parse(disabled != NULL ? disabled : "");

    (void)chosen;
    module_load(FROM_OPENSSL);
    module_load(FROM_RESEARCH_MODULE); /* so that the heading names these kernels */
    add_glv4_gls128(s, cpu);
    add_glv4_bk127(s, cpu);
    add_glv8_bk61(s, cpu);
    add_glv8_bk63(s, cpu);
    add_glv8_bk64(s, cpu);
}
