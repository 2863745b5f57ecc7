/* Little-endian words at any alignment, on a CPU of either byte order. */
#ifndef FC_BASE_BYTES_H
#define FC_BASE_BYTES_H

#include <stdint.h>
#include <string.h>

#include "base/compiler.h"

FC_INLINE uint64_t fc_little_endian(uint64_t word)
{
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    return __builtin_bswap64(word);
#else
    return word;
#endif
}

FC_INLINE uint64_t fc_load64(const uint8_t in[8])
{
    uint64_t word;

    memcpy(&word, in, sizeof(word));
    return fc_little_endian(word);
}

FC_INLINE void fc_store64(uint8_t out[8], uint64_t word)
{
    word = fc_little_endian(word);
    memcpy(out, &word, sizeof(word));
}

#endif
