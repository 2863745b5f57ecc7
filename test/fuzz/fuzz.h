/*
 * A fuzz target defines the first two functions.  It is linked with replay.c, which makes it an
 * ordinary test, or with libfuzzer.c.  A fault ends the program, through REQUIRE().
 */
#ifndef TEST_FUZZ_H
#define TEST_FUZZ_H

#include "support/env.h"
#include "support/pair.h"

/* Sets the target up, and passes its starting inputs to fuzz_seed(). */
void fuzz_start(void);
void fuzz_one(fc_bytes input);

/* The driver's. */
void fuzz_seed(fc_bytes input);

/* An input is built by appending, and read by taking from its front. */
typedef struct fuzz_input {
    uint8_t data[2048];
    size_t len;
} fuzz_input;

fuzz_input fuzz_input_for(size_t choice);
void fuzz_append(fuzz_input *input, const void *data, size_t len);
/* Cuts or zero-pads the field to len bytes. */
void fuzz_append_field(fuzz_input *input, fc_bytes field, size_t len);
void fuzz_seed_input(const fuzz_input *input);

/* Reads zeros past the end. */
void fuzz_take(fc_bytes *input, uint8_t *out, size_t len);
size_t fuzz_take_choice(fc_bytes *input, size_t count);

/* A key type with its kernels, the portable one first, and a fixed key. */
typedef struct fuzz_curve {
    const test_row *row;
    const fc_curve *curve;
    size_t index, kernel_count;
    fc_env envs[MOST_KERNELS];
    test_pair own;
} fuzz_curve;

/* Sets up each key type of both modules, and visits it. */
void fuzz_each_curve(void (*visit)(fuzz_curve *c));
fuzz_curve *fuzz_take_curve(fc_bytes *input);

/* Loads the default provider and both modules. */
void fuzz_load_providers(void);

#endif
