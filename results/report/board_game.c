#include "results/report/sections.h"

#include <math.h>

#include "core/game/rules.h"

static const Outcome results[] = {OUTCOME_A, OUTCOME_DRAW, OUTCOME_B};

static void put_value(const Page *page, const Analysis *analysis, const Totals *totals)
{
    static const char *const values[] = {"its value is unknown", "A wins", "B wins",
                                         "it is a draw"};
    const Game *game = &analysis->game;
    Sentence text = {""};
    if (!page->markup->is_brief)
        TEXT_SET(text.text,
                 "On a board of %d by %d, %swhoever first has %d in a row %s. A plays X and moves "
                 "first; B plays O. ",
                 game->shape.rows, game->shape.columns,
                 game->gravity ? "each mark falls to the lowest empty cell of its column, and "
                               : "",
                 game->shape.k, game->misere ? "loses" : "wins");
    TEXT_APPEND(text.text, "With perfect play %s", values[analysis->value]);
    if (analysis->ends_in)
        TEXT_APPEND(text.text, " in %d move%s (both players' moves count)", analysis->ends_in,
                    plural((uint64_t)analysis->ends_in));
    if (!analysis_is_counted(analysis)) {
        TEXT_APPEND(text.text, ". It was solved by search, so its positions were not counted");
    } else if (page->markup->is_brief) {
        TEXT_APPEND(text.text, ". Games: %s", count_grouped(totals->games).text);
        if (analysis->flawless_games)
            TEXT_APPEND(text.text, "; with no error by either side: %s",
                        count_grouped(analysis->flawless_games).text);
    }
    page_put(page, PART_PARAGRAPH, "%s.", text.text);
}

static void put_totals(const Page *page, const Analysis *analysis, const Totals *totals)
{
    page_open_styled(page, PART_FACTS, "totals");
    page_fact(page, "Positions", count_grouped(totals->positions).text);
    if (totals->unique)
        page_fact(page, "Up to symmetry", count_grouped(totals->unique).text);
    page_fact(page, "Move sequences", count_grouped(totals->sequences).text);
    page_fact(page, "Finished games", count_grouped(totals->games).text);
    if (analysis->flawless_games)
        page_fact(page, "Flawless games", count_grouped(analysis->flawless_games).text);
    page_close(page, PART_FACTS);
}

/* With gravity only the bottom row can be played, and people count its columns from 1. */
static void put_openings(Page *page, const Analysis *analysis)
{
    static const char *const values[] = {"?", "A wins", "B wins", "Draw"};
    static const char *const styles[] = {"value", "value a", "value b", "value draw"};
    const Game *game = &analysis->game;
    int columns = game->shape.columns;
    page_card(page, "openings", "The value of each opening");
    page_put(page, PART_EXPLANATION, "With perfect play, once A has started there.");
    page_table(page, 1, HEADINGS(game->gravity ? "Column" : ""));
    for (int column = 0; column < columns; column++)
        page_cell(page, "", short_text("%d", column + game->gravity).text);
    page_row_end(page);
    bool all_proved = true;
    FOR_EACH_CELL (cell, legal_moves(game, (Position){0})) {
        Outcome value = analysis->openings[cell];
        all_proved &= value != OUTCOME_PENDING;
        if (cell % columns == 0)
            page_cell(page, "", game->gravity ? "Value" : short_text("%d", cell / columns).text);
        page_cell(page, styles[value], values[value]);
        if (cell % columns == columns - 1)
            page_row_end(page);
    }
    page_close(page, PART_TABLE);
    if (!all_proved)
        page_put(page, PART_ASIDE,
                 "An opening marked ? was not proved within the search's budget. To go on, give "
                 "the empty board to judge --deep.");
    page_close(page, PART_CARD);
}

/* Counts from this size up are rounded, since five columns of them would not fit the page. */
#define LONG_COUNT ((Count)1e12)

typedef ShortText NumberStyle(Count count);

static ShortText count_rounded(Count count)
{
    static const char *const raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    if (count < LONG_COUNT)
        return count_grouped(count);
    ShortText plain = short_text("%.3e", (double)count); /* as 1.234e+15 */
    return short_text("%.5s × 10%s%s", plain.text, raised[plain.text[7] - '0'],
                      raised[plain.text[8] - '0']);
}

static void put_count(Page *page, Count count, NumberStyle *spell)
{
    page_cell(page, count ? "" : "zero", spell(count).text);
}

static Count total_of(const Count counts[OUTCOME_COUNT])
{
    return counts[OUTCOME_A] + counts[OUTCOME_DRAW] + counts[OUTCOME_B] + counts[OUTCOME_PENDING];
}

/* Starts a row with its label, its total and the count of each result. */
static void put_counts(Page *page, const char *label, const Count counts[OUTCOME_COUNT],
                       NumberStyle *spell)
{
    page_cell(page, "", label);
    put_count(page, total_of(counts), spell);
    for (size_t i = 0; i < LENGTH(results); i++)
        put_count(page, counts[results[i]], spell);
}

static void end_headings(Page *page, const char *style, const char *bars)
{
    if (page->markup->bars)
        page_cell(page, style, bars);
    page_row_end(page);
}

static void end_counts(Page *page, const Count counts[OUTCOME_COUNT])
{
    double shares[OUTCOME_COUNT] = {0};
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        shares[outcome] = counts[outcome] ? (double)counts[outcome] / (double)total_of(counts) : 0;
    if (page->markup->bars)
        page->markup->bars(page, "shares", shares);
    page_row_end(page);
}

static void start_counts(Page *page, const char *total)
{
    page_table(page, 1, HEADINGS("Ply", total));
    page_cell(page, "key a", "A wins");
    page_cell(page, "key draw", "Draw");
    page_cell(page, "key b", "B wins");
}

static void put_sequence_row(Page *page, const char *label, const Count counts[OUTCOME_COUNT],
                             NumberStyle *spell)
{
    put_counts(page, label, counts, spell);
    put_count(page, counts[OUTCOME_PENDING], spell);
    end_counts(page, counts);
}

/* A brief report has no table of sequences, so their totals join the positions. */
static void put_position_row(Page *page, const char *label, const uint64_t positions[OUTCOME_COUNT],
                             const uint64_t *unique, const Count sequences[OUTCOME_COUNT])
{
    Count counts[OUTCOME_COUNT];
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        counts[outcome] = positions[outcome];
    put_counts(page, label, counts, count_grouped);
    if (unique)
        put_count(page, *unique, count_grouped);
    if (page->markup->is_brief) {
        put_count(page, total_of(sequences), count_grouped);
        put_count(page, sequences[OUTCOME_A] + sequences[OUTCOME_B], count_grouped);
    }
    end_counts(page, counts);
}

static void put_sequence_table(Page *page, const Analysis *analysis, const Totals *totals,
                               NumberStyle *spell)
{
    start_counts(page, "Sequences");
    page_cell(page, "key pending", "Pending");
    end_headings(page, "text shares", "Share");
    for (int ply = 1; ply <= shape_cells(analysis->game.shape); ply++)
        put_sequence_row(page, short_text("%d", ply).text, analysis->plies[ply].sequences, spell);
    put_sequence_row(page, "All", totals->sequences_by_result, spell);
    page_close(page, PART_TABLE);
}

static void put_sequences(Page *page, const Analysis *analysis, const Totals *totals)
{
    page_card(page, "counts", "Sequences by ply and result");
    page_put(page, PART_EXPLANATION,
             "Every legal list of moves, by its length: a ply is one player's move. Those that "
             "are not pending are the finished games.");
    put_sequence_table(page, analysis, totals, count_rounded);
    if (totals->sequences >= LONG_COUNT) {
        page_open(page, PART_DETAILS);
        page_put(page, PART_SUMMARY, "The exact counts");
        put_sequence_table(page, analysis, totals, count_grouped);
        page_close(page, PART_DETAILS);
    }
    page_close(page, PART_CARD);
}

static void put_positions(Page *page, const Analysis *analysis, const Totals *totals)
{
    page_card(page, "counts", "Positions by ply and value");
    page_put(page, PART_EXPLANATION,
             "Every position that play can reach, by the result of perfect play from there.");
    start_counts(page, "Positions");
    if (totals->unique)
        page_cell(page, "", "Up to symmetry");
    if (page->markup->is_brief) {
        page_cell(page, "", "Sequences");
        page_cell(page, "", "End in a line");
    }
    end_headings(page, "text shares", "Share");
    for (int number = 0; number <= shape_cells(analysis->game.shape); number++) {
        const Ply *ply = &analysis->plies[number];
        put_position_row(page, short_text("%d", number).text, ply->positions,
                         totals->unique ? &ply->unique : NULL, ply->sequences);
    }
    put_position_row(page, "All", totals->positions_by_value,
                     totals->unique ? &totals->unique : NULL, totals->sequences_by_result);
    page_close(page, PART_TABLE);
    page_close(page, PART_CARD);
}

static void put_lengths(Page *page, const Analysis *analysis)
{
    uint64_t most = 0;
    for (int length = 0; length < analysis->length_count; length++)
        most = MAX(most, MAX(analysis->lengths[length].wins[0], analysis->lengths[length].wins[1]));
    page_card(page, "", "Positions by the length of the win");
    page_put(page, PART_EXPLANATION,
             "The moves that both players have left, when the winner hurries and the loser "
             "delays. A finished game has 0.");
    page_table(page, 1, HEADINGS("Ends in"));
    page_cell(page, "key a", "A wins");
    page_cell(page, "key b", "B wins");
    end_headings(page, "text bars", "On a logarithmic scale");
    for (int length = 0; length < analysis->length_count; length++) {
        const uint64_t *wins = analysis->lengths[length].wins;
        page_cell(page, "", short_text("%d", length).text);
        put_count(page, wins[0], count_grouped);
        put_count(page, wins[1], count_grouped);
        double shares[OUTCOME_COUNT] = {[OUTCOME_A] = log1p((double)wins[0]) / log1p((double)most),
                                        [OUTCOME_B] = log1p((double)wins[1]) / log1p((double)most)};
        if (page->markup->bars)
            page->markup->bars(page, "bars", shares);
        page_row_end(page);
    }
    page_close(page, PART_TABLE);
    if (analysis->longest_win.kind != INPUT_NONE) {
        int length = analysis->length_count - 1;
        int mover = position_mover(analysis->longest_win.board);
        bool mover_wins = length % 2 != analysis->game.misere;
        page_put(page, PART_PARAGRAPH, "One of the longest: %c is to move, and %s in %d.",
                 "AB"[mover], mover_wins ? "wins" : "loses", length);
        page->markup->input(page, &analysis->game, &analysis->longest_win, 0);
    }
    page_close(page, PART_CARD);
}

static void put_odds(Page *page, const Analysis *analysis, const Totals *totals)
{
    static const char *const names[] = {"A wins", "Draw", "B wins"};
    page_card(page, "", "When both sides move at random");
    page_table(page, 1, HEADINGS("Result", "Chance", "Exactly"));
    if (page->markup->is_brief) /* Other reports have these in the table of sequences. */
        page_cell(page, "", "Games");
    page_row_end(page);
    for (size_t i = 0; i < LENGTH(results); i++) {
        Fraction odds = analysis_odds(analysis, results[i]);
        double percent = 100 * (double)odds.numerator / (double)odds.denominator;
        page_cell(page, "", names[i]);
        page_cell(page, "",
                  odds.numerator ? short_text("%s%%", figure_text(percent).text).text : "0%");
        page_cell(
            page, "",
            short_text("%s/%s", count_text(odds.numerator).text, count_text(odds.denominator).text)
                .text);
        if (page->markup->is_brief)
            put_count(page, totals->sequences_by_result[results[i]], count_grouped);
        page_row_end(page);
    }
    page_close(page, PART_TABLE);
    page_close(page, PART_CARD);
}

void report_board_game(Page *page, const Analysis *analysis)
{
    Totals totals = plies_total(analysis->plies);
    page_section(page, "The game: %s", analysis->game.name);
    put_value(page, analysis, &totals);
    bool counted = analysis_is_counted(analysis);
    if (counted && !page->markup->is_brief) {
        put_totals(page, analysis, &totals);
        if (analysis->flawless_games)
            page_put(page, PART_EXPLANATION, "In a flawless game no move changes the value.");
        put_sequences(page, analysis, &totals);
    }
    page_open(page, PART_COLUMNS);
    put_openings(page, analysis);
    if (page->markup->explorer)
        page->markup->explorer(page, analysis);
    page_close(page, PART_COLUMNS);
    if (counted) {
        put_positions(page, analysis, &totals);
        if (analysis->length_count)
            put_lengths(page, analysis);
        put_odds(page, analysis, &totals);
    }
    page_close(page, PART_SECTION);
}
