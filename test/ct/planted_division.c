/* The control for no_division.pl. */
#include <stdint.h>

__attribute__((visibility("default"))) uint64_t planted_division(uint64_t a, uint64_t b);

uint64_t planted_division(uint64_t a, uint64_t b)
{
    return a / b;
}
