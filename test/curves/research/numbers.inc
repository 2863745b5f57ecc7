/*
 * BIGNUM as the reference for the curve whose curve.c was included before.  Numbers come from one
 * pool and last until numbers_free(), or the BN_CTX_end() of an enclosing BN_CTX_start(pool).
 */
#include <openssl/bn.h>

#include "published.h"
#include "support/check.h"
#include "support/env.h"
#include "support/random.h"

#define FE_PARTS (FE_LEN / FP_LEN)

static BN_CTX *pool;
static const struct published *facts;
static BIGNUM *big_p, *big_r;

static BIGNUM *number(void)
{
    BIGNUM *n = BN_CTX_get(pool);

    REQUIRE(n != NULL);
    return n;
}

static BIGNUM *decimal(const char *text)
{
    BIGNUM *n = number();

    REQUIRE(BN_dec2bn(&n, text));
    return n;
}

static BIGNUM *from_words(const uint64_t *words, size_t count)
{
    uint8_t bytes[64];
    BIGNUM *n = number();

    for (size_t i = 0; i < count; i++)
        fc_store64(bytes + 8 * i, words[i]);
    REQUIRE(BN_lebin2bn(bytes, (int)(8 * count), n));
    return n;
}

static BIGNUM *from_word(uint64_t word)
{
    return from_words(&word, 1);
}

static void to_words(uint64_t *words, size_t count, const BIGNUM *n)
{
    uint8_t bytes[64];

    REQUIRE(BN_bn2lebinpad(n, bytes, (int)(8 * count)) > 0);
    for (size_t i = 0; i < count; i++)
        words[i] = fc_load64(bytes + 8 * i);
}

static fc_scalar random_scalar(void)
{
    uint8_t bytes[2 * FC_SCALAR_LEN];

    random_fill(bytes, sizeof(bytes));
    return fc_scalar_reduce_wide(&order, bytes);
}

/* Also checks the constants of the group order. */
static void numbers_init(void)
{
    BIGNUM *square;

    REQUIRE((pool = BN_CTX_new()) != NULL);
    BN_CTX_start(pool);
    for (size_t i = 0; i < FC_COUNT(published); i++)
        if (strcmp(published[i].name, KEY_TYPE_NAME) == 0)
            facts = &published[i];
    REQUIRE(facts != NULL);
    big_p = decimal(facts->p);
    big_r = decimal(facts->r);
    square = number();

    CHECK(BN_cmp(from_words(fp_prime.word, FP_WORDS), big_p) == 0);
    CHECK(BN_cmp(from_words(order.n.word, 4), big_r) == 0);
    CHECK(BN_num_bits(big_r) == ORDER_BITS && BN_num_bits(from_word(COFACTOR)) == COFACTOR_BITS);
    CHECK(order.n.word[0] * order.minus_inverse == UINT64_MAX);
    REQUIRE(BN_set_bit(square, 512) && BN_nnmod(square, square, big_r, pool));
    CHECK(BN_cmp(from_words(order.r_squared.word, 4), square) == 0);
}

static void numbers_free(void)
{
    BN_CTX_end(pool);
    BN_CTX_free(pool);
}
