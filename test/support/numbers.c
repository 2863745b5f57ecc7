#include "support/numbers.h"

#include "base/bytes.h"
#include "support/check.h"

#define MOST_WORDS 8

static BN_CTX *pool;
static unsigned depth;

void numbers_open(void)
{
    if (depth++ == 0)
        pool = BN_CTX_new();
    REQUIRE(pool != NULL);
    BN_CTX_start(pool);
}

void numbers_close(void)
{
    BN_CTX_end(pool);
    if (--depth == 0)
        BN_CTX_free(pool);
}

BN_CTX *numbers_pool(void)
{
    return pool;
}

BIGNUM *number(void)
{
    BIGNUM *n = BN_CTX_get(pool);

    REQUIRE(n != NULL);
    return n;
}

BIGNUM *number_from_int(int64_t value)
{
    const uint64_t magnitude = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    BIGNUM *n = number_from_words(&magnitude, 1);

    BN_set_negative(n, value < 0);
    return n;
}

BIGNUM *number_from_text(const char *text)
{
    BIGNUM *n = number();

    REQUIRE(BN_asc2bn(&n, text));
    return n;
}

BIGNUM *number_from_words(const uint64_t *words, size_t count)
{
    uint8_t bytes[8 * MOST_WORDS];
    BIGNUM *n = number();

    REQUIRE(count <= MOST_WORDS);
    for (size_t i = 0; i < count; i++)
        fc_store64(bytes + 8 * i, words[i]);
    REQUIRE(BN_lebin2bn(bytes, (int)(8 * count), n));
    return n;
}

void number_to_words(uint64_t *words, size_t count, const BIGNUM *n)
{
    uint8_t bytes[8 * MOST_WORDS];

    REQUIRE(count <= MOST_WORDS && BN_bn2lebinpad(n, bytes, (int)(8 * count)) > 0);
    for (size_t i = 0; i < count; i++)
        words[i] = fc_load64(bytes + 8 * i);
}

BIGNUM *mod_of(const BIGNUM *a, const BIGNUM *m)
{
    BIGNUM *r = number();

    REQUIRE(BN_nnmod(r, a, m, pool));
    return r;
}

static BIGNUM *apply(int (*operation)(BIGNUM *, const BIGNUM *, const BIGNUM *, const BIGNUM *,
                                      BN_CTX *),
                     const BIGNUM *a, const BIGNUM *b, const BIGNUM *m)
{
    BIGNUM *r = number();

    REQUIRE(operation(r, a, b, m, pool));
    return r;
}

BIGNUM *mod_add(const BIGNUM *a, const BIGNUM *b, const BIGNUM *m)
{
    return apply(BN_mod_add, a, b, m);
}

BIGNUM *mod_sub(const BIGNUM *a, const BIGNUM *b, const BIGNUM *m)
{
    return apply(BN_mod_sub, a, b, m);
}

BIGNUM *mod_mul(const BIGNUM *a, const BIGNUM *b, const BIGNUM *m)
{
    return apply(BN_mod_mul, a, b, m);
}

BIGNUM *mod_exp(const BIGNUM *a, const BIGNUM *exponent, const BIGNUM *m)
{
    return apply(BN_mod_exp, a, exponent, m);
}

BIGNUM *mod_inverse(const BIGNUM *a, const BIGNUM *m)
{
    BIGNUM *r = number();

    REQUIRE(BN_mod_inverse(r, a, m, pool));
    return r;
}

int mod_equal(const BIGNUM *a, const BIGNUM *b, const BIGNUM *m)
{
    return BN_is_zero(mod_sub(a, b, m));
}
