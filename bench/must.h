/* A benchmark has no use for a partial result, so any failure ends the program. */
#ifndef BENCH_MUST_H
#define BENCH_MUST_H

#include <stddef.h>

/* Prints the message and OpenSSL's error queue, and exits with status 1. */
__attribute__((format(printf, 1, 2))) _Noreturn void give_up(const char *format, ...);

#define MUST(condition) ((condition) ? (void)0 : give_up("failed: %s", #condition))

/* Zeroed memory, for free(). */
void *must_allocate(size_t len);

#endif
