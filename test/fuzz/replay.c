/* Runs a target without libFuzzer: on each seed, on it with one byte changed, and on a part of it.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"
#include "support/check.h"
#include "support/random.h"

static unsigned long seeds;

void fuzz_seed(fc_bytes input)
{
    uint8_t *copy = malloc(input.len);

    REQUIRE(copy != NULL && input.len > 0);
    memcpy(copy, input.data, input.len);
    fuzz_one((fc_bytes){ copy, input.len });
    fuzz_one((fc_bytes){ copy, (size_t)(random_word() % input.len) });
    random_fill(copy + random_word() % input.len, 1);
    fuzz_one((fc_bytes){ copy, input.len });
    free(copy);
    seeds++;
}

int main(void)
{
    fuzz_start();
    printf("%lu seeds\n", seeds);
    CHECK(seeds > 0);
    return check_finish();
}
