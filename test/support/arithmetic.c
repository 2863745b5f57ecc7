/* Makes the linker keep all of src/ and nothing else, for the tests that read machine code. */
#include "support/rows.h"

__attribute__((visibility("default"))) const test_row *arithmetic_rows(void);

const test_row *arithmetic_rows(void)
{
    return test_rows;
}
