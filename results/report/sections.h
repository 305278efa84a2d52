/* The sections of a report. Each writes nothing if it has no data. */
#pragma once

#include "results/render/page.h"

void report_verifications(Page *page, const Verifications *verifications);
bool report_speed(Page *page, const Timings *timings, Error *error);
void report_board_game(Page *page, const Analysis *analysis);
bool report_coin_game(Page *page, const Run *run, const Analysis *analysis, Error *error);
bool report_trends(Page *page, const Trends *trends, Error *error);
