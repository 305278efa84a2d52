/* A line for each strategy, across runs or boards. Each has a shape and a label besides a colour.
 */
#pragma once

#include "results/render/page.h"

/* A place on the x axis. Its text is the program's own, and is not escaped. */
typedef struct {
    ShortText label, marks;
} Stop;

typedef struct {
    const char *description; /* for those who cannot see it */
    int stop_count;          /* 2 or more */
    Stop stops[MAX_POINTS];
    const SeriesList *series;
} LineChart;

bool html_line_chart(const Page *page, const LineChart *chart, Error *error);
