/* Erasing secrets. */
#ifndef FC_BASE_WIPE_H
#define FC_BASE_WIPE_H

#include <stddef.h>

#include "base/compiler.h"

/* No operation uses more stack than this in an optimised build. */
#define FC_STACK_LIMIT 32768

/* A memset() to zero that the optimiser cannot drop. */
void fc_wipe(void *data, size_t len);

/* The two parts of fc_wipe_stack().  A frame of variable size has padding at its top. */
void fc_wipe_stack_top(void);
void fc_wipe_stack_rest(size_t len);

/*
 * Erases len bytes of stack below the caller: the frames of the functions that it has just
 * called.  This reaches the copies that the compiler makes, which fc_wipe() cannot name, so
 * functions in src/ leave their local variables to it.  len is at most FC_STACK_LIMIT.
 */
FC_ALWAYS_INLINE void fc_wipe_stack(size_t len)
{
    fc_wipe_stack_top();
    fc_wipe_stack_rest(len);
}

#endif
