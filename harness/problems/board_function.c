/* The positions that a function of a board is asked about, and the keeping of its answers. */
#include "harness/problems/board_function.h"

#include <stdlib.h>
#include <string.h>

#include "enumerate/playouts.h"

enum { MOST_LISTED_CELLS = 12, MOST_SEQUENCE_CELLS = 9, SAMPLED_POSITIONS = 30000 };

bool answers_add(Answers *answers, const char *text, const char *changed, Error *error)
{
    size_t start = answers->text.count;
    size_t size = strlen(text) + strlen(changed) + 2;
    if (!list_reserve(&answers->text.items, &answers->text.capacity, start + size, 1, error))
        return false;
    (void)stpcpy(stpcpy(answers->text.items + start, text) + 1, changed);
    answers->text.count += size;
    return LIST_ADD(&answers->starts, start, error);
}

void answers_free(Answers *answers)
{
    free(answers->text.items);
    free(answers->starts.items);
    *answers = (Answers){0};
}

Position query_board(const Query *query)
{
    Position board = moves_position(&query->moves);
    return (Position){{board.marks[query->first], board.marks[!query->first]}};
}

void settle_breakdown(Verification *row, const Query *query, const Answers *answers, size_t index)
{
    const char *answer = answer_at(answers, index);
    if (answers->ending && index >= answers->first_lacking)
        verification_settle(row, answers->ending);
    else
        verification_settle(row, *answer == '!' ? FINDING_CRASH : FINDING_UNCLEAR_CALL);
    TEXT_SET(row->reason, "%s", answer + 1);
    if (row->status == STATUS_ERROR)
        row->counterexample = (Input){.kind = INPUT_BOARD, .board = query_board(query)};
}

static bool add_query(Queries *queries, const Moves *moves, int first, Error *error)
{
    int last_mover = (first + moves->length + 1) % 2;
    Query query = {*moves, (uint8_t)first, (uint8_t)(moves->length ? last_mover : first)};
    return LIST_ADD(queries, query, error);
}

static uint64_t board_number(Position board, int cells)
{
    return board.marks[0] << cells | board.marks[1];
}

/* The list is its own queue, so positions come by ply. */
static bool list_all(const BoardFunction *function, int first, Queries *queries, Error *error)
{
    Shape shape = function->game.shape;
    int cells = shape_cells(shape);
    enum { LISTED = 1, EXPANDED = 2 };
    uint8_t *seen = allocate((size_t)1 << 2 * cells, 1, error);
    size_t start = queries->count;
    bool needs_move = function->takes_last_move || function->takes_each_move;
    bool ok = seen && add_query(queries, &(Moves){0}, first, error);
    for (size_t next = start; ok && next < queries->count; next++) {
        Moves moves = queries->items[next].moves;
        Position board = moves_position(&moves);
        uint8_t *state = &seen[board_number(board, cells)];
        if ((*state & EXPANDED && !function->takes_each_move) ||
            reference_has_line(shape, board.marks[!position_mover(board)]))
            continue;
        *state |= EXPANDED;
        moves.length++;
        FOR_EACH_CELL (cell, legal_moves(&function->game, board)) {
            uint8_t *child = &seen[board_number(position_after(board, cell), cells)];
            moves.cells[moves.length - 1] = (uint8_t)cell;
            ok = ok && ((*child && !needs_move) || add_query(queries, &moves, first, error));
            *child |= LISTED;
        }
    }
    if (ok && needs_move) /* The empty board has no last move. */
        memmove(queries->items + start, queries->items + start + 1,
                (--queries->count - start) * sizeof(Query));
    free(seen);
    return ok;
}

/* With gravity other marks must hold a pattern up, and they may not make a line. So a game is
 * searched for, and one for each last move if the pattern is a line. */
static bool add_stacked(const Oracle *oracle, Pattern pattern, int first, Random *random,
                        Queries *queries, Error *error)
{
    bool is_line = !pattern.gaps && holds_line(&oracle->lines, pattern.own);
    bool ok = true;
    FOR_EACH_CELL (last, is_line ? reference_last_marks(oracle->shape, pattern.own) : 1) {
        Moves moves;
        pattern.last = is_line ? cell_bit(last) : 0;
        if (playout_steered(oracle, pattern, random, &moves))
            ok = ok && add_query(queries, &moves, first, error);
    }
    return ok;
}

/* Random play seldom fills a board. These games are drawn, or won by the very last move, and each
 * is also asked about a little before its end. */
static bool add_full_boards(const Oracle *oracle, int first, Random *random, Queries *queries,
                            Error *error)
{
    enum { TRIES = 1000 };
    bool ok = true;
    for (int i = 0; ok && i < TRIES; i++) {
        Moves game;
        if (!playout_steered(oracle, (Pattern){0}, random, &game))
            continue;
        ok = add_query(queries, &game, first, error);
        game.length = MAX(1, game.length - 1 - i % oracle->shape.columns);
        ok = ok && add_query(queries, &game, first, error);
    }
    return ok;
}

/* Adds a game in which `player` marks just the cells of `own`, and the other side plays at random.
 * It stops early if either side completes a line. */
static bool add_pattern(const Oracle *oracle, Pattern pattern, int first, Random *random,
                        Queries *queries, Error *error)
{
    if (oracle->game.gravity)
        return !pattern.own || add_stacked(oracle, pattern, first, random, queries, error);
    Shape shape = oracle->shape;
    Marks own = pattern.own;
    int player = pattern.player;
    Moves moves = {0};
    Position board = {{0, 0}};
    Marks left[2] = {shape_marks(shape) - own, shape_marks(shape) - own};
    left[player] = own;
    for (int mover = 0; left[player] && left[mover]; mover = !mover) {
        int cell = nth_cell(left[mover], random_below(random, (uint64_t)mark_count(left[mover])));
        left[mover] -= cell_bit(cell);
        moves.cells[moves.length++] = (uint8_t)cell;
        board = position_after(board, cell);
        if (reference_has_line(shape, board.marks[mover]))
            break;
    }
    return !moves.length || add_query(queries, &moves, first, error);
}

/* Runs are laid by arithmetic on cell numbers, so that some of them wrap round an edge. Each is
 * tried one short, whole and one too long, and each of those with every gap. */
static bool add_near_misses(const Oracle *oracle, int first, Random *random, Queries *queries,
                            Error *error)
{
    Shape shape = oracle->shape;
    const int strides[] = {1, shape.columns - 1, shape.columns, shape.columns + 1, shape.rows};
    bool ok = true;
    for (size_t way = 0; way < LENGTH(strides); way++) {
        for (int start = 0; strides[way] && start < shape_cells(shape); start++) {
            Marks run = 0;
            for (int cell = start; cell < shape_cells(shape) && mark_count(run) <= shape.k;
                 cell += strides[way]) {
                run |= cell_bit(cell);
                for (int player = 0; player < 2 && mark_count(run) >= shape.k; player++) {
                    ok = ok && add_pattern(oracle, (Pattern){player, .own = run}, first, random,
                                           queries, error);
                    FOR_EACH_CELL (gap, run)
                        ok = ok && add_pattern(oracle,
                                               (Pattern){player, run - cell_bit(gap),
                                                         .gaps = cell_bit(gap)},
                                               first, random, queries, error);
                }
            }
        }
    }
    return ok;
}

static bool list_sample(const BoardFunction *function, int first, Queries *queries, Error *error)
{
    Random random = random_stream(function->seed, (uint64_t)first);
    Oracle *oracle = oracle_for(&function->game, error);
    /* The first answer is taken to show how the function says that a game goes on. */
    Moves opening = {1, {(uint8_t)first_cell(legal_moves(&function->game, (Position){{0, 0}}))}};
    bool ok = oracle && add_query(queries, &opening, first, error) &&
              add_near_misses(oracle, first, &random, queries, error) &&
              add_full_boards(oracle, first, &random, queries, error);
    for (size_t end = queries->count + SAMPLED_POSITIONS; ok && queries->count < end;) {
        Moves game;
        (void)playout_random(oracle, &random, &game);
        ok = add_query(queries, &game, first, error);
        game.length = 1 + (int)random_below(&random, (uint64_t)game.length);
        ok = ok && add_query(queries, &game, first, error);
    }
    free(oracle);
    return ok;
}

bool queries_list(const BoardFunction *function, Queries *queries, bool *whole, Error *error)
{
    *whole = shape_cells(function->game.shape) <=
             (function->takes_each_move ? MOST_SEQUENCE_CELLS : MOST_LISTED_CELLS);
    bool ok = true;
    FOR_EACH_CELL (first, function->starters)
        ok = ok && (*whole ? list_all : list_sample)(function, first, queries, error);
    return ok;
}
