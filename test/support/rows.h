/* Every key type of both modules, for tests that treat them all alike. */
#ifndef TEST_ROWS_H
#define TEST_ROWS_H

#include "curve.h"

typedef struct test_row {
    const char *name, *module;
    const fc_curve *curve;
} test_row;

/* Ends with a row whose name is NULL. */
extern const test_row test_rows[];

/* Room for any decoded key. */
typedef struct test_key {
    uint64_t words[256];
} test_key;

static inline fc_private *as_private(test_key *key)
{
    return (fc_private *)key;
}

static inline fc_public *as_public(test_key *key)
{
    return (fc_public *)key;
}

#endif
