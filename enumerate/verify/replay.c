/* Checking `replay`, the loop that gets timed. It is separate code from `play`, and may answer many
 * games at once, so its answers can depend on a batch's length and on a game's place in it. */
#include "enumerate/verify/stage.h"

enum {
    LONGEST_PIECE = 131, /* more than four vectors of 32 games, so every kind of tail occurs */
    LONGEST_BATCH = 1 << 18,
    GAMES_PER_UNIT = 4096,
};

/* Calls `replay` on `count` games from `first`, with guards on both sides of its answers. Counts
 * each wrong answer, and returns whether there was none. */
static bool ask(VerifyThread *thread, const Playouts *games, size_t first, size_t count)
{
    /* The alignment is fixed, or a fault that depends on it would come and go with the stack. */
    _Alignas(64) uint8_t buffer[LONGEST_BATCH + 3 * GUARD];
    uint8_t *winners = buffer + GUARD + first % GUARD;
    const uint8_t *expected = games->winners.items + first;
    memset(winners - GUARD, UNWRITTEN, GUARD + count + GUARD);
    *thread->current = (Input){.kind = INPUT_MOVES, .moves = playouts_moves(games, first)};
    detector_replay(thread->detector, games->cells.items + games->starts.items[first],
                    games->lengths.items + first, count, winners);
    unsigned stray = !is_unwritten(winners + count)   ? OVERRAN
                     : !is_unwritten(winners - GUARD) ? UNDERRAN
                                                      : 0;
    if (!stray && memcmp(winners, expected, count) == 0)
        return true;
    for (size_t i = 0; i < MAX(count, 1); i++) {
        unsigned claimed = stray && i == 0 ? stray : winners[i];
        if (claimed != expected[i]) {
            Moves game = playouts_moves(games, first + i);
            record_game_failure(thread, &game, claimed);
        }
    }
    return false;
}

/* Any step that is coprime to LONGEST_PIECE gives every length in time. */
static bool ask_in_pieces(VerifyThread *thread, const Playouts *games, size_t first, size_t end,
                          uint64_t turn)
{
    bool right = true;
    for (size_t length = 0; first < end; first += length) {
        turn += 29;
        length = MIN(1 + turn % LONGEST_PIECE, end - first);
        right &= ask(thread, games, first, length);
    }
    return right;
}

void replay_gathered(VerifyThread *thread, GameBuffer *buffer)
{
    const Playouts games = {.cells.items = buffer->cells,
                            .starts.items = buffer->starts,
                            .lengths.items = buffer->lengths,
                            .winners.items = buffer->winners};
    /* A large board has so many games that one pass over them is all that can be afforded. */
    bool small = thread->key->oracle->cells <= SMALL_BOARD_CELLS;
    if (buffer->count && (!small || ask(thread, &games, 0, buffer->count)))
        (void)ask_in_pieces(thread, &games, 0, buffer->count, buffer->size);
    thread->result.checks += buffer->count;
    buffer->count = buffer->size = 0;
}

static uint64_t count_game_units(const Task *task, const AnswerKey *key)
{
    (void)task;
    return (key->timed_count + GAMES_PER_UNIT - 1) / GAMES_PER_UNIT;
}

/* A unit ends with the first pass that goes wrong, so that no game is counted twice. */
static void check_timed_games(VerifyThread *thread, uint64_t unit)
{
    const Playouts *games = &thread->key->timed;
    size_t first = unit * GAMES_PER_UNIT;
    size_t count = MIN(GAMES_PER_UNIT, thread->key->timed_count - first);
    bool right = ask(thread, games, first, count) &&
                 ask_in_pieces(thread, games, first, first + count, unit);
    for (size_t length = 0; right && unit == 0 && length <= LONGEST_PIECE; length++)
        right = ask(thread, games, length, length);
    thread->result.checks += count;
}

const StageWork stage_replay = {.units = count_game_units, .check = check_timed_games};

bool lengthen_timed_games(AnswerKey *key, Error *error)
{
    Playouts *games = &key->timed;
    key->timed_count = games->lengths.count;
    bool ok = key->timed_count <= LONGEST_BATCH || FAIL(error, "too many games are timed");
    for (size_t i = 0; ok && games->lengths.count < LONG_BATCH; i++) {
        Moves game = playouts_moves(games, i);
        ok = playouts_add(games, game.cells, game.length, games->winners.items[i], error);
    }
    return ok;
}

static void check_long_batch(VerifyThread *thread, uint64_t unit)
{
    (void)unit;
    const Playouts *games = &thread->key->timed;
    (void)ask(thread, games, 0, games->lengths.count);
    thread->result.checks += games->lengths.count;
}

const StageWork stage_replay_long = {.check = check_long_batch};

/* Random games seldom reach a given set of marks, so each set is played once. */
static void check_game_of_each_set(VerifyThread *thread, uint64_t unit)
{
    (void)unit;
    const Oracle *oracle = thread->key->oracle;
    GameBuffer buffer;
    buffer.count = buffer.size = 0;
    for (Marks marks = 1; marks <= shape_marks(oracle->shape); marks++) {
        Marks last =
            mark_count(marks) > most_marks(oracle) ? 0 : reference_last_marks(oracle->shape, marks);
        if (!last)
            continue;
        Moves own = moves_ending_with(marks, first_cell(last));
        Moves game;
        if (oracle->game.gravity ? game_stacking(oracle, marks, last, &game)
                                 : game_around(oracle, &own, &game))
            replay_gather(thread, &buffer, game.cells, game.length,
                          holds_line(&oracle->lines, marks));
    }
    replay_gathered(thread, &buffer);
}

const StageWork stage_replay_sets = {.check = check_game_of_each_set};
