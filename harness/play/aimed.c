/* The suite for a board that is too large for chance to bring up every line. Each game is aimed at
 * some cells: one side takes them, and no other line is completed on the way. */
#include <stdlib.h>

#include "harness/play/judge.h"

enum { ATTEMPTS = 60, MOST_ATTEMPTS = 4000, DRAWS = 8, LAST_MOVE_WINS = 3 };

typedef struct {
    const Game *game;
    LineList lines;
    Random random;
    Scripts *scripts;
    LIST(Marks) false_lines; /* those that no game has yet */
} Planner;

typedef struct {
    Marks cells;
    int side;
    Marks last; /* the one that is to be taken last, if any */
} Aim;

static bool add_move(Planner *planner, Marks cells, Moves *moves)
{
    if (cells)
        moves->cells[moves->length++] =
            (uint8_t)nth_cell(cells, random_below(&planner->random, (uint64_t)mark_count(cells)));
    return cells;
}

static Marks quiet_moves(const Planner *planner, Position position)
{
    return legal_moves(planner->game, position) &
           ~completing_cells(&planner->lines, position.marks[position_mover(position)]);
}

/* The cells under the aim's must be filled first, by either side. Where that is tried too eagerly
 * it can fail every time, so some moves are left to chance. */
static bool attempt(Planner *planner, Aim aim, bool is_eager, Moves *moves)
{
    Shape shape = planner->game->shape;
    Marks under = 0;
    for (int cell = shape.columns; planner->game->gravity && cell < shape_cells(shape); cell++)
        under |= (Marks)has_cell(aim.cells | under, cell - shape.columns) << cell;
    *moves = (Moves){0};
    for (Position at = {{0, 0}}; aim.cells & ~at.marks[aim.side]; at = moves_position(moves)) {
        Marks lacking = aim.cells & ~at.marks[aim.side];
        Marks wanted =
            position_mover(at) == aim.side ? lacking & legal_moves(planner->game, at) : 0;
        Marks quiet = quiet_moves(planner, at);
        Marks spare = quiet & ~aim.cells;
        bool hurries = is_eager || random_below(&planner->random, 2);
        if (!add_move(planner, lacking == aim.last ? wanted : wanted & quiet & ~aim.last, moves) &&
            !add_move(planner, hurries && spare & under ? spare & under : spare, moves))
            return false;
    }
    return lines_within(shape, moves_position(moves).marks[aim.side]).count == (aim.last != 0);
}

/* Returns the shortest game that was found, which is empty if there was none. */
static Moves aim_at(Planner *planner, Aim aim)
{
    Moves best = {0};
    for (int i = 0; i < (best.length ? ATTEMPTS : MOST_ATTEMPTS); i++) {
        Moves moves;
        if (attempt(planner, aim, i < ATTEMPTS, &moves) &&
            (!best.length || moves.length < best.length))
            best = moves;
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
    Marks ends = line;
    FOR_EACH_CELL (cell, planner->game->gravity ? line : 0)
        if (shifted_up(planner->game->shape, cell_bit(cell)) & line)
            ends -= cell_bit(cell);
    size_t count = (size_t)mark_count(ends);
    size_t turn = random_below(&planner->random, count);
    Moves moves = {0};
    for (size_t i = 0; i < count && !moves.length; i++)
        moves = aim_at(planner, (Aim){line, side, cell_bit(nth_cell(ends, (turn + i) % count))});
    return add_game(planner, moves, 0, error);
}

/* Adds a draw, or a win on the last move: the one of many that has the most false lines. */
static bool add_full_board(Planner *planner, bool is_drawn, Error *error)
{
    Moves best = {0};
    int most = -1;
    for (int i = 0, found = 0; i < MOST_ATTEMPTS && found < ATTEMPTS; i++) {
        Moves moves = {0};
        while (add_move(planner, quiet_moves(planner, moves_position(&moves)), &moves))
            continue;
        if (mark_count(empty_cells(planner->game->shape, moves_position(&moves))) != !is_drawn)
            continue;
        add_move(planner, legal_moves(planner->game, moves_position(&moves)), &moves);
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
    Shape shape = planner->game->shape;
    FOR_EACH_CELL (start, shape_marks(shape)) {
        for (int kind = 0; kind < 4 * WRAPS; kind++) {
            Marks cells = wrapped_line(shape, start, kind % 4, (Wrap)(kind / 4));
            if (mark_count(cells) == shape.k && !holds_line(&planner->lines, cells) &&
                !LIST_ADD(&planner->false_lines, cells, error))
                return false;
        }
    }
    return true;
}

bool aimed_list(const Game *game, Scripts *scripts, Error *error)
{
    Planner planner = {.game = game, .lines = board_lines(game->shape), .scripts = scripts};
    bool ok = list_false_lines(&planner, error);
    for (int i = 0; ok && i < 2 * planner.lines.count; i++)
        ok = add_win(&planner, planner.lines.cells[i / 2], i % 2, error);
    for (int i = 0; ok && i < DRAWS + LAST_MOVE_WINS; i++)
        ok = add_full_board(&planner, i < DRAWS, error);
    while (ok && planner.false_lines.count) {
        Marks cells = planner.false_lines.items[--planner.false_lines.count];
        Moves moves = aim_at(&planner, (Aim){cells, 0, 0});
        moves = moves.length ? moves : aim_at(&planner, (Aim){cells, 1, 0});
        if (moves.length && add_move(&planner, legal_moves(game, moves_position(&moves)), &moves))
            ok = add_game(&planner, moves, moves.length, error);
    }
    free(planner.false_lines.items);
    return ok;
}
