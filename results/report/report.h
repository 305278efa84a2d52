/* What the commands print for people. */
#pragma once

#include "core/judgement.h"
#include "results/compare/compare.h"
#include "results/render/page.h"
#include "results/store/store.h"

/* The report of a run: one outline, for text, Markdown and HTML alike. */

typedef enum {
    DETAIL_ALL,
    DETAIL_FINDINGS, /* with no tables, except to show what went wrong */
} Detail;

bool report_print(const TextWriter *writer, const Markup *markup, Detail detail, const Run *run,
                  const Trends *trends, Error *error);

/* What `history` shows: a line for each stored run. */

bool history_print(const TextWriter *writer, Store *store, bool as_json, Error *error);

/* What `compare` shows. */

bool comparison_print_text(const TextWriter *writer, const Comparison *comparison, Error *error);
bool comparison_print_json(FILE *out, const Comparison *comparison, Error *error);

/* What `judge` prints as text. */

/* Prints a judgement in full, with the board drawn and every move's value on it. */
void judgement_print(const TextWriter *writer, const Game *game, const Judgement *judgement);

/* Prints a judgement as a row of a table. The first row comes with the headings. */
void judgement_print_line(const TextWriter *writer, const Game *game, const Judgement *judgement,
                          bool first);

typedef struct {
    char text[6144];
} SummaryText;

/* Writes a summary with one sentence on each line. `title` may be NULL. `place` is what cases are
 * numbered by, such as "line"; if it is NULL, as for a total of several files, they are only
 * counted. */
SummaryText summary_text(const Game *game, const Summary *summary, const char *title,
                         const char *place);

/* What `list` shows: which strategies serve which games. */

typedef struct {
    const Game *game;
    const char *strategy, *summary;
    char declined[256]; /* the reason, or empty if it is available */
} StrategyInfo;

/* In this list, the strategies of one game are adjacent. */
typedef LIST(StrategyInfo) StrategyInfos;

void strategy_list_print_text(const TextWriter *writer, const StrategyInfos *infos);
bool strategy_list_print_json(FILE *out, const StrategyInfos *infos, Error *error);
