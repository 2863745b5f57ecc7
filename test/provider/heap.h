/* An allocator for libcrypto that counts, fails on demand and shows what is freed.  One thread. */
#ifndef TEST_PROVIDER_HEAP_H
#define TEST_PROVIDER_HEAP_H

#include "base/env.h"

typedef struct heap_state {
    size_t live, peak;    /* bytes in use, but for the error queue's, and their maximum */
    size_t total;         /* all bytes ever asked for */
    size_t ours;          /* the part of live that a file in provider/ asked for */
    size_t calls;         /* allocations so far */
    size_t failing_call;  /* the one to fail; 0: none */
    int spares_libcrypto; /* whether calls counts only those from provider/ */
    int failed_ours;      /* whether the last one failed was from provider/ */
    void (*on_free)(fc_bytes block);
} heap_state;

extern heap_state heap;

/* Must come before any other use of libcrypto. */
void heap_install(void);

void heap_each_live_block(void (*visit)(fc_bytes block));

#endif
