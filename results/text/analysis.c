#include "results/text/run.h"

void text_analysis(const Pen *pen, const Analysis *analysis)
{
    const Game *game = &analysis->game;
    char line[512];
    pen_print(pen, INK_BOLD, "\nAnalysis: %s\n", game->name);
    if (game->kind == GAME_COINS) {
        TEXT_SET(line, "Of the pairs up to %d, Alice wins %s and Bob %s.", analysis->max,
                 count_grouped(analysis->pairs[OUTCOME_A]).text,
                 count_grouped(analysis->pairs[OUTCOME_B]).text);
    } else {
        Totals totals = plies_total(analysis->plies);
        TEXT_SET(line, "Value: %s. %s positions, %s finished games, %s sequences.",
                 outcome_name(game, analysis->value), count_grouped(totals.positions).text,
                 count_grouped(totals.games).text, count_grouped(totals.sequences).text);
    }
    pen_paragraph(pen, INK_PLAIN, "  ", line);
}
