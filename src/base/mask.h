/* Choices without branches.  A mask is all ones for true and zero for false. */
#ifndef FC_BASE_MASK_H
#define FC_BASE_MASK_H

#include <stddef.h>
#include <stdint.h>

#include "base/compiler.h"

typedef uint64_t fc_mask;

/* Hides a value from the optimiser, which could otherwise turn a mask back into a branch. */
FC_INLINE uint64_t fc_opaque(uint64_t value)
{
#if defined(__GNUC__)
    __asm__("" : "+r"(value));
    return value;
#else
    volatile uint64_t hidden = value;

    return hidden;
#endif
}

/* Takes the lowest bit. */
FC_INLINE fc_mask fc_mask_from_bit(uint64_t bit)
{
    return fc_opaque(0 - (bit & 1));
}

FC_INLINE fc_mask fc_mask_is_zero(uint64_t value)
{
    return fc_mask_from_bit((~value & (value - 1)) >> 63);
}

FC_INLINE fc_mask fc_mask_equal(uint64_t a, uint64_t b)
{
    return fc_mask_is_zero(a ^ b);
}

FC_INLINE uint64_t fc_select(fc_mask mask, uint64_t if_set, uint64_t if_clear)
{
    return if_clear ^ (mask & (if_set ^ if_clear));
}

static inline fc_mask fc_mask_bytes_equal(const uint8_t *a, const uint8_t *b, size_t len)
{
    uint64_t difference = 0;

    for (size_t i = 0; i < len; i++)
        difference |= (uint64_t)(a[i] ^ b[i]);
    return fc_mask_is_zero(difference);
}

/*
 * Declares that bytes computed from a secret are public.  It does nothing, but has an object
 * file to itself, so that the constant-time test can replace it and still run the shipped code.
 */
void fc_declassify(const void *data, size_t len);

/* Makes a mask public, for a branch. */
static inline int fc_reveal(fc_mask mask)
{
    fc_declassify(&mask, sizeof(mask));
    return mask != 0;
}

#endif
