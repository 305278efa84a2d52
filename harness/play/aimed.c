/* The suite for a board that is too large for chance to bring up every line. Each game is aimed at
 * some cells: one side takes them, and no other line is completed on the way. */
#include <stdlib.h>

#include "enumerate/playouts.h"
#include "harness/play/judge.h"

enum { ATTEMPTS = 60, MOST_ATTEMPTS = 4000, DRAWS = 8, LAST_MOVE_WINS = 3 };

typedef struct {
    const Oracle *oracle;
    Random random;
    Scripts *scripts;
    LIST(Marks) false_lines; /* those that no game has yet */
} Planner;

/* Returns the shortest game that was found with no other line, which is empty if there was none. */
static Moves aim_at(Planner *planner, Pattern aim)
{
    const Oracle *oracle = planner->oracle;
    int lines = lines_within(oracle->shape, aim.own).count;
    Moves best = {0};
    for (int i = 0; i < ATTEMPTS; i++) {
        Moves moves;
        if (playout_steered(oracle, aim, &planner->random, &moves) &&
            lines_within(oracle->shape, moves_position(&moves).marks[aim.player]).count == lines &&
            (!best.length || moves.length < best.length))
            best = moves;
        if (aim.last && !best.length)
            break; /* One search for a line is already a long one. */
    }
    return best;
}

/* Tells whether a side holds the cells with a move still to come, which shows that play goes on. */
static bool plays_past(Moves moves, Marks cells)
{
    moves.length--;
    Position position = moves_position(&moves);
    return !(cells & ~position.marks[0]) || !(cells & ~position.marks[1]);
}

static bool add_game(Planner *planner, Moves moves, int most_plies, Error *error)
{
    size_t kept = 0;
    FOR_EACH (cells, &planner->false_lines)
        if (!plays_past(moves, *cells))
            planner->false_lines.items[kept++] = *cells;
    planner->false_lines.count = kept;
    return !moves.length ||
           LIST_ADD(planner->scripts, ((Script){.cells = moves, .most_plies = most_plies}), error);
}

/* Many programs look outwards from the last mark, so the games differ in which cell that is. */
static bool add_win(Planner *planner, Marks line, int side, Error *error)
{
    Shape shape = planner->oracle->shape;
    Marks ends = reference_last_marks(shape, line);
    FOR_EACH_CELL (cell, planner->oracle->game.gravity ? line : 0)
        if (shifted_up(shape, cell_bit(cell)) & line)
            ends &= ~cell_bit(cell);
    size_t count = (size_t)mark_count(ends);
    size_t turn = count ? random_below(&planner->random, count) : 0;
    Moves moves = {0};
    for (size_t i = 0; i < count && !moves.length; i++)
        moves = aim_at(planner,
                       (Pattern){side, line, .last = cell_bit(nth_cell(ends, (turn + i) % count))});
    return add_game(planner, moves, 0, error);
}

/* A program that counts exactly k misses a longer line, so each side gets one in each direction. */
static bool add_long_wins(Planner *planner, Error *error)
{
    const LineList *lines = &planner->oracle->lines;
    Marks strides_done[2] = {0, 0};
    bool ok = true;
    for (int i = 2 * lines->count - 1; ok && i >= 0; i--) {
        Marks line = lines->cells[i / 2];
        int stride = first_cell(line & (line - 1)) - first_cell(line);
        Marks longer = line | line >> stride;
        if (has_cell(strides_done[i % 2], stride) ||
            lines_within(planner->oracle->shape, longer).count != 2)
            continue;
        size_t before = planner->scripts->count;
        ok = add_win(planner, longer, i % 2, error);
        strides_done[i % 2] |= planner->scripts->count > before ? cell_bit(stride) : 0;
    }
    return ok;
}

/* Adds a draw, or a win on the last move: the one of many that has the most false lines. */
static bool add_full_board(Planner *planner, bool is_drawn, Error *error)
{
    const Oracle *oracle = planner->oracle;
    Moves best = {0};
    int most = -1;
    for (int i = 0, found = 0; i < MOST_ATTEMPTS && found < ATTEMPTS; i++) {
        Moves moves;
        if (!playout_steered(oracle, (Pattern){0}, &planner->random, &moves))
            continue;
        Marks last_mover = moves_position(&moves).marks[(moves.length - 1) % 2];
        if (holds_line(&oracle->lines, last_mover) == is_drawn)
            continue;
        int count = 0;
        FOR_EACH (cells, &planner->false_lines)
            count += plays_past(moves, *cells);
        best = count > most ? moves : best;
        most = MAX(count, most);
        found++;
    }
    return add_game(planner, best, 0, error);
}

/* A line that runs off the board may come back at the far edge, as with Python's index -1, or in
 * the next row or column of a flat array. */
typedef enum { AT_FAR_EDGE, IN_NEXT_ROW, IN_NEXT_COLUMN, WRAPS } Wrap;

static Marks wrapped_line(Shape shape, int start, int direction, Wrap wrap)
{
    static const int steps[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    Marks cells = 0;
    for (int i = 0; i < shape.k; i++) {
        int row = start / shape.columns + i * steps[direction][0];
        int column = start % shape.columns + i * steps[direction][1];
        int by_rows = row * shape.columns + column;
        int by_columns = column * shape.rows + row;
        int cell = wrap == AT_FAR_EDGE
                       ? shape_cell(shape, row % shape.rows,
                                    (column + shape.k * shape.columns) % shape.columns)
                   : wrap == IN_NEXT_ROW
                       ? shape_cell(shape, by_rows / shape.columns, by_rows % shape.columns)
                       : shape_cell(shape, by_columns % shape.rows, by_columns / shape.rows);
        if (cell == OFF_BOARD)
            return 0;
        cells |= cell_bit(cell);
    }
    return cells;
}

static bool list_false_lines(Planner *planner, Error *error)
{
    Shape shape = planner->oracle->shape;
    FOR_EACH_CELL (start, shape_marks(shape)) {
        for (int kind = 0; kind < 4 * WRAPS; kind++) {
            Marks cells = wrapped_line(shape, start, kind % 4, (Wrap)(kind / 4));
            if (mark_count(cells) == shape.k && !holds_line(&planner->oracle->lines, cells) &&
                !LIST_ADD(&planner->false_lines, cells, error))
                return false;
        }
    }
    return true;
}

bool aimed_list(const Game *game, Scripts *scripts, Error *error)
{
    Oracle *oracle = oracle_for(game, error);
    Planner planner = {.oracle = oracle, .scripts = scripts};
    bool ok = oracle && list_false_lines(&planner, error);
    for (int i = 0; ok && i < 2 * oracle->lines.count; i++)
        ok = add_win(&planner, oracle->lines.cells[i / 2], i % 2, error);
    ok = ok && add_long_wins(&planner, error);
    for (int i = 0; ok && i < DRAWS + LAST_MOVE_WINS; i++)
        ok = add_full_board(&planner, i < DRAWS, error);
    while (ok && planner.false_lines.count) {
        Marks cells = planner.false_lines.items[--planner.false_lines.count];
        Moves moves = aim_at(&planner, (Pattern){.player = 0, .own = cells});
        moves = moves.length ? moves : aim_at(&planner, (Pattern){.player = 1, .own = cells});
        Marks next = moves.length ? legal_moves(game, moves_position(&moves)) : 0;
        if (!next)
            continue;
        moves.cells[moves.length++] = (uint8_t)first_cell(next);
        ok = add_game(&planner, moves, moves.length, error);
    }
    free(planner.false_lines.items);
    free(oracle);
    return ok;
}
