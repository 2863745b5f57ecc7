/*
 * Masks, byte order and 128-bit arithmetic, against schoolbook arithmetic on bytes.
 * This is built twice: with the compiler's __int128, if it has one, and with FC_NO_INT128.
 */
#include "base/bytes.h"
#include "base/mask.h"
#include "base/wide.h"
#include "support/check.h"
#include "support/random.h"

#define RANDOM_ROUNDS 2000

static const uint64_t extremes[] = {
    0,
    1,
    2,
    0xffffffff,
    0x100000000,
    0x1ffffffff,
    INT64_MAX,
    0x8000000000000000,
    0xffffffff00000000,
    UINT64_MAX - 1,
    UINT64_MAX,
};

/* A sum modulo 2^128, as one column for each byte, with the carries put off until the end. */
typedef struct columns {
    int32_t at[16];
} columns;

static int32_t byte_of(uint64_t word, unsigned i)
{
    return (int32_t)(word >> 8 * i & 0xff);
}

static columns plus(columns sum, int32_t times, uint64_t low, uint64_t high)
{
    for (unsigned i = 0; i < 8; i++) {
        sum.at[i] += times * byte_of(low, i);
        sum.at[i + 8] += times * byte_of(high, i);
    }
    return sum;
}

static columns product(uint64_t a, uint64_t b)
{
    columns sum = { { 0 } };

    for (unsigned i = 0; i < 8; i++)
        for (unsigned j = 0; j < 8; j++)
            sum.at[i + j] += byte_of(a, i) * byte_of(b, j);
    return sum;
}

static int equals(columns sum, uint64_t low, uint64_t high)
{
    int32_t carry = 0;

    sum = plus(sum, -1, low, high);
    for (unsigned i = 0; i < 16; i++) {
        if ((sum.at[i] + carry) % 256 != 0)
            return 0;
        carry = (sum.at[i] + carry) / 256;
    }
    return 1;
}

static int equals_wide(columns sum, fc_wide got)
{
    return equals(sum, fc_low(got), fc_high(got));
}

static void check_wide(uint64_t a, uint64_t b, uint64_t c, uint64_t d)
{
    columns just_a = product(a, 1), ab = plus(just_a, 1, 0, b);
    uint64_t carry = d, low = fc_mul_add(a, b, c, &carry);

    CHECK(equals(plus(plus(product(a, b), 1, c, 0), 1, d, 0), low, carry));
    CHECK(equals_wide(product(a, b), fc_wide_mul(a, b)));
    CHECK(equals_wide(plus(ab, 1, c, d), fc_wide_add(fc_wide_of(a, b), fc_wide_of(c, d))));
    CHECK(equals_wide(plus(ab, -1, c, d), fc_wide_sub(fc_wide_of(a, b), fc_wide_of(c, d))));
    CHECK(equals_wide(plus(ab, 1, c, 0), fc_wide_add_word(fc_wide_of(a, b), c)));

    carry = c & 1;
    low = fc_add_carry(a, b, &carry);
    CHECK(equals(plus(plus(just_a, 1, b, 0), 1, c & 1, 0), low, carry));
    carry = c & 1;
    low = fc_sub_borrow(a, b, &carry);
    CHECK(equals(plus(plus(just_a, -1, b, 0), -1, c & 1, 0), low, 0 - carry));
}

static fc_mask mask_of(int condition)
{
    return condition ? UINT64_MAX : 0;
}

static void check_masks(uint64_t a, uint64_t b)
{
    CHECK(fc_mask_from_bit(a) == mask_of(a % 2 == 1));
    CHECK(fc_mask_is_zero(a) == mask_of(a == 0));
    CHECK(fc_mask_equal(a, b) == mask_of(a == b));
    CHECK(fc_select(mask_of(1), a, b) == a && fc_select(mask_of(0), a, b) == b);
    CHECK(fc_reveal(fc_mask_equal(a, b)) == (a == b));
}

static void check_bytes_at_any_alignment(void)
{
    static const uint8_t counting[] = { 1, 2, 3, 4, 5, 6, 7, 8 };

    for (size_t offset = 0; offset < 8; offset++) {
        uint8_t buffer[16] = { 0 }, *at = buffer + offset;

        fc_store64(at, UINT64_C(0x0807060504030201));
        CHECK_BYTES(at, counting, 8);
        CHECK(at[8] == 0 && fc_load64(at) == UINT64_C(0x0807060504030201));
        CHECK(fc_mask_bytes_equal(at, counting, 8) == mask_of(1));
        for (unsigned bit = 0; bit < 64; bit++) {
            fc_store64(at, UINT64_C(0x0807060504030201) ^ UINT64_C(1) << bit);
            CHECK(fc_mask_bytes_equal(at, counting, offset + 1) == mask_of(bit / 8 > offset));
        }
    }
}

int main(void)
{
    const size_t n = FC_COUNT(extremes);

    for (size_t i = 0; i < n * n * n * n; i++)
        check_wide(extremes[i % n], extremes[i / n % n], extremes[i / n / n % n],
                   extremes[i / n / n / n]);
    for (size_t i = 0; i < n * n; i++)
        check_masks(extremes[i % n], extremes[i / n]);
    for (unsigned bit = 0; bit < 64; bit++)
        check_masks(UINT64_C(1) << bit, 0);
    for (int i = 0; i < RANDOM_ROUNDS; i++) {
        uint64_t r[4];

        random_fill(r, sizeof(r));
        check_wide(r[0], r[1], r[2], r[3]);
    }
    check_bytes_at_any_alignment();
    return check_finish();
}
