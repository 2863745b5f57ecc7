#include "must.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <openssl/err.h>

void give_up(const char *format, ...)
{
    va_list args;

    fputs("fastcurves-bench: ", stderr);
    va_start(args, format);
    vfprintf(stderr, format, args);
    va_end(args);
    fputc('\n', stderr);
    ERR_print_errors_fp(stderr);
    exit(EXIT_FAILURE);
}

void *must_allocate(size_t len)
{
    void *memory = calloc(1, len);

    if (memory == NULL)
        give_up("out of memory");
    return memory;
}
