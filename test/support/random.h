/* Repeatable random values.  FC_TEST_SEED in the environment picks another sequence. */
#ifndef TEST_RANDOM_H
#define TEST_RANDOM_H

#include <stddef.h>
#include <stdint.h>

uint64_t random_word(void);
void random_fill(void *out, size_t len);

#endif
