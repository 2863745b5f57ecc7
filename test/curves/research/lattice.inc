/* The decomposition and the recoding against BIGNUM.  It follows numbers.inc. */

#define RANDOM_SPLITS 1000

/* The order of the whole group, and the eigenvalue of psi modulo it. */
static BIGNUM *big_order, *big_lambda;

static BIGNUM *from_part(fc_wide part)
{
    int negative = fc_high(part) >> 63 != 0;
    fc_wide size = negative ? fc_wide_sub(fc_wide_of(0, 0), part) : part;
    BIGNUM *n = from_words((uint64_t[]){ fc_low(size), fc_high(size) }, 2);

    BN_set_negative(n, negative);
    return n;
}

static BIGNUM *from_signed(const fc_signed *a)
{
    BIGNUM *n = from_words(a->word, FC_COUNT(a->word));

    BN_set_negative(n, a->sign < 0);
    return n;
}

/* One step of Horner's rule: sum = sum * lambda + term. */
static void horner(BIGNUM *sum, const BIGNUM *term)
{
    REQUIRE(BN_mul(sum, sum, big_lambda, pool) && BN_mod_add(sum, sum, term, big_order, pool));
}

static int equal_modulo_r(const BIGNUM *a, const BIGNUM *b)
{
    BIGNUM *difference = number();

    return BN_mod_sub(difference, a, b, big_r, pool) && BN_is_zero(difference);
}

/* The multiple of Q that a digit of the given table stands for. */
static BIGNUM *digit_value(uint8_t digit, unsigned table)
{
    BIGNUM *sum = number(), *term = from_word(1), *zero = number();

    for (unsigned i = FC_GLV_TEETH; i-- > 0;) {
        int subtracted = i > 0 && (digit >> (i - 1) & 1) != 0;

        BN_set_negative(term, subtracted != (digit >= FC_DIGIT_NEGATIVE));
        horner(sum, term);
    }
    for (unsigned i = 0; i < table * FC_GLV_TEETH; i++)
        horner(sum, zero);
    return sum;
}

/* The multiple of Q that an unblinded loop holds once it has added the given column. */
static BIGNUM *value_down_to(const fc_digits *digits, unsigned last)
{
    BIGNUM *sum = number();

    for (unsigned column = GLV_COLUMNS; column-- > last;) {
        BN_CTX_start(pool);
        REQUIRE(BN_lshift1(sum, sum));
        for (unsigned table = 0; table < GLV_TABLES; table++)
            REQUIRE(BN_mod_add(sum, sum, digit_value(digits->digit[column][table], table),
                               big_order, pool));
        BN_CTX_end(pool);
    }
    return sum;
}

static void check_parts(const fc_split *split, fc_scalar k, const BIGNUM *bound)
{
    BIGNUM *sum = number();

    for (unsigned i = GLV_DIMENSION; i-- > 0;) {
        CHECK(BN_ucmp(from_part(split->part[i]), bound) <= 0);
        horner(sum, from_part(split->part[i]));
    }
    CHECK(equal_modulo_r(sum, from_words(k.word, 4)));
}

static void check_split(fc_scalar k)
{
    fc_split split;
    BIGNUM *bound;

    BN_CTX_start(pool);
    bound = decimal(facts->bound);
    fc_lattice_split(&lattice, &split, k);
    check_parts(&split, k, bound);
    fc_lattice_make_odd(&lattice, &split);
    REQUIRE(BN_lshift1(bound, bound));
    check_parts(&split, k, bound);
    for (unsigned i = 0; i < GLV_DIMENSION; i++)
        CHECK((fc_low(split.part[i]) & 1) != 0);
    BN_CTX_end(pool);
}

/* Returns coefficient i of psi times the row. */
static BIGNUM *next_row_entry(BIGNUM *const *row, unsigned i)
{
    BIGNUM *entry = number();

    REQUIRE(i == 0 || BN_copy(entry, row[i - 1]));
    if (lattice.psi_to_dimension[i] > 0)
        REQUIRE(BN_add(entry, entry, row[GLV_DIMENSION - 1]));
    if (lattice.psi_to_dimension[i] < 0)
        REQUIRE(BN_sub(entry, entry, row[GLV_DIMENSION - 1]));
    return entry;
}

/*
 * Proves the bound for every k.  The ratios must be those of integers n_j with sum n_j B_j =
 * (r, 0, ...), to within 1/2.  Then a coefficient is off by less than 1/2 + 2^-65, or 1 + 2^-65
 * once the parts are odd, and a part is at most that times its column's absolute sum.
 */
static void check_basis(void)
{
    BIGNUM *basis[GLV_DIMENSION][GLV_DIMENSION], *n[GLV_DIMENSION], *t = number();

    for (unsigned j = 0; j < GLV_DIMENSION; j++) {
        BIGNUM *value = number(), *scaled = from_signed(&lattice.ratio[j]), *half = number();

        for (unsigned i = GLV_DIMENSION; i-- > 0;) {
            basis[j][i] =
                j == 0 ? from_signed(&lattice.first_row[i]) : next_row_entry(basis[j - 1], i);
            horner(value, basis[j][i]);
        }
        CHECK(equal_modulo_r(value, big_r));

        n[j] = number();
        BN_set_negative(scaled, 0);
        REQUIRE(BN_mul(scaled, scaled, big_r, pool) && BN_set_bit(half, 319)
                && BN_add(n[j], scaled, half) && BN_rshift(n[j], n[j], 320)
                && BN_lshift(t, n[j], 320) && BN_sub(t, t, scaled) && BN_lshift1(t, t));
        CHECK(BN_ucmp(t, big_r) < 0);
        BN_set_negative(n[j], lattice.ratio[j].sign < 0);
    }
    for (unsigned i = 0; i < GLV_DIMENSION; i++) {
        BIGNUM *combination = number(), *absolute_sum = number();

        for (unsigned j = 0; j < GLV_DIMENSION; j++) {
            REQUIRE(BN_mul(t, n[j], basis[j][i], pool) && BN_add(combination, combination, t)
                    && BN_uadd(absolute_sum, absolute_sum, basis[j][i]));
        }
        CHECK(i == 0 ? BN_cmp(combination, big_r) == 0 : BN_is_zero(combination));
        REQUIRE(BN_lshift1(t, decimal(facts->bound)));
        CHECK(BN_cmp(absolute_sum, t) <= 0 && BN_num_bits(t) <= GLV_COLUMNS);
    }
}

/* The worked example in the slides of Bos, Costello, Hisil and Lauter. */
static void check_worked_example(void)
{
    static const char *const parts[] = { "-6344646642321980551", "-3170471730617986668",
                                         "-4387949940648063094", "3721725683392112311" };
    fc_split split;
    fc_scalar k;

    to_words(k.word, 4,
             decimal("23477399837278936923599493713286470955"
                     "314785798347519197199578120259089016680"));
    fc_lattice_split(&lattice, &split, k);
    for (size_t i = 0; i < FC_COUNT(parts); i++)
        CHECK(BN_cmp(from_part(split.part[i]), decimal(parts[i])) == 0);
}

static void check_lattice(void)
{
    check_context("lattice");
    big_lambda = decimal(facts->lambda);
    big_order = from_word(COFACTOR);
    REQUIRE(BN_mul(big_order, big_order, big_r, pool));

    check_basis();
    if (strcmp(KEY_TYPE_NAME, "GLV4-BK127") == 0)
        check_worked_example();
    for (uint64_t small = 0; small < 16; small++) {
        check_split((fc_scalar){ { small } });
        check_split(fc_scalar_neg(&order, (fc_scalar){ { small } }));
        check_split(fc_scalar_half(&order, (fc_scalar){ { small } }));
    }
    for (int i = 0; i < RANDOM_SPLITS; i++)
        check_split(random_scalar());
    for (int i = 0; i < 10; i++) {
        fc_scalar k = random_scalar();
        fc_digits digits;

        fc_recode_glv(&digits, &lattice, GLV_COLUMNS, k);
        CHECK(equal_modulo_r(value_down_to(&digits, 0), from_words(k.word, 4)));
    }
}
