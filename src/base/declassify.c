#include "base/mask.h"

void fc_declassify(const void *data, size_t len)
{
    (void)data;
    (void)len;
}
