/* A run as text. Each section starts with a blank line, and prints nothing if it has no data. */
#pragma once

#include "core/records.h"
#include "results/render/text_writer.h"

void text_run(const Pen *pen, const Run *run);

void text_verifications(const Pen *pen, const Verifications *verifications);
void text_analysis(const Pen *pen, const Analysis *analysis);
void text_timings(const Pen *pen, const Timings *timings);
