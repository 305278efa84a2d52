#include "harness/bots/opponent.h"

#include "core/base/cpu.h"
#include "harness/process/machine.h"

/* Connect Four takes an effort of 64 after four moves, and of 256 when empty. */
enum { PATIENCE = 64, DEEP_PATIENCE = 4096, SPARE_PATIENCES = 16 };

/* Several bots may be checked at once, each with a table of its own. */
#define MOST_MEMORY ((Allowance){UINT64_C(320) << 20, "for each bot"})

bool opponent_open(Opponent *opponent, const Game *game, bool deep, const Progress *progress,
                   Error *error)
{
    uint64_t patience = deep ? DEEP_PATIENCE : PATIENCE;
    EvaluateOptions solving = {
        .jobs = 1, .cpu = cpu_features(), .memory = memory_allowance("", MOST_MEMORY, 1)};
    *opponent = (Opponent){.game = *game,
                           .lines = board_lines(game->shape),
                           .evaluator = evaluator_open(game, &solving, error),
                           .progress = progress,
                           .patience = patience,
                           .spare = {SPARE_PATIENCES * patience, SPARE_PATIENCES * patience}};
    return opponent->evaluator;
}

void opponent_close(Opponent *opponent)
{
    evaluator_close(opponent->evaluator);
}

Outcome opponent_result(const Opponent *opponent, Position position)
{
    int last = !position_mover(position);
    if (holds_line(&opponent->lines, position.marks[last]))
        return outcome_of_line(&opponent->game, last);
    return empty_cells(opponent->game.shape, position) ? OUTCOME_PENDING : OUTCOME_DRAW;
}

/* Past some number of empty cells, the effort doubles with every so many more. A board of up to 16
 * cells is solved whole, and a game of three in a row is decided within a few moves. */
uint64_t solving_effort(const Game *game, int ply)
{
    int cells = shape_cells(game->shape);
    if (cells <= 16 || (game->shape.k <= 3 && !game->misere))
        return 1;
    int easy = game->gravity ? 26 : 16;
    int excess = cells - ply - (game->misere ? easy * 3 / 4 : easy);
    return (uint64_t)1 << MAX(0, game->misere ? excess : (excess + 1) / 2);
}

bool opponent_evaluate(const Opponent *opponent, Position position, Wanted wanted,
                       Evaluation *evaluation, Error *error)
{
    return evaluate_positions(opponent->evaluator, &position, 1, wanted, evaluation,
                              opponent->progress, error);
}

/* Returns those of the moves that are `wanted`, or all of them if none is. */
static Marks prefer(Marks moves, Marks wanted)
{
    return moves & wanted ? moves & wanted : moves;
}

static int pick_move(const Opponent *opponent, Manner manner, Position position, Marks moves,
                     Random *random)
{
    const Game *game = &opponent->game;
    int mover = position_mover(position);
    Marks own = completing_cells(&opponent->lines, position.marks[mover]);
    Marks other = completing_cells(&opponent->lines, position.marks[!mover]);
    moves = prefer(moves, manner >= MANNER_GREEDY && !game->misere ? own : ~own);
    Marks safe = 0;
    FOR_EACH_CELL (cell, manner == MANNER_LASTING || manner == MANNER_CAREFUL ? moves : 0)
        if (!(other & legal_moves(game, position_after(position, cell))))
            safe |= cell_bit(cell);
    moves = prefer(moves, game->misere ? ~other : safe);
    return nth_cell(moves, random_below(random, (uint64_t)mark_count(moves)));
}

Moves playout(const Opponent *opponent, Manner manner, Random *random)
{
    Moves game = {0};
    for (Position position = {{0, 0}}; opponent_result(opponent, position) == OUTCOME_PENDING;) {
        int cell =
            pick_move(opponent, manner, position, legal_moves(&opponent->game, position), random);
        game.cells[game.length++] = (uint8_t)cell;
        position = position_after(position, cell);
    }
    return game;
}

bool opponent_reply(const Opponent *opponent, size_t number, Position position, Random *random,
                    int *cell, Error *error)
{
    enum { MOVES_TO_A_MISTAKE = 3 };
    const Game *game = &opponent->game;
    bool errs = number % 2 && random_below(random, MOVES_TO_A_MISTAKE) == 0;
    uint64_t effort = solving_effort(game, position_ply(position));
    Evaluation evaluation = {0};
    if (!errs && (effort == 1 || effort <= opponent->patience / (number + 1)) &&
        !opponent_evaluate(opponent, position, WANT_MOVES, &evaluation, error))
        return false;
    *cell = pick_move(opponent, errs ? MANNER_GREEDY : MANNER_CAREFUL, position,
                      prefer(legal_moves(game, position), evaluation.best_moves), random);
    return true;
}

/* The game is gone through from its end, where positions are easiest, for as long as it is lost. */
bool find_blunder(Opponent *opponent, const Moves *game, Blunder *blunder, Error *error)
{
    Outcome loss = opponent_result(opponent, moves_position(game));
    int loser = loss == OUTCOME_A;
    /* Where an extra mark can do no harm, whoever starts could steal any winning strategy. */
    *blunder = (Blunder){!loser && !opponent->game.misere && !opponent->game.gravity, -1, 0};
    for (Moves before = *game; before.length-- > 0;) {
        if (before.length % 2 != loser)
            continue;
        uint64_t effort = solving_effort(&opponent->game, before.length);
        if (effort - 1 > opponent->spare[loser])
            break;
        opponent->spare[loser] -= effort - 1;
        Position position = moves_position(&before);
        Evaluation evaluation;
        if (!opponent_evaluate(opponent, position, WANT_VALUE, &evaluation, error))
            return false;
        if (evaluation.value == OUTCOME_PENDING)
            break;
        if (evaluation.value != loss) {
            Wanted wanted = effort <= opponent->patience ? WANT_MOVES : WANT_BEST_MOVE;
            bool ok = opponent_evaluate(opponent, position, wanted, &evaluation, error);
            *blunder = (Blunder){true, before.length, evaluation.best_moves};
            return ok;
        }
    }
    return true;
}
