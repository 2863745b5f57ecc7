/* Two threads beside one.  They share the library context, and each has keys of its own. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "modes.h"
#include "modules.h"
#include "must.h"
#include "operations.h"

#define MOST_THREADS 2
/* Long enough to hide the cost of starting a thread. */
#define SHIFT_NS 10e6

typedef struct worker {
    timed_job job;
    unsigned long calls;
    int ok;
} worker;

typedef struct crew {
    worker workers[MOST_THREADS];
    size_t count;
} crew;

static void *work(void *state)
{
    worker *w = state;
    unsigned long done = 0;

    while (done < w->calls && w->job.call(w->job.state))
        done++;
    w->ok = done == w->calls;
    return NULL;
}

static int run_crew(void *state)
{
    crew *c = state;
    pthread_t threads[MOST_THREADS];
    size_t count = c->count;
    int ok = 1;

    for (size_t i = 0; i < count; i++)
        MUST(pthread_create(&threads[i], NULL, work, &c->workers[i]) == 0);
    for (size_t i = 0; i < count; i++) {
        MUST(pthread_join(threads[i], NULL) == 0);
        ok &= c->workers[i].ok;
    }
    return ok;
}

static void add_crews(sheet *s, const char *name, operation op, timed_job first, timed_job second)
{
    const cell *alone = NULL;
    unsigned long calls;

    MUST(time_warm(&first, 1, 0) == NULL);
    calls = (unsigned long)(SHIFT_NS / first.ns) + 1;
    for (size_t count = 1; count <= MOST_THREADS; count++) {
        crew *c = sheet_own(s, must_allocate(sizeof(*c)), free);
        char row[sizeof(alone->row)];
        cell *added;

        *c = (crew){ { { first, calls, 0 }, { second, calls, 0 } }, count };
        snprintf(row, sizeof(row), "%s x%zu", name, count);
        added = sheet_add(s, row, operation_names[op], (timed_job){ run_crew, c, 0 });
        added->operations = calls * count;
        if (count == 1)
            alone = added;
        added->baseline = alone;
    }
}

void plan_threads(sheet *s, const selection *chosen)
{
    modules_load(chosen);
    for (const key_type *t = chosen->types; t < chosen->types + chosen->count; t++) {
        timed_job first[OPERATION_COUNT], second[OPERATION_COUNT];

        operation_jobs(first, s, t);
        operation_jobs(second, s, t);
        for (operation op = KEYGEN; op < OPERATION_COUNT; op++)
            if (first[op].call != NULL)
                add_crews(s, t->name, op, first[op], second[op]);
    }
}
