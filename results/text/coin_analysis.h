/* The body of text_analysis for a coin game. */
#pragma once

#include "core/records.h"
#include "results/render/text_writer.h"

void text_coin_analysis(const TextWriter *writer, const Analysis *analysis);
