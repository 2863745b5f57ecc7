#include "support/random.h"

#include <stdlib.h>

/* SplitMix64. */
uint64_t random_word(void)
{
    static _Thread_local uint64_t state;
    static _Thread_local int seeded;
    uint64_t z;

    if (!seeded) {
        const char *seed = getenv("FC_TEST_SEED");

        state = seed != NULL ? strtoull(seed, NULL, 0) : 1;
        seeded = 1;
    }
    z = state += UINT64_C(0x9e3779b97f4a7c15);
    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return z ^ z >> 31;
}

void random_fill(void *out, size_t len)
{
    uint8_t *bytes = out;

    for (size_t i = 0; i < len; i++)
        bytes[i] = (uint8_t)random_word();
}
