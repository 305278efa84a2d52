/* Checking the two batch forms: `wins` on every set of cells, and `replay` on the timed games. */
#include "enumerate/verify/desk.h"

enum {
    LONGEST_PIECE = 67, /* more than two AVX2 vectors of answers, so every kind of tail occurs */
    GUARD = 64,         /* bytes after a batch that must stay unwritten */
    GAMES_PER_UNIT = 4096,
};

static bool is_unwritten(const uint8_t guard[GUARD])
{
    uint8_t changed = 0;
    for (int i = 0; i < GUARD; i++)
        changed |= guard[i] ^ UNWRITTEN;
    return !changed;
}

static void ask_batch(Desk *desk, const Marks *sets, const uint8_t *expected, size_t count,
                      uint8_t *answers, uint16_t *claims)
{
    const everyply_detector *calls = &desk->detector->calls;
    desk->trail->board.marks[0] = sets[0];
    for (size_t i = 0; i < count; i++)
        answers[i] = !expected[i]; /* so that an answer that is left out is wrong */
    memset(answers + count, UNWRITTEN, GUARD);
    calls->wins(calls->tables, sets, count, answers);
    for (size_t i = 0; i < count; i++)
        claims[i] = claims[i] == expected[i] ? answers[i] != 0 : claims[i];
    if (!is_unwritten(answers + count) && claims[0] == expected[0])
        claims[0] = OVERRAN;
}

void ask_batches(Desk *desk, const Marks *sets, const uint8_t *expected, size_t count,
                 uint64_t variation, uint16_t *claims)
{
    uint8_t answers[ORACLE_BLOCK + GUARD];
    for (size_t i = 0; i < count; i++)
        claims[i] = expected[i];
    *desk->trail = (Input){.kind = INPUT_BOARD};
    for (size_t first = 0, length = 0, turn = variation; first < count; first += length) {
        turn += 29; /* any step that is coprime to the modulus gives every length in time */
        length = MIN(1 + turn % LONGEST_PIECE, count - first);
        ask_batch(desk, sets + first, expected + first, length, answers + first, claims + first);
    }
    for (size_t length = 1; variation == 0 && length <= MIN(LONGEST_PIECE, count); length++) {
        size_t first = count - length;
        ask_batch(desk, sets + first, expected + first, length, answers + first, claims + first);
    }
    ask_batch(desk, sets, expected, 0, answers, claims);
    ask_batch(desk, sets, expected, count, answers, claims);
    desk->evidence.checks += count;
}

static uint64_t count_blocks(const Task *task, const AnswerKey *key)
{
    (void)task;
    return cell_bit(MAX(0, key->oracle->cells - ORACLE_BLOCK_CELLS));
}

static void check_block(Desk *desk, uint64_t block)
{
    const Oracle *oracle = desk->key->oracle;
    size_t count = cell_bit(MIN(oracle->cells, ORACLE_BLOCK_CELLS));
    Marks sets[ORACLE_BLOCK];
    uint8_t expected[ORACLE_BLOCK];
    uint16_t claims[ORACLE_BLOCK];
    for (size_t i = 0; i < ORACLE_BLOCK; i++)
        sets[i] = block * ORACLE_BLOCK + i;
    oracle_block(oracle, sets[0], expected);
    ask_batches(desk, sets, expected, count, block, claims);
    for (size_t i = 0; i < count; i++)
        if (claims[i] != expected[i])
            blame_set(desk, sets[i], claims[i]);
}

const StageWork stage_sets = {.units = count_blocks, .check = check_block};

static uint64_t count_game_units(const Task *task, const AnswerKey *key)
{
    (void)task;
    return (key->timed.lengths.count + GAMES_PER_UNIT - 1) / GAMES_PER_UNIT;
}

static void check_games(Desk *desk, uint64_t unit)
{
    const Playouts *games = &desk->key->timed;
    size_t first = unit * GAMES_PER_UNIT;
    size_t count = MIN(GAMES_PER_UNIT, games->lengths.count - first);
    uint8_t winners[GAMES_PER_UNIT + GUARD];
    memset(winners, UNWRITTEN, sizeof winners);
    *desk->trail = (Input){.kind = INPUT_MOVES, .moves = playouts_moves(games, first)};
    detector_replay(desk->detector, games->cells.items + games->starts.items[first],
                    games->lengths.items + first, count, winners);
    bool overran = !is_unwritten(winners + count);
    for (size_t i = 0; i < count; i++) {
        unsigned claimed = overran && i == 0 ? OVERRAN : winners[i];
        if (claimed != games->winners.items[first + i]) {
            Moves game = playouts_moves(games, first + i);
            blame_game(desk, &game, claimed);
        }
    }
    desk->evidence.checks += count;
}

const StageWork stage_replay = {.units = count_game_units, .check = check_games};
