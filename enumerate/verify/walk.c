/* Walking: play every legal sequence, copying the state forward at each ply.
 *
 * The tree is first written out as a list of steps, with the reference's answers, and the strategy
 * is then taken down the list. That loop has no branch to mispredict, and a small board's list is
 * written once for all its strategies.
 *
 * STAGE_ORDERS is the same walk with the opponent left out, which loses nothing because a strategy
 * never sees the opponent's marks. STAGE_REPLAY_WALK gives each sequence to `replay` instead.
 *
 * A unit is everything that begins with one choice of the first few moves. Its number spells that
 * choice, with a digit per move for "which of the legal moves". A shorter sequence is shared by
 * many units, and is checked in the one whose later digits are all 0.
 */
#include "enumerate/verify/stage.h"

enum { MOST_FIXED_PLIES = 5, STEPS_AT_A_TIME = 4096 };

struct Step {
    uint8_t ply, cell;
    bool won, checked;
};

static int count_players(const VerifyThread *thread)
{
    return thread->task->stage == STAGE_ORDERS ? players_in_orders(thread->key->oracle) : 2;
}

static void record_failure(VerifyThread *thread, bool claimed)
{
    const Moves *moves = &thread->current->moves;
    if (count_players(thread) == 1)
        record_moves_failure(thread, moves, claimed);
    else
        record_game_failure(thread, moves, claimed ? 2 - (unsigned)moves->length % 2 : 0);
}

/* The thread keeps each player's starting state, followed by the state after each ply. */
static void play_steps(VerifyThread *thread, const Step *steps, size_t count)
{
    const Detector detector = *thread->detector;
    const size_t blocks = thread->blocks;
    const size_t one_turn = (size_t)count_players(thread) * blocks;
    StateBlock *states = thread_state(thread, 2);
    Moves *moves = &thread->current->moves;
    uint64_t checks = 0;
    for (const Step *next = steps; next < steps + count; next++) {
        const Step step = *next;
        StateBlock *state = states + step.ply * blocks;
        moves->cells[step.ply] = step.cell;
        moves->length = step.ply + 1;
        state_copy(state, state - one_turn, blocks);
        checks += step.checked;
        if (detector_play(&detector, state, step.cell) != step.won && step.checked)
            record_failure(thread, !step.won);
    }
    thread->result.cases += checks;
    thread->result.checks += checks;
}

/* `kept` carries the moves so far from one call to the next. Meanwhile they stay in registers,
 * since a processor stalls on loading a vector from memory just after one byte of it was stored. */
static void replay_steps(VerifyThread *thread, const Step *steps, size_t count,
                         uint8_t kept[BUFFERED_CELLS])
{
    typedef uint8_t Half __attribute__((vector_size(BUFFERED_CELLS / 2)));
    const Half plies = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    Half path[2];
    memcpy(path, kept, sizeof path);
    GameBuffer buffer;
    buffer.count = buffer.size = 0;
    for (const Step *next = steps; next < steps + count; next++) {
        const Step step = *next;
        for (size_t i = 0; i < LENGTH(path); i++) {
            Half here = (Half)(plies == (uint8_t)(step.ply - i * sizeof(Half)));
            path[i] = (path[i] & ~here) | (here & step.cell);
        }
        if (step.checked)
            replay_gather(thread, &buffer, (const uint8_t *)path, step.ply + 1, step.won);
    }
    replay_gathered(thread, &buffer);
    memcpy(kept, path, sizeof path);
}

typedef struct {
    const Oracle *oracle;
    int players, plies, first_checked_ply;
    Marks choices[MAX_CELLS]; /* the cells that this unit tries at each ply */
    Step *steps;
    size_t count;
    uint8_t path[BUFFERED_CELLS];

    /* It takes the steps whenever STEPS_AT_A_TIME have gathered. If it is NULL, all are kept. */
    VerifyThread *thread;
} StepWriter;

static void take_steps(StepWriter *writer, const Step *steps, size_t count)
{
    if (writer->thread->task->stage == STAGE_REPLAY_WALK)
        replay_steps(writer->thread, steps, count, writer->path);
    else
        play_steps(writer->thread, steps, count);
}

static void write_steps(StepWriter *writer, int ply, Marks own, Marks other)
{
    FOR_EACH_CELL (cell, writer->choices[ply] &
                             legal_moves(&writer->oracle->game, (Position){{own, other}})) {
        Marks marks = own | cell_bit(cell);
        bool won = oracle_wins(writer->oracle, marks, cell);
        writer->steps[writer->count++] =
            (Step){(uint8_t)ply, (uint8_t)cell, won, ply >= writer->first_checked_ply};
        if (writer->count == STEPS_AT_A_TIME && writer->thread) {
            take_steps(writer, writer->steps, writer->count);
            writer->count = 0;
        }
        bool alone = writer->players == 1;
        if (!won && ply + 1 < writer->plies)
            write_steps(writer, ply + 1, alone ? marks : other, alone ? 0 : marks);
    }
}

/* Even a small board has a unit for each first move, so that threads can share its walk. */
static int fixed_plies(const Oracle *oracle)
{
    return MAX(1, MIN(oracle->cells - SMALL_BOARD_CELLS, MOST_FIXED_PLIES));
}

/* No position has more legal moves at a ply than this. */
static uint64_t most_moves(const Oracle *oracle, int ply)
{
    int at_first = mark_count(legal_moves(&oracle->game, (Position){{0, 0}}));
    return (uint64_t)MIN(at_first, oracle->cells - ply);
}

static uint64_t count_units(const Task *task, const AnswerKey *key)
{
    (void)task;
    uint64_t units = 1;
    for (int ply = 0; ply < fixed_plies(key->oracle); ply++)
        units *= most_moves(key->oracle, ply);
    return units;
}

static void write_unit(StepWriter *writer, uint64_t unit)
{
    const Oracle *oracle = writer->oracle;
    writer->plies = writer->players == 1 ? most_marks(oracle) : oracle->cells;
    Marks taken = 0;
    for (int ply = 0; ply < oracle->cells; ply++) {
        writer->choices[ply] = shape_marks(oracle->shape);
        if (ply >= fixed_plies(oracle))
            continue;
        uint64_t digit = unit % most_moves(oracle, ply);
        unit /= most_moves(oracle, ply);
        if (digit > 0)
            writer->first_checked_ply = ply;
        Marks rest = legal_moves(&oracle->game, (Position){{taken, 0}});
        while (digit-- > 0)
            rest &= rest - 1;
        writer->choices[ply] = rest & -rest;
        taken |= writer->choices[ply];
    }
    write_steps(writer, 0, 0, 0);
}

/* A tree of n cells has fewer than e * n! sequences. */
bool write_whole_walk(AnswerKey *key, Error *error)
{
    key->steps = allocate(3 * (size_t)factorial(key->oracle->cells), sizeof *key->steps, error);
    if (!key->steps)
        return false;
    StepWriter writer = {.oracle = key->oracle, .players = 2, .steps = key->steps};
    for (uint64_t unit = 0; unit < most_moves(key->oracle, 0); unit++) {
        write_unit(&writer, unit);
        key->unit_starts[unit + 1] = writer.count;
    }
    return true;
}

static void check_unit(VerifyThread *thread, uint64_t unit)
{
    const AnswerKey *key = thread->key;
    *thread->current = (Input){.kind = INPUT_MOVES};
    detector_start(thread->detector, thread_state(thread, 0));
    detector_start(thread->detector, thread_state(thread, 1));
    Step steps[STEPS_AT_A_TIME];
    StepWriter writer = {
        .oracle = key->oracle, .players = count_players(thread), .steps = steps, .thread = thread};
    if (key->steps && writer.players == 2) {
        const size_t *starts = key->unit_starts + unit;
        take_steps(&writer, key->steps + starts[0], starts[1] - starts[0]);
        return;
    }
    write_unit(&writer, unit);
    take_steps(&writer, steps, writer.count);
}

const StageWork stage_walk = {.units = count_units, .check = check_unit};
