/* The positions that a function of a board is asked about, and the keeping of its answers. */
#include "harness/problems/board_function.h"

#include <stdlib.h>
#include <string.h>

#include "enumerate/playouts.h"
#include "harness/problems/position_set.h"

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

/* The games that go on are a queue, so positions come by ply. The empty board has no last move. */
bool queries_walk(const Game *game, Listing listing, int first, size_t most, Queries *queries,
                  Error *error)
{
    LineList lines = board_lines(game->shape);
    PositionSet seen = {0};
    LIST(Moves) queue = {0};
    bool ok = LIST_ADD(&queue, (Moves){0}, error) &&
              (listing >= EACH_LAST_MOVE || add_query(queries, queue.items, first, error));
    for (size_t next = 0; ok && next < queue.count && queries->count <= most; next++) {
        Moves moves = queue.items[next];
        Position board = moves_position(&moves);
        int ply = moves.length++;
        FOR_EACH_CELL (cell, legal_moves(game, board)) {
            Position after = position_after(board, cell);
            bool goes_on =
                !holds_line(&lines, after.marks[ply % 2]) && empty_cells(game->shape, after);
            bool is_new = true;
            moves.cells[ply] = (uint8_t)cell;
            ok = ok && (listing == EACH_GAME || position_set_add(&seen, after, &is_new, error));
            if (listing == EACH_LAST_MOVE || (is_new && (goes_on || listing != ONE_UNFINISHED)))
                ok = ok && add_query(queries, &moves, first, error);
            ok = ok && (!is_new || !goes_on || LIST_ADD(&queue, moves, error));
        }
    }
    position_set_free(&seen);
    free(queue.items);
    return ok;
}

/* A game is searched for that has the pattern, and one for each last move if it is a line. */
static bool add_pattern(const Oracle *oracle, Pattern pattern, int first, Random *random,
                        Queries *queries, Error *error)
{
    bool is_line = !pattern.gaps && holds_line(&oracle->lines, pattern.own);
    bool ok = true;
    FOR_EACH_CELL (last, is_line ? reference_last_marks(oracle->shape, pattern.own) : 1) {
        Moves moves;
        pattern.last = is_line ? cell_bit(last) : 0;
        if (pattern.own && playout_steered(oracle, pattern, random, &moves))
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
    Listing listing = function->takes_each_move   ? EACH_GAME
                      : function->takes_last_move ? EACH_LAST_MOVE
                                                  : ONE_GAME;
    bool ok = true;
    FOR_EACH_CELL (first, function->starters)
        ok = ok && (*whole ? queries_walk(&function->game, listing, first, SIZE_MAX, queries, error)
                           : list_sample(function, first, queries, error));
    return ok;
}
