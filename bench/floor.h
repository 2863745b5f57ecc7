/* A built-in provider that does no arithmetic: its times are what EVP itself costs. */
#ifndef BENCH_FLOOR_H
#define BENCH_FLOOR_H

#include "key_types.h"
#include "sheet.h"

/*
 * Loads it for as long as the sheet lives.  Each name of a key type costs time, so this returns
 * two key types: one with a name and an OID, and one with an alias too.
 */
const key_type *load_floors(sheet *s);

#endif
