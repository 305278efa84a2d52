/* The body of text_analysis for a coin game. */
#pragma once

#include "core/records.h"
#include "results/text/pen.h"

void text_coin_analysis(const Pen *pen, const Analysis *analysis);
