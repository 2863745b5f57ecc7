/* Random bytes from libcrypto. */
#ifndef FC_RANDOM_H
#define FC_RANDOM_H

#include "module.h"

/* Returns 1, or raises a reason.  Threads may call it at once. */
int fc_random(fc_module *module, uint8_t *out, size_t len);

void fc_random_free(fc_module *module);

#endif
