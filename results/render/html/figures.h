/* The boards and charts of the HTML report. Private to results/render/html/.
 *
 * Charts are SVG without a viewBox: x is in percent and y in pixels, so that they stretch to any
 * width while their text and markers keep their size. */
#pragma once

#include "results/render/page.h"

void html_board(const Page *page, const Game *game, const Input *input, Marks blamed);
void html_explorer(const Page *page, const Analysis *analysis);
void html_coin_map(const Page *page, const Analysis *analysis, const Takes *takes);
void html_speed_chart(const Page *page, const Timings *timings, const Timing *group);
void html_line_chart(const Page *page, const LineChart *chart);

/* A logarithmic scale of nanoseconds, on which 0.1 and 20 can both be read. Its ticks are numbered:
 * tick 0 is 1 ns, and they go on 2, 5, 10, 20 above it and 0.5, 0.2, 0.1 below. */

typedef struct {
    int first, last; /* ticks; equal until a value is included */
} Scale;

/* Widens the scale to hold `ns`, which is positive. */
void scale_include(Scale *scale, double ns);

/* Returns where `ns` lies on the scale, from 0 at the first tick to 1 at the last. */
double scale_place(Scale scale, double ns);

double tick_value(int tick);
ShortText tick_label(int tick);

/* Returns "major" for a tick that is always labelled, "minor" for one that is labelled only on a
 * wide screen, and NULL for one that is left out. */
const char *tick_style(Scale scale, int tick);
