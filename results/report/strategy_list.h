/* What `list` shows: which strategies serve which games. */
#pragma once

#include "results/render/text_writer.h"

typedef struct {
    const Game *game;
    const char *strategy, *summary;
    char declined[256]; /* the reason, or empty if it is available */
} StrategyInfo;

/* Those of one game are adjacent. */
typedef LIST(StrategyInfo) StrategyInfos;

void strategy_list_print_text(const TextWriter *writer, const StrategyInfos *infos);
bool strategy_list_print_json(FILE *out, const StrategyInfos *infos, Error *error);
