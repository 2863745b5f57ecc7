#include "timing.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "must.h"

#define BATCH_NS 60e3
#define TRIAL_CALLS 3
#define MOST_ROUNDS 20000
#define EVICTION_LEN ((size_t)64 << 20)
#define CACHE_LINE 64

typedef struct series {
    unsigned long batch; /* calls in each sample */
    double samples[MOST_ROUNDS];
} series;

static double now_ns(void)
{
    struct timespec t;

    clock_gettime(CLOCK_MONOTONIC, &t);
    return (double)t.tv_sec * 1e9 + (double)t.tv_nsec;
}

/* Returns whether every call succeeded. */
static int sample(const timed_job *job, unsigned long calls, double *ns)
{
    double start = now_ns();

    for (unsigned long i = 0; i < calls; i++)
        if (!job->call(job->state))
            return 0;
    *ns = (now_ns() - start) / (double)calls;
    return 1;
}

/* Also absorbs the cost of the first call. */
static int choose_batch(const timed_job *job, unsigned long *batch)
{
    double ns, best = BATCH_NS;

    for (int i = 0; i < TRIAL_CALLS; i++) {
        if (!sample(job, 1, &ns))
            return 0;
        if (ns < best)
            best = ns;
    }
    *batch = (unsigned long)(BATCH_NS / (best + 1)) + 1;
    return 1;
}

static void evict_caches(const volatile uint8_t *memory)
{
    for (size_t i = 0; i < EVICTION_LEN; i += CACHE_LINE)
        (void)memory[i];
}

static int ascending(const void *a, const void *b)
{
    double x = *(const double *)a, y = *(const double *)b;

    return (x > y) - (x < y);
}

/* eviction is NULL for warm caches. */
static const timed_job *run_rounds(timed_job *jobs, series *all, size_t count, double seconds,
                                   const uint8_t *eviction)
{
    size_t rounds = 0;
    double end;

    for (size_t i = 0; i < count; i++)
        if (!choose_batch(&jobs[i], &all[i].batch))
            return &jobs[i];
    end = now_ns() + seconds * 1e9;
    do {
        for (size_t i = 0; i < count; i++) {
            if (eviction != NULL)
                evict_caches(eviction);
            if (!sample(&jobs[i], eviction != NULL ? 1 : all[i].batch, &all[i].samples[rounds]))
                return &jobs[i];
        }
    } while (++rounds < MOST_ROUNDS && now_ns() < end);
    for (size_t i = 0; i < count; i++) {
        qsort(all[i].samples, rounds, sizeof(double), ascending);
        jobs[i].ns = all[i].samples[eviction != NULL ? rounds / 2 : rounds / 20];
    }
    return NULL;
}

static const timed_job *time_jobs(timed_job *jobs, size_t count, double seconds,
                                  const uint8_t *eviction)
{
    series *all = must_allocate(count * sizeof(*all));
    const timed_job *failed = run_rounds(jobs, all, count, seconds, eviction);

    free(all);
    return failed;
}

const timed_job *time_warm(timed_job *jobs, size_t count, double seconds)
{
    return time_jobs(jobs, count, seconds, NULL);
}

const timed_job *time_cold(timed_job *jobs, size_t count, double seconds)
{
    /* Pages that were never written would all share one frame. */
    uint8_t *eviction = memset(must_allocate(EVICTION_LEN), 1, EVICTION_LEN);
    const timed_job *failed = time_jobs(jobs, count, seconds, eviction);

    free(eviction);
    return failed;
}
