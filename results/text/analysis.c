#include <string.h>

#include "results/text/coin_analysis.h"
#include "results/text/run.h"

enum { INDENT = 2, GAP = 2 };

/* A heading, a line for each ply, and their total. */
typedef struct {
    ShortText lines[MAX_SOLVED_CELLS + 3];
    int count, width;
} TextColumn;

static const Outcome results[] = {OUTCOME_A, OUTCOME_DRAW, OUTCOME_B};

static void print_openings(const TextWriter *writer, const Analysis *analysis)
{
    static const TextStyle styles[] = {
        [OUTCOME_A] = STYLE_GOOD, [OUTCOME_B] = STYLE_BAD, [OUTCOME_DRAW] = STYLE_PLAIN};
    Shape shape = analysis->game.shape;
    CellLabel labels[MAX_SOLVED_CELLS];
    for (int cell = 0; cell < shape_cells(shape); cell++) {
        TEXT_SET(labels[cell].text, "%s", outcome_name(&analysis->game, analysis->openings[cell]));
        labels[cell].style = styles[analysis->openings[cell]];
    }
    write_grid(writer, shape, labels, 0, INDENT);
}

static void column_add(TextColumn *column, ShortText line)
{
    column->lines[column->count++] = line;
    column->width = MAX(column->width, text_width(line.text));
}

typedef enum {
    POSITIONS,
    UNIQUE,
    WON_FOR_A,
    DRAWN,
    WON_FOR_B,
    SEQUENCES,
    WINS,
    FIGURE_COUNT
} Figure;

static Count figure_of(const Ply *ply, Figure figure)
{
    const uint64_t *positions = ply->positions;
    Count wins = ply->sequences[OUTCOME_A] + ply->sequences[OUTCOME_B];
    const Count figures[FIGURE_COUNT] = {
        [POSITIONS] = positions[OUTCOME_A] + positions[OUTCOME_DRAW] + positions[OUTCOME_B],
        [UNIQUE] = ply->unique,
        [WON_FOR_A] = positions[OUTCOME_A],
        [DRAWN] = positions[OUTCOME_DRAW],
        [WON_FOR_B] = positions[OUTCOME_B],
        [SEQUENCES] = wins + ply->sequences[OUTCOME_DRAW] + ply->sequences[OUTCOME_PENDING],
        [WINS] = wins};
    return figures[figure];
}

static TextColumn column_of(const Analysis *analysis, Figure figure)
{
    static const char *const headings[FIGURE_COUNT] = {
        "Positions", "Unique", "Won for A", "Drawn", "Won for B", "Sequences", "End in a line"};
    TextColumn column = {0};
    Count total = 0;
    column_add(&column, short_text("%s", headings[figure]));
    for (int ply = 0; ply <= shape_cells(analysis->game.shape); ply++) {
        Count count = figure_of(&analysis->plies[ply], figure);
        column_add(&column, count_grouped(count));
        total += count;
    }
    column_add(&column, count_grouped(total));
    return column;
}

static void print_columns(const TextWriter *writer, const TextColumn *columns, int count)
{
    int last = columns->count - 1;
    write_text(writer, STYLE_PLAIN, "\n");
    for (int line = 0; line <= last; line++) {
        TextStyle style = line == 0 ? STYLE_FAINT : line == last ? STYLE_BOLD : STYLE_PLAIN;
        ShortText ply = line == 0      ? short_text("Ply")
                        : line == last ? short_text("All")
                                       : short_text("%d", line - 1);
        write_text(writer, style, "%*s", INDENT + 3, ply.text);
        for (const TextColumn *column = columns; column < columns + count; column++)
            write_text(writer, style, "%*s", GAP + column->width, column->lines[line].text);
        write_text(writer, STYLE_PLAIN, "\n");
    }
}

/* One table if it fits, or else positions and sequences apart. */
static void print_plies(const TextWriter *writer, const Analysis *analysis)
{
    TextColumn columns[FIGURE_COUNT];
    int count = 0;
    int width = INDENT + 3;
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        if (figure != UNIQUE || analysis->plies[0].unique) {
            columns[count] = column_of(analysis, figure);
            width += GAP + columns[count++].width;
        }
    }
    int apart = width > PAGE_WIDTH ? FIGURE_COUNT - SEQUENCES : 0;
    print_columns(writer, columns, count - apart);
    if (apart)
        print_columns(writer, columns + count - apart, apart);
}

static void print_games(const TextWriter *writer, const Analysis *analysis, const Totals *totals)
{
    int width = MAX(text_width(count_grouped(totals->games).text), 5);
    write_text(writer, STYLE_FAINT, "\n  Result  %*s  Under random play\n", width, "Games");
    for (const Outcome *result = results; result < results + LENGTH(results); result++) {
        Fraction odds = analysis_odds(analysis, *result);
        char lead[PAGE_WIDTH];
        char exact[2 * sizeof(ShortText)];
        TEXT_SET(lead, "  %-6s  %*s  %6.2f%%", outcome_name(&analysis->game, *result), width,
                 count_grouped(totals->sequences_by_result[*result]).text,
                 100 * (double)odds.numerator / (double)odds.denominator);
        TEXT_SET(exact, " = %s/%s", count_text(odds.numerator).text,
                 count_text(odds.denominator).text);
        if (odds.denominator == 1)
            write_text(writer, STYLE_PLAIN, "%s\n", lead);
        else if (strlen(lead) + strlen(exact) <= PAGE_WIDTH)
            write_text(writer, STYLE_PLAIN, "%s%s\n", lead, exact);
        else
            write_text(writer, STYLE_PLAIN, "%s\n%*s\n", lead, PAGE_WIDTH, exact);
    }
    write_text(writer, STYLE_BOLD, "  All     %*s\n", width, count_grouped(totals->games).text);
}

static void print_board_analysis(const TextWriter *writer, const Analysis *analysis)
{
    static const char *const verdicts[] = {[OUTCOME_A] = "A, who moves first, wins",
                                           [OUTCOME_B] = "B, who moves second, wins",
                                           [OUTCOME_DRAW] = "it is a draw"};
    Totals totals = plies_total(analysis->plies);
    char line[256];
    TEXT_SET(line,
             "With perfect play %s. The value after each opening move:", verdicts[analysis->value]);
    write_paragraph(writer, STYLE_PLAIN, "  ", line);
    print_openings(writer, analysis);
    print_plies(writer, analysis);
    print_games(writer, analysis, &totals);
    if (analysis->flawless_games) {
        TEXT_SET(line, "In %s game%s neither side ever errs. Unique means up to symmetry.",
                 count_grouped(analysis->flawless_games).text, plural(analysis->flawless_games));
        write_text(writer, STYLE_PLAIN, "\n");
        write_paragraph(writer, STYLE_PLAIN, "  ", line);
    }
}

void text_analysis(const TextWriter *writer, const Analysis *analysis)
{
    write_text(writer, STYLE_BOLD, "\nAnalysis: %s\n", analysis->game.name);
    if (analysis->game.kind == GAME_COINS)
        text_coin_analysis(writer, analysis);
    else
        print_board_analysis(writer, analysis);
}
