/* Prints tables.inc, from portable code that uses none of it. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "curves/gls254/tables.h"

static gf127 square_14_times(gf127 a)
{
    return fc_gf127_square_times(a, 14);
}

static gf127 square_42_times(gf127 a)
{
    return fc_gf127_square_times(a, 42);
}

static gf127 half_trace(gf127 a)
{
    gf127 sum = a;

    for (size_t i = 0; i < 63; i++)
        sum = gf127_add(fc_gf127_square_times(sum, 2), a);
    return sum;
}

static uint64_t get_byte(gf127 a, unsigned i)
{
    return (i < 8 ? a.low : a.high) >> 8 * (i % 8) & 0xff;
}

static void add_byte(gf127 *a, unsigned i, uint64_t byte)
{
    *(i < 8 ? &a->low : &a->high) ^= byte << 8 * (i % 8);
}

/* The matrix starts as zeros. */
static void fill_matrix(gf127_matrix *matrix, gf127 (*map)(gf127))
{
    for (unsigned i = 0; i < 16; i++) {
        for (unsigned bit = 0; bit < 8; bit++) {
            gf127 monomial = { 0, 0 }, image;

            add_byte(&monomial, i, 1u << bit);
            image = gf127_canonical(map(monomial));
            for (unsigned d = 0; d < 16; d++)
                add_byte(&matrix->diagonal[d][bit], i, get_byte(image, (i + 15 - d) % 16));
        }
    }
}

/* Both are odd, and so is the sum. */
static gls254_point sum_of(gls254_point p, gls254_point q)
{
    q = gls254_other_form(&q);
    fc_gls254_portable.add(&p, &p, &q);
    return p;
}

static gls254_affine to_affine(gls254_point p, const gf127_powers *powers)
{
    gf254 inverse = fc_gf254_invert(p.z, powers);

    return (gls254_affine){ fc_gf254_mul(p.x, inverse),
                            fc_gf254_mul(p.s, fc_gf254_square(inverse)) };
}

static gf254 fourth_power(const gf127 coefficient[2])
{
    return fc_gf254_square(fc_gf254_square(gf254_of(coefficient[0], coefficient[1])));
}

/* The even point is (x^4, x^4*(lambda^4 + u)). */
static gls254_point odd_generator(void)
{
    gf254 x = fourth_power(gls254_generator_x);
    gf254 lambda = fourth_power(gls254_generator_lambda);
    gls254_point even = { x, fc_gf254_mul(x, gf254_add(lambda, gf254_u)), gf254_one, x };

    return gls254_other_form(&even);
}

static void fill_rows(gls254_tables *tables)
{
    gls254_point base = odd_generator();

    for (size_t i = 0; i < GLS254_ROWS; i++) {
        gls254_point multiple = base, twice = sum_of(base, base);

        for (size_t j = 0; j < GLS254_ENTRIES; j++) {
            tables->rows[i].entry[j] =
                to_affine(i == 0 ? multiple : gls254_other_form(&multiple), &tables->powers);
            multiple = sum_of(multiple, twice);
        }
        for (size_t j = 0; j < GLS254_ROW_BITS; j++)
            base = sum_of(base, base);
    }
}

static void print_two(const char *before, gf127 a, gf127 b, const char *after)
{
    printf("%s{ 0x%016" PRIx64 ", 0x%016" PRIx64 " }, { 0x%016" PRIx64 ", 0x%016" PRIx64 " }%s,\n",
           before, a.low, a.high, b.low, b.high, after);
}

static void print_element(const char *before, gf254 a, const char *after)
{
    print_two(before, gf127_canonical(a.c1), gf127_canonical(a.c2), after);
}

static void print_matrix(const char *field, const gf127_matrix *matrix)
{
    printf(".%s.diagonal = {\n", field);
    for (size_t d = 0; d < 16; d++)
        for (size_t bit = 0; bit < 8; bit += 2)
            print_two(bit == 0 ? "    { " : "      ", matrix->diagonal[d][bit],
                      matrix->diagonal[d][bit + 1], bit == 6 ? " }" : "");
    printf("},\n");
}

int main(void)
{
    static gls254_tables tables;

    fill_matrix(&tables.powers.square_14_times, square_14_times);
    fill_matrix(&tables.powers.square_42_times, square_42_times);
    fill_matrix(&tables.half_trace, half_trace);
    fill_rows(&tables);

    printf("/* Written by gen_tables.c.  Do not edit. */\n/* clang-format off */\n");
    for (size_t i = 0; i < GLS254_ROWS; i++) {
        printf(".rows[%zu].entry = {\n", i);
        for (size_t j = 0; j < GLS254_ENTRIES; j++) {
            print_element("    { { ", tables.rows[i].entry[j].x, " }");
            print_element("      { ", tables.rows[i].entry[j].s, " } }");
        }
        printf("},\n");
    }
    print_matrix("powers.square_14_times", &tables.powers.square_14_times);
    print_matrix("powers.square_42_times", &tables.powers.square_42_times);
    print_matrix("half_trace", &tables.half_trace);
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
