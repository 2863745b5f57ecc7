#ifndef BENCH_HEADING_H
#define BENCH_HEADING_H

/* Prints the CPU, OpenSSL's version and the loaded modules' kernels, each line after the prefix. */
void print_heading(const char *prefix);

#endif
