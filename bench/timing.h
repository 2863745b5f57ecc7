/*
 * Times several jobs side by side.  They take turns in short batches, so that a change of clock
 * speed or a noisy neighbour meets all alike, and a low percentile leaves the disturbed batches
 * out.
 */
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include <stddef.h>

typedef struct timed_job {
    int (*call)(void *state); /* does the work once; returns whether the result was right */
    void *state;
    double ns; /* set by the functions below: the time of one call */
} timed_job;

/*
 * Both run for about the given time, but for at least one round.  They return NULL, or the first
 * job whose call failed.
 *
 * time_warm() takes the 5th percentile of batches of about 60 microseconds.
 * time_cold() takes the median of single calls, each made after reading 64 MiB of other memory.
 */
const timed_job *time_warm(timed_job *jobs, size_t count, double seconds);
const timed_job *time_cold(timed_job *jobs, size_t count, double seconds);

#endif
