/* FourQ's AVX2 field against BIGNUM, with limbs up to the largest that a kernel may hold. */
#include "base/cpu.h"
#include "reference.h"

#define LIMBS 5
#define SIZE 4 /* of a product's factors, as FourQ::AVX2::Quad counts */

typedef struct quad {
    int32_t limb[LIMBS][4][2]; /* by limb, lane, and real or imaginary part */
} quad;

FC_KERNEL void test_quad_multiply(quad *r, const quad *a, const quad *b);
FC_KERNEL void test_quad_square(quad *r, const quad *a);
FC_KERNEL void test_quad_read(quad *r, const fe a[4]);
FC_KERNEL void test_quad_write(fe r[4], const quad *a);

static const int width[LIMBS] = { 26, 25, 26, 25, 25 };
static const int32_t limit[LIMBS] = { 1 << 27, (1 << 25) + (1 << 13), 1 << 26, 1 << 25, 1 << 25 };

/* Also checks that the limbs are within the size given. */
static big_fe lane_value(const quad *a, size_t lane, int32_t size)
{
    BIGNUM *parts[2] = { number(), number() };

    for (size_t part = 0; part < 2; part++) {
        for (size_t i = LIMBS; i-- > 0;) {
            int32_t limb = a->limb[i][lane][part];

            CHECK(-size * limit[i] <= limb && limb <= size * limit[i]);
            REQUIRE(BN_lshift(parts[part], parts[part], width[i])
                    && BN_add(parts[part], parts[part], number_from_int(limb)));
        }
    }
    return (big_fe){ parts[0], parts[1] };
}

static void check_operations(const quad *a, const quad *b)
{
    quad product, square;
    fe written[4];

    test_quad_multiply(&product, a, b);
    test_quad_square(&square, a);
    test_quad_write(written, a);
    for (size_t lane = 0; lane < 4; lane++) {
        big_fe x;

        numbers_open();
        x = lane_value(a, lane, SIZE);
        CHECK(
            big_fe_equal(lane_value(&product, lane, 1), big_fe_mul(x, lane_value(b, lane, SIZE))));
        CHECK(big_fe_equal(lane_value(&square, lane, 1), big_fe_mul(x, x)));
        CHECK(big_fe_equal(big_fe_of(written[lane]), x));
        numbers_close();
    }
}

#define EXTREME_LIMBS 9
static int32_t extreme_limb(size_t i, uint64_t which)
{
    const int32_t full = (1 << width[i]) - 1, most = SIZE * limit[i];
    const int32_t values[EXTREME_LIMBS] = {
        0, 1, -1, full - 1, full, full + 1, -full, most, -most
    };

    return values[which % EXTREME_LIMBS];
}

/* Lane 0 of a has one extreme in all limbs of each part; the others mix extremes or are random. */
static void fill(quad *a, uint64_t pattern)
{
    for (size_t i = 0; i < LIMBS; i++) {
        for (size_t part = 0; part < 2; part++) {
            const int32_t most = SIZE * limit[i];
            const uint64_t own = part == 0 ? pattern : pattern / EXTREME_LIMBS;

            a->limb[i][0][part] = extreme_limb(i, own);
            a->limb[i][1][part] = extreme_limb(i, i == 0 ? random_word() : own);
            a->limb[i][2][part] = extreme_limb(i, random_word());
            a->limb[i][3][part] = (int32_t)(random_word() % (2 * (uint64_t)most + 1)) - most;
        }
    }
}

static void check_reading(fp re, fp im)
{
    const fe a[4] = { { re, im }, { im, re }, { re, p127_random() }, { p127_random(), im } };
    quad r;

    test_quad_read(&r, a);
    numbers_open();
    for (size_t lane = 0; lane < 4; lane++)
        CHECK(big_fe_equal(lane_value(&r, lane, 1), big_fe_of(a[lane])));
    numbers_close();
}

int main(void)
{
    const uint64_t patterns = EXTREME_LIMBS * EXTREME_LIMBS;

    if (!fc_cpu_has(fc_cpu_detect(), FC_CPU_AVX2))
        return CHECK_SKIPPED;
    numbers_open();
    for (uint64_t i = 0; i < patterns * patterns; i++) {
        quad a, b;

        check_context("limb patterns %u and %u", (unsigned)(i / patterns),
                      (unsigned)(i % patterns));
        fill(&a, i / patterns);
        fill(&b, i % patterns);
        check_operations(&a, &b);
    }
    check_context("reading");
    for (size_t i = 0; i < P127_EXTREMES; i++)
        for (size_t j = 0; j <= i; j++)
            check_reading(p127_extreme(i), p127_extreme(j));
    numbers_close();
    return check_finish();
}
