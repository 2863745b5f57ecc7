/*
 * The AArch64 fields, one operation at a time, with limbs up to the largest that each accepts.
 * The reference is field/p127.h, which test/unit compares with BIGNUM.
 */
#include "field/p127_power.h"
#include "support/p127_values.h"

#define LIMBS 5
#define LANES 4

/* Sizes are as P127::NEON::Quad counts them. */
typedef struct quad {
    int32_t limb[LIMBS][LANES];
} quad;

void test_quad_multiply(quad *r, const quad *a, const quad *b); /* size 8 */
void test_quad_square(quad *r, const quad *a);                  /* size 8 */
void test_quad_scale(quad *r, const quad *a);                   /* size 1 */
void test_quad_hadamard(quad *r, const quad *a);                /* size 1 */
void test_quad_read(quad *r, const fp a[LANES]);
void test_quad_write(fp r[LANES], const quad *a); /* size 7 */

/* Real and imaginary parts, of size 4. */
void test_quad2_multiply(quad r[2], const quad a[2], const quad b[2]);
void test_quad2_square(quad r[2], const quad a[2]);
void test_quad2_multiply_one_lane(quad r[2], const quad a[2], const quad b[2]);

/* r[1] is the square of the result r[0]. */
void test_words_multiply(fp r[2], const fp *a, const fp *b);
void test_words_square(fp r[2], const fp *a);

static const unsigned width[LIMBS] = { 26, 25, 26, 25, 25 };

static int32_t limit(size_t i, int32_t size)
{
    return size * (i == 0 ? 1 << 27 : (1 << width[i]) + (1 << 13));
}

static fp fp_from_int(int32_t a)
{
    return a < 0 ? fp_neg(fp_from_word((uint64_t)-a)) : fp_from_word((uint64_t)a);
}

/* Also checks the bound on got. */
static int equal(fp got, fp want)
{
    return got.high <= P127_HIGH && fp_is_zero(fp_sub(got, want)) != 0;
}

/* Also checks that the limbs are within the size given. */
static fp lane_value(const quad *a, size_t lane, int32_t size)
{
    fp value = fp_from_word(0);
    int is_within = 1;

    for (size_t i = LIMBS; i-- > 0;) {
        int32_t limb = a->limb[i][lane];

        is_within &= -limit(i, size) <= limb && limb <= limit(i, size);
        value = fp_add(fp_mul(value, fp_from_word(UINT64_C(1) << width[i])), fp_from_int(limb));
    }
    CHECK(is_within);
    return value;
}

#define EXTREME_LIMBS 9
static int32_t extreme_limb(size_t i, int32_t size, uint64_t which)
{
    const int32_t full = (1 << width[i]) - 1, most = limit(i, size);
    const int32_t values[EXTREME_LIMBS] = {
        0, 1, -1, full - 1, full, full + 1, -full, most, -most
    };

    return values[which % EXTREME_LIMBS];
}

/*
 * One lane has the extreme given in all limbs, one in all but the first; one mixes extremes, and
 * one is random.  Which lane is which changes with turn.
 */
static quad extreme_quad(int32_t size, uint64_t which, size_t turn)
{
    quad a;

    for (size_t i = 0; i < LIMBS; i++) {
        const int64_t most = limit(i, size);
        int32_t *limb = a.limb[i];

        limb[turn % LANES] = extreme_limb(i, size, which);
        limb[(turn + 1) % LANES] = extreme_limb(i, size, i == 0 ? random_word() : which);
        limb[(turn + 2) % LANES] = extreme_limb(i, size, random_word());
        limb[(turn + 3) % LANES] = (int32_t)((int64_t)(random_word() >> 1) % (2 * most + 1) - most);
    }
    return a;
}

static void check_products(uint64_t which_a, uint64_t which_b, size_t turn)
{
    const quad a = extreme_quad(8, which_a, turn), b = extreme_quad(8, which_b, turn);
    quad product, square;

    test_quad_multiply(&product, &a, &b);
    test_quad_square(&square, &a);
    for (size_t lane = 0; lane < LANES; lane++) {
        fp x = lane_value(&a, lane, 8);

        CHECK(equal(lane_value(&product, lane, 1), fp_mul(x, lane_value(&b, lane, 8))));
        CHECK(equal(lane_value(&square, lane, 1), fp_sqr(x)));
    }
}

static void check_linear_maps(uint64_t which, size_t turn)
{
    static const int32_t factors[LANES] = { -833, 2499, 1617, 561 };
    const quad a = extreme_quad(1, which, turn);
    quad scaled, mixed;

    test_quad_scale(&scaled, &a);
    test_quad_hadamard(&mixed, &a);
    for (size_t lane = 0; lane < LANES; lane++) {
        fp sum = fp_from_word(0);

        for (size_t from = 0; from < LANES; from++) {
            size_t shared_bits = lane & from;
            fp x = lane_value(&a, from, 1);

            sum = shared_bits == 1 || shared_bits == 2 ? fp_sub(sum, x) : fp_add(sum, x);
        }
        CHECK(equal(lane_value(&mixed, lane, 4), sum));
        CHECK(equal(lane_value(&scaled, lane, 1),
                    fp_mul(lane_value(&a, lane, 1), fp_from_int(factors[lane]))));
    }
}

static void check_complex_product(const quad got[2], int32_t size, size_t lane, const quad a[2],
                                  const quad b[2])
{
    fp r = lane_value(&a[0], lane, 4), s = lane_value(&a[1], lane, 4);
    fp u = lane_value(&b[0], lane, 4), v = lane_value(&b[1], lane, 4);

    CHECK(equal(lane_value(&got[0], lane, size), fp_dot(r, u, fp_neg(s), v)));
    CHECK(equal(lane_value(&got[1], lane, size), fp_dot(r, v, s, u)));
}

/* The pattern's four digits choose the extremes of the four parts. */
static void check_complex_products(uint64_t pattern, size_t turn)
{
    quad parts[4], product[2], square[2], one_lane[2];
    const quad *a = parts, *b = parts + 2;

    for (size_t i = 0; i < 4; i++, pattern /= EXTREME_LIMBS)
        parts[i] = extreme_quad(4, pattern, turn);
    test_quad2_multiply(product, a, b);
    test_quad2_square(square, a);
    test_quad2_multiply_one_lane(one_lane, a, b);
    for (size_t lane = 0; lane < LANES; lane++) {
        check_complex_product(product, 1, lane, a, b);
        check_complex_product(square, 1, lane, a, a);
    }
    check_complex_product(one_lane, 2, 1, a, b);
}

/* Every mixture of extreme limbs, as only some make a carry run all the way round. */
static void check_writing(void)
{
    uint64_t mixtures = 1;

    for (size_t i = 0; i < LIMBS; i++)
        mixtures *= EXTREME_LIMBS;
    for (uint64_t first = 0; first < mixtures; first += LANES) {
        quad a;
        fp written[LANES];

        for (size_t lane = 0; lane < LANES; lane++)
            for (uint64_t i = 0, rest = first + lane; i < LIMBS; i++, rest /= EXTREME_LIMBS)
                a.limb[i][lane] = extreme_limb(i, 7, rest);
        test_quad_write(written, &a);
        for (size_t lane = 0; lane < LANES; lane++)
            CHECK(equal(written[lane], lane_value(&a, lane, 7)));
    }
}

static void check_elements(fp a, fp b)
{
    const fp four[LANES] = { a, b, fp_neg(a), p127_random() };
    fp product[2], square[2];
    quad limbs;

    test_quad_read(&limbs, four);
    for (size_t lane = 0; lane < LANES; lane++)
        CHECK(equal(lane_value(&limbs, lane, 1), four[lane]));
    test_words_multiply(product, &a, &b);
    test_words_square(square, &a);
    CHECK(equal(product[0], fp_mul(a, b)) && equal(product[1], fp_sqr(product[0])));
    CHECK(equal(square[0], fp_sqr(a)) && equal(square[1], fp_sqr(square[0])));
}

/* Only an extreme result reaches the last carries of a reduction. */
static void check_result(fp result)
{
    const fp root = p127_sqrt(fc_p127_power_portable, result);

    check_elements(root, root);
    check_elements(fp_neg(root), root);
    for (size_t i = 0; i < 8; i++) {
        fp a = p127_random();

        check_elements(a, fp_mul(result, p127_invert(fc_p127_power_portable, a)));
    }
}

int main(void)
{
    const unsigned pairs = EXTREME_LIMBS * EXTREME_LIMBS;

    for (unsigned i = 0; i < pairs * pairs; i++) {
        check_context("limb pattern %u", i);
        check_products(i, i / EXTREME_LIMBS, i / pairs);
        check_linear_maps(i, i / pairs);
        check_complex_products(i, i);
    }
    check_context("writing");
    check_writing();
    for (size_t i = 0; i < P127_EXTREMES; i++) {
        check_context("extreme element %zu", i);
        for (size_t j = 0; j < P127_EXTREMES; j++)
            check_elements(p127_extreme(i), p127_extreme(j));
        check_result(p127_extreme(i));
    }
    return check_finish();
}
