/* A run's measurements: a grid of algorithms by operations, printed as a table or as CSV. */
#ifndef BENCH_SHEET_H
#define BENCH_SHEET_H

#include "timing.h"

#define MOST_CELLS 256

typedef struct cell {
    char row[48];
    const char *column;
    const struct cell *baseline; /* the ratio's denominator; at first the cell itself */
    const struct cell *less[2];  /* earlier cells whose times are taken off; at first NULL */
    unsigned long operations;    /* in each call of the job; at first 1 */
    double ns;                   /* of one operation */
} cell;

typedef struct sheet {
    cell cells[MOST_CELLS];
    timed_job jobs[MOST_CELLS];
    size_t count;
    struct {
        void (*release)(void *state);
        void *state;
    } owned[MOST_CELLS];
    size_t owned_count;
} sheet;

typedef enum sheet_unit {
    IN_MICROSECONDS,
    PER_SECOND
} sheet_unit;

cell *sheet_add(sheet *s, const char *row, const char *column, timed_job job);

/* Returns the first such cell, or NULL.  A NULL name matches any. */
const cell *sheet_find(const sheet *s, const char *row, const char *column);

/* Leaves state for sheet_free() to release, and returns it. */
void *sheet_own(sheet *s, void *state, void (*release)(void *state));

/* Fills in the cells with time_warm() or time_cold(). */
void sheet_measure(sheet *s, const timed_job *(*timer)(timed_job *, size_t, double),
                   double seconds);

void sheet_print_table(const sheet *s, sheet_unit unit);
void sheet_print_csv(const sheet *s);
void sheet_free(sheet *s);

#endif
