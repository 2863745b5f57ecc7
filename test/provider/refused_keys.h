/* The public keys that the vectors say must be refused, with the arithmetic's reason for each. */
#ifndef TEST_PROVIDER_REFUSED_KEYS_H
#define TEST_PROVIDER_REFUSED_KEYS_H

#include "evp.h"

void each_refused_key(const test_row *row,
                      void (*visit)(const test_row *row, fc_bytes pub, int reason, void *arg),
                      void *arg);

/* One that has the right length. */
blob a_refused_key(const test_row *row, int *reason);

#endif
