/* Finds and loads providers, in the default library context. */
#ifndef BENCH_MODULES_H
#define BENCH_MODULES_H

#include "base/cpu.h"
#include "key_types.h"

/*
 * Modules are looked for in the folder that OPENSSL_MODULES names, if it is set.  Otherwise they
 * are looked for beside the program, whose argv[0] this takes, and then where they are installed.
 */
void modules_locate(const char *program);

/* Loading a provider again does nothing. */
void module_load(origin source);
void modules_load(const selection *chosen);
void modules_unload(void);

/* Whether the library in use has ML-KEM, and takes a provider's certificates in TLS. */
int has_openssl_3_5(void);

/* The CPU features that the modules use, for calls that pass them by. */
fc_cpu module_features(void);

/* A loaded provider's "build info", which names its kernels; NULL if it is not loaded. */
const char *module_kernels(origin source);

#endif
