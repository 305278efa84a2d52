/* The report of a run: one outline, for text, Markdown and HTML alike. */
#pragma once

#include "results/render/page.h"

bool report_print(const TextWriter *writer, const Markup *markup, const Run *run,
                  const Trends *trends, Error *error);
