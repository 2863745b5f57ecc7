/* The published numbers of the curve whose curve.c was included before. */
#include "published.h"
#include "support/check.h"
#include "support/env.h"
#include "support/numbers.h"
#include "support/random.h"

#define FE_PARTS (FE_LEN / FP_LEN)

static const struct published *facts;
static BIGNUM *big_p, *big_r;

static fc_scalar random_scalar(void)
{
    uint8_t bytes[2 * FC_SCALAR_LEN];

    random_fill(bytes, sizeof(bytes));
    return fc_scalar_reduce_wide(&order, bytes);
}

/* Also sets the three variables above. */
static void check_published_numbers(void)
{
    BIGNUM *square;

    for (size_t i = 0; i < FC_COUNT(published); i++)
        if (strcmp(published[i].name, KEY_TYPE_NAME) == 0)
            facts = &published[i];
    REQUIRE(facts != NULL);
    big_p = number_from_text(facts->p);
    big_r = number_from_text(facts->r);
    square = number();

    CHECK(BN_cmp(number_from_words(fp_prime.word, FP_WORDS), big_p) == 0);
    CHECK(BN_cmp(number_from_words(order.n.word, 4), big_r) == 0);
    CHECK(BN_num_bits(big_r) == ORDER_BITS
          && BN_num_bits(number_from_int((int64_t)COFACTOR)) == COFACTOR_BITS);
    CHECK(order.n.word[0] * order.minus_inverse == UINT64_MAX);
    REQUIRE(BN_set_bit(square, 512));
    CHECK(BN_cmp(number_from_words(order.r_squared.word, 4), mod_of(square, big_r)) == 0);
}
