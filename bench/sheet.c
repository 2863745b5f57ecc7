#include "sheet.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "must.h"

cell *sheet_add(sheet *s, const char *row, const char *column, timed_job job)
{
    cell *c = &s->cells[s->count];

    MUST(s->count < MOST_CELLS);
    *c = (cell){ .column = column, .baseline = c, .operations = 1 };
    snprintf(c->row, sizeof(c->row), "%s", row);
    s->jobs[s->count++] = job;
    return c;
}

const cell *sheet_find(const sheet *s, const char *row, const char *column)
{
    for (const cell *c = s->cells; c < s->cells + s->count; c++)
        if ((row == NULL || strcmp(c->row, row) == 0)
            && (column == NULL || strcmp(c->column, column) == 0))
            return c;
    return NULL;
}

void *sheet_own(sheet *s, void *state, void (*release)(void *state))
{
    MUST(s->owned_count < MOST_CELLS);
    s->owned[s->owned_count].release = release;
    s->owned[s->owned_count++].state = state;
    return state;
}

void sheet_measure(sheet *s, const timed_job *(*timer)(timed_job *, size_t, double), double seconds)
{
    const timed_job *failed = timer(s->jobs, s->count, seconds);

    if (failed != NULL) {
        const cell *c = &s->cells[failed - s->jobs];

        give_up("%s, %s: the operation failed or gave a wrong result", c->row, c->column);
    }
    for (size_t i = 0; i < s->count; i++) {
        cell *c = &s->cells[i];

        c->ns = s->jobs[i].ns / (double)c->operations;
        for (size_t j = 0; j < sizeof(c->less) / sizeof(c->less[0]); j++)
            c->ns -= c->less[j] != NULL ? c->less[j]->ns : 0;
    }
}

static void print_cell(const cell *c, sheet_unit unit)
{
    if (c == NULL)
        printf(" %16s", "-");
    else if (unit == PER_SECOND)
        printf(" %9.0f %6.3f", 1e9 / c->ns, c->baseline->ns / c->ns);
    else
        printf(" %9.2f %6.3f", c->ns / 1e3, c->ns / c->baseline->ns);
}

void sheet_print_table(const sheet *s, sheet_unit unit)
{
    const cell *end = s->cells + s->count;
    const char *columns[MOST_CELLS];
    size_t column_count = 0;
    int width = 0;

    for (const cell *c = s->cells; c < end; c++) {
        if (c == sheet_find(s, NULL, c->column))
            columns[column_count++] = c->column;
        if ((int)strlen(c->row) > width)
            width = (int)strlen(c->row);
    }
    printf("\n%*s", width, "");
    for (size_t i = 0; i < column_count; i++)
        printf(" %16s", columns[i]);
    printf("\n");
    for (const cell *c = s->cells; c < end; c++) {
        if (c != sheet_find(s, c->row, NULL))
            continue;
        printf("%-*s", width, c->row);
        for (size_t i = 0; i < column_count; i++)
            print_cell(sheet_find(s, c->row, columns[i]), unit);
        printf("\n");
    }
}

void sheet_print_csv(const sheet *s)
{
    printf("algorithm,operation,ns,ratio,baseline\n");
    for (const cell *c = s->cells; c < s->cells + s->count; c++)
        printf("%s,%s,%.0f,%.4f,%s %s\n", c->row, c->column, c->ns, c->ns / c->baseline->ns,
               c->baseline->row, c->baseline->column);
}

void sheet_free(sheet *s)
{
    while (s->owned_count-- > 0)
        s->owned[s->owned_count].release(s->owned[s->owned_count].state);
    free(s);
}
