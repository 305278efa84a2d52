/* What `compare` shows. */
#pragma once

#include "results/compare/comparison.h"
#include "results/render/text_writer.h"

void comparison_print_text(const TextWriter *writer, const Comparison *comparison);
bool comparison_print_json(FILE *out, const Comparison *comparison, Error *error);
