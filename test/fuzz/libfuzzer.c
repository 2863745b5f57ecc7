/* libFuzzer's entry points.  The seeds are written to the folder FC_FUZZ_SEEDS, if that is set. */
#include <stdio.h>
#include <stdlib.h>

#include "fuzz.h"
#include "support/check.h"

#pragma GCC visibility push(default)
int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
#pragma GCC visibility pop

void fuzz_seed(fc_bytes input)
{
    static unsigned count;
    const char *folder = getenv("FC_FUZZ_SEEDS");
    char path[4096];
    FILE *file;

    if (folder == NULL)
        return;
    snprintf(path, sizeof(path), "%s/seed-%u", folder, count++);
    file = fopen(path, "wb");
    REQUIRE(file != NULL && fwrite(input.data, 1, input.len, file) == input.len);
    REQUIRE(fclose(file) == 0);
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    (void)argc;
    (void)argv;
    fuzz_start();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_one((fc_bytes){ data, size });
    return 0;
}
