/* Turning a wrong answer into a counterexample that a person can replay. */
#include "core/game/rules.h"
#include "enumerate/verify/stage.h"

/* Writes to every other element of `cells` the first `wanted` cells of `free` that, with `marks`,
 * hold no line. */
static bool fill_without_line(const Oracle *oracle, Marks marks, Marks free, int wanted,
                              uint8_t *cells)
{
    for (; wanted > 0 && mark_count(free) >= wanted; free &= free - 1) {
        int cell = first_cell(free);
        Marks more = marks | (free & -free);
        *cells = (uint8_t)cell;
        if (!oracle_wins(oracle, more, cell) &&
            fill_without_line(oracle, more, free & (free - 1), wanted - 1, cells + 2))
            return true;
    }
    return wanted == 0;
}

static Marks marks_of(const Moves *own)
{
    return position_taken(moves_position(own));
}

/* Only games in which A makes the moves are sought. B would need one more move from the opponent,
 * so its game would be longer, and would exist only if A's does. */
bool game_around(const Oracle *oracle, const Moves *own, Moves *game)
{
    if (oracle->game.gravity)
        return game_stacking(oracle, marks_of(own), cell_bit(own->cells[own->length - 1]), game);
    if (own->length > most_marks(oracle))
        return false;
    Marks free = shape_marks(oracle->shape);
    *game = (Moves){.length = 2 * own->length - 1};
    for (size_t i = 0; i < (size_t)own->length; i++) {
        game->cells[2 * i] = own->cells[i];
        free &= ~cell_bit(own->cells[i]);
    }
    return fill_without_line(oracle, 0, free, own->length - 1, game->cells + 1);
}

Moves moves_ending_with(Marks marks, int last)
{
    Moves moves = {0};
    FOR_EACH_CELL (cell, marks & ~cell_bit(last))
        moves.cells[moves.length++] = (uint8_t)cell;
    moves.cells[moves.length++] = (uint8_t)last;
    return moves;
}

static ShortText stray_byte(unsigned claimed)
{
    if (claimed >= OVERRAN)
        return short_text("a write %s of the batch",
                          claimed == OVERRAN ? "past the end" : "before the start");
    return claimed == UNWRITTEN ? short_text("no answer written")
                                : short_text("the byte %u", claimed);
}

void record_game_failure(VerifyThread *thread, const Moves *game, unsigned claimed)
{
    if (!stage_result_count_failure(&thread->result, &(Input){.kind = INPUT_MOVES, .moves = *game}))
        return;
    const Game *rules = &thread->task->game;
    Outcome no_line = game->length == shape_cells(rules->shape) ? OUTCOME_DRAW : OUTCOME_PENDING;
    Outcome actual = claimed == 0 ? no_line : outcome_of_line(rules, claimed == 2);
    thread->result.expected =
        short_text("%s", outcome_name(rules, rules_result(rules, moves_position(game))));
    thread->result.actual =
        claimed > 2 ? stray_byte(claimed) : short_text("%s", outcome_name(rules, actual));
}

/* Returns the strategy's answer to the last move of a game. */
static bool last_answer(const Detector *detector, const Moves *game)
{
    StateBlock state[MAX_STATE_BLOCKS];
    bool claimed = false;
    detector_start(detector, state);
    for (int ply = (game->length - 1) % 2; ply < game->length; ply += 2)
        claimed = detector_play(detector, state, game->cells[ply]);
    return claimed;
}

/* With gravity the game has the moves in another order, so it must be seen to go wrong too. */
void record_moves_failure(VerifyThread *thread, const Moves *own, bool claimed)
{
    Moves game;
    const Oracle *oracle = thread->key->oracle;
    if (game_around(oracle, own, &game) &&
        (!oracle->game.gravity || last_answer(thread->detector, &game) == claimed))
        record_game_failure(thread, &game, claimed ? 2 - (unsigned)game.length % 2 : 0);
}

void record_set_failure(VerifyThread *thread, Marks marks, unsigned claimed)
{
    const Oracle *oracle = thread->key->oracle;
    StageResult *result = &thread->result;
    const Input *best = &result->counterexample;
    if (oracle->game.gravity && marks && claimed <= 1) {
        Moves game;
        if (game_stacking(oracle, marks, reference_last_marks(oracle->shape, marks), &game))
            record_game_failure(thread, &game, claimed ? 2 - (unsigned)game.length % 2 : 0);
        else
            result->unreachable++;
        return;
    }
    if (best->kind == INPUT_MOVES && best->moves.length < 2 * mark_count(marks) - 1) {
        result->failures++; /* it cannot be the counterexample, so no game is sought */
        return;
    }
    Marks last_marks = claimed <= 1 ? reference_last_marks(oracle->shape, marks) : 0;
    if (last_marks) {
        Moves own = moves_ending_with(marks, MAX_CELLS - 1 - __builtin_clzll(last_marks));
        Moves game;
        if (game_around(oracle, &own, &game)) {
            record_game_failure(thread, &game, claimed);
            return;
        }
    }
    if (stage_result_count_failure(result, &(Input){.kind = INPUT_BOARD, .board = {{marks, 0}}})) {
        static const char *const answers[] = {"no line", "a line"};
        result->expected = short_text("%s", answers[reference_has_line(oracle->shape, marks)]);
        result->actual = claimed > 1 ? stray_byte(claimed) : short_text("%s", answers[claimed]);
    }
}
