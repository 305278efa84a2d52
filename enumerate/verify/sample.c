/* Sampling, for boards that are too large to prove. Random games rarely fall on the cells where a
 * strategy goes wrong, so each line and each near miss of one is tried as well.
 *
 * The first units are the patterns that start at each cell. The rest are runs of random games.
 */
#include <stdlib.h>

#include "enumerate/verify/stage.h"

enum { GAMES_PER_UNIT = 256 };

static uint64_t count_units(const Task *task, const AnswerKey *key)
{
    return (uint64_t)key->oracle->cells + (task->samples + GAMES_PER_UNIT - 1) / GAMES_PER_UNIT;
}

/* Plays a legal game and checks every move, until one is wrong. */
static void check_play(VerifyThread *thread, const Moves *game, bool won)
{
    *thread->current = (Input){.kind = INPUT_MOVES, .moves = *game};
    Moves *played = &thread->current->moves;
    detector_start(thread->detector, thread_state(thread, 0));
    detector_start(thread->detector, thread_state(thread, 1));
    for (int ply = 0; ply < game->length; ply++) {
        played->length = ply + 1;
        bool claimed =
            detector_play(thread->detector, thread_state(thread, ply % 2), game->cells[ply]);
        thread->result.checks++;
        if (claimed != (won && ply + 1 == game->length)) {
            record_game_failure(thread, played, claimed ? 1 + (unsigned)ply % 2 : 0);
            return;
        }
    }
}

/* Checks `wins` on the mover's marks after each move of a legal game. */
static void check_positions(VerifyThread *thread, const Moves *game, bool won, uint64_t variation)
{
    Marks sets[MAX_CELLS];
    uint8_t expected[MAX_CELLS];
    uint16_t claims[MAX_CELLS];
    for (int ply = 0; ply < game->length; ply++) {
        sets[ply] = (ply < 2 ? 0 : sets[ply - 2]) | cell_bit(game->cells[ply]);
        expected[ply] = won && ply + 1 == game->length;
    }
    ask_batches(thread, sets, expected, (size_t)game->length, variation, claims);
    Moves played = *game;
    for (int ply = 0; ply < game->length; ply++) {
        played.length = ply + 1;
        if (claims[ply] > 1)
            record_set_failure(thread, sets[ply], claims[ply]);
        else if (claims[ply] != expected[ply])
            record_game_failure(thread, &played, claims[ply] ? 1 + (unsigned)ply % 2 : 0);
    }
}

static void check_game(VerifyThread *thread, const Moves *game, bool won, uint64_t variation)
{
    if (thread->detector->calls.play)
        check_play(thread, game, won);
    if (thread->detector->calls.wins)
        check_positions(thread, game, won, variation);
}

static void check_random_games(VerifyThread *thread, uint64_t run)
{
    uint64_t games = MIN(GAMES_PER_UNIT, thread->task->samples - run * GAMES_PER_UNIT);
    Random random = random_stream(thread->task->seed, run);
    for (uint64_t i = 0; i < games; i++) {
        Moves game;
        bool won = playout_random(thread->key->oracle, &random, &game) != 0;
        check_game(thread, &game, won, i);
    }
    thread->result.cases += games;
}

/* With gravity a pattern rests on other marks, so each player is steered to it in a whole game. */
static void check_stacked(VerifyThread *thread, Marks marks)
{
    const Oracle *oracle = thread->key->oracle;
    Random random = random_stream(thread->task->seed, marks);
    bool won = reference_has_line(oracle->shape, marks);
    FOR_EACH_CELL (last, reference_last_marks(oracle->shape, marks)) {
        for (int player = 0; player < 2; player++) {
            Moves game;
            if (playout_steered(oracle, (Pattern){player, marks, .last = cell_bit(last)}, &random,
                                &game))
                check_game(thread, &game, won, (uint64_t)last);
        }
    }
}

/* Checks a set through `play` with each possible last move, and through `wins` in every lane. */
static void check_pattern(VerifyThread *thread, Marks marks)
{
    enum { COPIES = 96 };
    const Oracle *oracle = thread->key->oracle;
    bool won = reference_has_line(oracle->shape, marks);
    thread->result.cases++;
    if (oracle->game.gravity)
        check_stacked(thread, marks);
    FOR_EACH_CELL (last,
                   thread->detector->calls.play ? reference_last_marks(oracle->shape, marks) : 0) {
        Moves own = moves_ending_with(marks, last);
        Moves game;
        if (game_around(oracle, &own, &game))
            check_play(thread, &game, won);
    }
    if (!thread->detector->calls.wins)
        return;
    Marks sets[COPIES];
    uint8_t expected[COPIES];
    uint16_t claims[COPIES];
    for (int i = 0; i < COPIES; i++) {
        sets[i] = marks;
        expected[i] = won;
    }
    ask_batches(thread, sets, expected, COPIES, 1, claims);
    for (int i = 0; i < COPIES; i++)
        if (claims[i] != won)
            record_set_failure(thread, marks, claims[i]);
}

/* Evenly spaced cells, from one short of a line to the longest run that one move can make: whole,
 * and with each gap. The edges are ignored, which gives the runs that wrap round them. The strides
 * of the transposed board are tried too, which catches a width taken for a height. */
static void check_patterns_from(VerifyThread *thread, int start)
{
    Shape shape = thread->key->oracle->shape;
    for (int stride = 1; stride <= MAX(shape.rows, shape.columns) + 1; stride++) {
        if (stride > 1 && abs(stride - shape.columns) > 1 && abs(stride - shape.rows) > 1)
            continue;
        Marks run = 0;
        for (int length = 1, cell = start;
             length < MAX(2 * shape.k, 4) && cell < shape_cells(shape); length++, cell += stride) {
            Marks inner = run & ~cell_bit(start);
            run |= cell_bit(cell);
            if (length >= shape.k - 1)
                check_pattern(thread, run);
            if (length == shape.k || length == shape.k + 1)
                FOR_EACH_CELL (gap, inner)
                    check_pattern(thread, run & ~cell_bit(gap));
        }
    }
}

static void check_unit(VerifyThread *thread, uint64_t unit)
{
    uint64_t cells = (uint64_t)thread->key->oracle->cells;
    if (unit < cells)
        check_patterns_from(thread, (int)unit);
    else
        check_random_games(thread, unit - cells);
}

const StageWork stage_sample = {.units = count_units, .check = check_unit};
