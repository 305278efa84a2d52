/* The report of a run: one outline, for HTML and Markdown alike. */
#pragma once

#include "results/render/page.h"

bool report_print(FILE *out, const Markup *markup, const Run *run, const Trends *trends,
                  Error *error);
