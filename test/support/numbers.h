/*
 * BIGNUM as the tests' reference.  Numbers come from one pool, and last from the innermost
 * numbers_open() to its numbers_close().  The mod_ functions return a new one, in [0, m).
 */
#ifndef TEST_NUMBERS_H
#define TEST_NUMBERS_H

#include <stdint.h>

#include <openssl/bn.h>

void numbers_open(void);
void numbers_close(void);
BN_CTX *numbers_pool(void);

/* Zero. */
BIGNUM *number(void);
BIGNUM *number_from_int(int64_t value);
/* Decimal, or hexadecimal after "0x". */
BIGNUM *number_from_text(const char *text);
BIGNUM *number_from_words(const uint64_t *words, size_t count);
void number_to_words(uint64_t *words, size_t count, const BIGNUM *n);

BIGNUM *mod_of(const BIGNUM *a, const BIGNUM *m);
BIGNUM *mod_add(const BIGNUM *a, const BIGNUM *b, const BIGNUM *m);
BIGNUM *mod_sub(const BIGNUM *a, const BIGNUM *b, const BIGNUM *m);
BIGNUM *mod_mul(const BIGNUM *a, const BIGNUM *b, const BIGNUM *m);
BIGNUM *mod_exp(const BIGNUM *a, const BIGNUM *exponent, const BIGNUM *m);
BIGNUM *mod_inverse(const BIGNUM *a, const BIGNUM *m);
int mod_equal(const BIGNUM *a, const BIGNUM *b, const BIGNUM *m);

#endif
