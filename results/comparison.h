/* What `compare` shows. */
#pragma once

#include "core/comparison.h"
#include "results/text/pen.h"

void comparison_print_text(const Pen *pen, const Comparison *comparison);
bool comparison_print_json(FILE *out, const Comparison *comparison, Error *error);
