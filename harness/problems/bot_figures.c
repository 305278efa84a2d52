/* A bot's figures, for programs and for people. */
#include <math.h>

#include "harness/problems/bot.h"

/* A share that is not quite none, or not quite all, must not look as if it were. */
static ShortText percentage(double share)
{
    if (share > 0 && share < 0.0005)
        return short_text("under 0.1%%");
    if (share < 1 - 1e-12 && share >= 0.9995)
        return short_text("over 99.9%%");
    return short_text("%.1f%%", 100 * share);
}

static void append_tree(const FollowedSide *tree, const char *side, Verification *row)
{
    double games = (double)tree->games;
    if (!isnan(tree->exploitability))
        TEXT_APPEND(row->reason, "\nexploitability as %s: %.4g", side, tree->exploitability);
    TEXT_APPEND(row->reason, "\nagainst random play as %s: ", side);
    if (tree->games)
        TEXT_APPEND(row->reason, "wins %.0f, draws %.0f, loses %.0f in %.0f", tree->win * games,
                    tree->draw * games, tree->loss * games, games);
    else
        TEXT_APPEND(row->reason, "wins %s, draws %s, loses %s", percentage(tree->win).text,
                    percentage(tree->draw).text, percentage(tree->loss).text);
}

/* If either side may start, `sides` is for the games that X starts. */
void bot_note_figures(const Bot *bot, const FollowedSide followed[2][2], Verification *row)
{
    unsigned starters = bot->function->starters;
    FOR_EACH_CELL (side, bot->sides) {
        SideMeasures *measures = &row->sides[side];
        FOR_EACH_CELL (first, bot_doubt(bot) ? 0 : starters) {
            const FollowedSide *tree = &followed[first][side];
            if (isnan(tree->win))
                continue;
            append_tree(tree, short_text("%c%s", "XO"[side], first ? ", O starting" : "").text,
                        row);
            if (first != first_cell(starters))
                continue;
            measures->exploitability = tree->exploitability;
            measures->against_random.win = tree->win;
            measures->against_random.draw = tree->draw;
            measures->against_random.loss = tree->loss;
        }
        uint64_t positions = 0;
        for (int ply = 0; ply < MAX_CELLS; ply++)
            positions += measures->plies[ply].positions;
        if (positions)
            TEXT_APPEND(row->reason, "\nkeeps the value as %c: %s of its moves in %s position%s",
                        "XO"[side], percentage(measures->keeps_value).text,
                        count_grouped(positions).text, plural(positions));
    }
}
