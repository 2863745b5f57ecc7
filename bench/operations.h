/* The five operations through EVP, on keys that rotate, with each result checked. */
#ifndef BENCH_OPERATIONS_H
#define BENCH_OPERATIONS_H

#include "key_types.h"
#include "sheet.h"

typedef enum operation {
    KEYGEN,
    DERIVE,
    AGREE,
    SIGN,
    VERIFY,
    OPERATION_COUNT
} operation;

#define KEYS_IN_ROTATION 64
#define MESSAGE_LEN 32

extern const char *const operation_names[OPERATION_COUNT];

/*
 * Makes fresh keys, which the sheet owns, and a job for each operation on them.  An operation
 * that the type lacks gets a NULL call.  The jobs are for one thread.
 */
void operation_jobs(timed_job jobs[OPERATION_COUNT], sheet *s, const key_type *type);

/* Adds one row of those jobs, with X25519 derive as the baseline.  That row comes first. */
void add_operation_row(sheet *s, const char *row, const timed_job jobs[OPERATION_COUNT]);

/* Both of the above. */
void add_key_type_row(sheet *s, const key_type *type);

#endif
