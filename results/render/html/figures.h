/* What html_markup draws with. Private to results/render/html/.
 *
 * Charts are SVG without a viewBox: x is in percent and y in pixels, so that they stretch to any
 * width while their text and markers keep their size. */
#pragma once

#include "results/render/page.h"

void html_input(const Page *page, Shape shape, const Input *input);
void html_openings(const Page *page, const Analysis *analysis);
void html_explorer(const Page *page, const Analysis *analysis);
void html_coin_map(const Page *page, const Analysis *analysis, const Takes *takes);
void html_speed_chart(const Page *page, const Timings *timings, const Timing *group);
bool html_growth_chart(const Page *page, const Timings *timings, WorkloadKind workload,
                       Error *error);
bool html_trend_chart(const Page *page, const Trend *trend, Error *error);

/* The class that gives an outcome its colour. */
const char *html_outcome_style(Outcome outcome);
