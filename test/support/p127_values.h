/* Elements modulo 2^127 - 1 for tests.  Call these between numbers_open() and numbers_close(). */
#ifndef TEST_P127_VALUES_H
#define TEST_P127_VALUES_H

#include "field/p127.h"
#include "support/check.h"
#include "support/numbers.h"
#include "support/random.h"

static inline BIGNUM *p127_prime(void)
{
    return number_from_words((const uint64_t[]){ UINT64_MAX, P127_HIGH }, 2);
}

/* Also checks the bound that every element keeps. */
static inline BIGNUM *p127_value(fp a)
{
    CHECK(a.high <= P127_HIGH);
    return number_from_words((const uint64_t[]){ a.low, a.high }, 2);
}

static inline fp p127_of(const BIGNUM *n)
{
    uint64_t words[2];

    number_to_words(words, 2, mod_of(n, p127_prime()));
    return (fp){ words[0], words[1] };
}

static inline fp p127_random(void)
{
    uint64_t low = random_word();

    return (fp){ low, random_word() >> 1 };
}

/* Every pairing of an extreme low word with an extreme high one: 0, 1, p - 1 and p among them. */
#define P127_EXTREMES 49
static inline fp p127_extreme(size_t index)
{
    static const uint64_t low[7] = {
        0, 1, UINT32_MAX, P127_HIGH, P127_HIGH + 1, UINT64_MAX - 1, UINT64_MAX,
    };
    static const uint64_t high[7] = {
        0, 1, UINT32_MAX, P127_HIGH / 2, P127_HIGH / 2 + 1, P127_HIGH - 1, P127_HIGH,
    };

    return (fp){ low[index % 7], high[index / 7 % 7] };
}

#endif
