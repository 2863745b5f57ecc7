/* A one-shot signature on more than 4 GiB, whose length does not fit 32 bits. */
#include <stdio.h>
#include <sys/mman.h>

#include "evp.h"

#define TAIL 100

int main(void)
{
    const uint64_t len = (UINT64_C(1) << 32) + TAIL;
    library lib;
    EVP_PKEY *key;
    uint8_t *msg;
    blob sig;

    if (sizeof(size_t) < sizeof(len)) {
        printf("Skipped: such a message does not fit this address space.\n");
        return CHECK_SKIPPED;
    }
    /* Untouched pages all share one page of zeros. */
    msg = mmap(NULL, (size_t)len, PROT_READ | PROT_WRITE,
               MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    REQUIRE(msg != MAP_FAILED);
    msg[len - 1] = 1;
    lib = library_open();
    key = generate(test_rows->name);
    sig = sign(key, (fc_bytes){ msg, (size_t)len });
    CHECK(verify(key, view(&sig), (fc_bytes){ msg, (size_t)len }));
    CHECK_REFUSED(verify(key, view(&sig), (fc_bytes){ msg, TAIL }), FC_ERR_BAD_SIGNATURE);
    EVP_PKEY_free(key);
    library_close(&lib);
    return check_finish();
}
