/* A run as text. Each section starts with a blank line, and prints nothing if it has no data. */
#pragma once

#include "core/records.h"
#include "results/render/text_writer.h"

void text_run(const TextWriter *writer, const Run *run);

void text_verifications(const TextWriter *writer, const Verifications *verifications);
void text_analysis(const TextWriter *writer, const Analysis *analysis);
void text_timings(const TextWriter *writer, const Timings *timings);
