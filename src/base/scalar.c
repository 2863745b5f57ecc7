#include "base/scalar.h"

#include "base/bytes.h"
#include "base/wide.h"

#define WORDS 4

static const fc_scalar zero = { { 0 } }, one = { { 1 } };

fc_scalar fc_scalar_load(const uint8_t in[FC_SCALAR_LEN])
{
    fc_scalar r;

    for (size_t i = 0; i < WORDS; i++)
        r.word[i] = fc_load64(in + 8 * i);
    return r;
}

void fc_scalar_store(uint8_t out[FC_SCALAR_LEN], fc_scalar a)
{
    for (size_t i = 0; i < WORDS; i++)
        fc_store64(out + 8 * i, a.word[i]);
}

fc_scalar fc_scalar_select(fc_mask mask, fc_scalar if_set, fc_scalar if_clear)
{
    for (size_t i = 0; i < WORDS; i++)
        if_clear.word[i] = fc_select(mask, if_set.word[i], if_clear.word[i]);
    return if_clear;
}

fc_mask fc_scalar_is_zero(fc_scalar a)
{
    return fc_mask_is_zero(a.word[0] | a.word[1] | a.word[2] | a.word[3]);
}

/* a += b & mask.  Returns the carry. */
FC_INLINE uint64_t add_masked(fc_scalar *a, const fc_scalar *b, fc_mask mask)
{
    uint64_t carry = 0;

    for (size_t i = 0; i < WORDS; i++)
        a->word[i] = fc_add_carry(a->word[i], b->word[i] & mask, &carry);
    return carry;
}

/* a -= b.  Returns the borrow. */
FC_INLINE uint64_t subtract(fc_scalar *a, const fc_scalar *b)
{
    uint64_t borrow = 0;

    for (size_t i = 0; i < WORDS; i++)
        a->word[i] = fc_sub_borrow(a->word[i], b->word[i], &borrow);
    return borrow;
}

/* Reduces a + 2^256 * top, which is below 2n. */
FC_INLINE fc_scalar reduce_once(const fc_modulus *m, fc_scalar a, uint64_t top)
{
    add_masked(&a, &m->n, fc_mask_from_bit(subtract(&a, &m->n) & ~top));
    FC_BOUND(fc_scalar_is_reduced(m, a));
    return a;
}

fc_mask fc_scalar_is_reduced(const fc_modulus *m, fc_scalar a)
{
    return fc_mask_from_bit(subtract(&a, &m->n));
}

fc_scalar fc_scalar_add(const fc_modulus *m, fc_scalar a, fc_scalar b)
{
    uint64_t carry = add_masked(&a, &b, ~(fc_mask)0);

    return reduce_once(m, a, carry);
}

fc_scalar fc_scalar_sub(const fc_modulus *m, fc_scalar a, fc_scalar b)
{
    add_masked(&a, &m->n, fc_mask_from_bit(subtract(&a, &b)));
    return a;
}

fc_scalar fc_scalar_neg(const fc_modulus *m, fc_scalar a)
{
    return fc_scalar_sub(m, zero, a);
}

fc_scalar fc_scalar_half(const fc_modulus *m, fc_scalar a)
{
    uint64_t carry = add_masked(&a, &m->n, fc_mask_from_bit(a.word[0]));

    for (size_t i = 0; i < WORDS; i++)
        a.word[i] = a.word[i] >> 1 | (i + 1 < WORDS ? a.word[i + 1] : carry) << 63;
    return a;
}

/* row[0..3] += a*b.  Returns the word above them. */
FC_INLINE uint64_t add_multiple(uint64_t row[WORDS], const fc_scalar *a, uint64_t b)
{
    uint64_t carry = 0;

    for (size_t i = 0; i < WORDS; i++)
        row[i] = fc_mul_add(a->word[i], b, row[i], &carry);
    return carry;
}

void fc_scalar_product(uint64_t out[8], fc_scalar a, fc_scalar b)
{
    uint64_t t[2 * WORDS] = { 0 };

    for (size_t i = 0; i < WORDS; i++)
        t[i + WORDS] = add_multiple(t + i, &a, b.word[i]);
    memcpy(out, t, sizeof(t));
}

fc_scalar fc_scalar_mul_montgomery(const fc_modulus *m, fc_scalar a, fc_scalar b)
{
    uint64_t t[2 * WORDS], top = 0;

    FC_BOUND(fc_scalar_is_reduced(m, a));
    fc_scalar_product(t, a, b);
    for (size_t i = 0; i < WORDS; i++) {
        uint64_t above = add_multiple(t + i, &m->n, t[i] * m->minus_inverse);

        t[i + WORDS] = fc_add_carry(t[i + WORDS], above, &top);
    }
    return reduce_once(m, (fc_scalar){ { t[4], t[5], t[6], t[7] } }, top);
}

/* a * 2^256 mod n. */
static fc_scalar shift_up(const fc_modulus *m, fc_scalar a)
{
    return fc_scalar_mul_montgomery(m, m->r_squared, a);
}

fc_scalar fc_scalar_mul(const fc_modulus *m, fc_scalar a, fc_scalar b)
{
    return shift_up(m, fc_scalar_mul_montgomery(m, a, b));
}

fc_scalar fc_scalar_reduce(const fc_modulus *m, fc_scalar a)
{
    return fc_scalar_mul(m, one, a);
}

fc_scalar fc_scalar_reduce_wide(const fc_modulus *m, const uint8_t in[2 * FC_SCALAR_LEN])
{
    fc_scalar low = fc_scalar_mul_montgomery(m, one, fc_scalar_load(in));
    fc_scalar high = fc_scalar_load(in + FC_SCALAR_LEN);

    return fc_scalar_add(m, shift_up(m, low), shift_up(m, high));
}
