#include "enumerate/playouts.h"

#include <stdlib.h>
#include <string.h>

bool playouts_add(Playouts *games, const uint8_t *cells, int length, uint8_t winner, Error *error)
{
    size_t start = games->cells.count;
    if (!list_reserve(&games->cells.items, &games->cells.capacity, start + (size_t)length, 1,
                      error))
        return false;
    memcpy(games->cells.items + start, cells, (size_t)length);
    games->cells.count += (size_t)length;
    return LIST_ADD(&games->starts, (uint32_t)start, error) &&
           LIST_ADD(&games->lengths, (uint8_t)length, error) &&
           LIST_ADD(&games->winners, winner, error);
}

Moves playouts_moves(const Playouts *games, size_t index)
{
    Moves moves = {.length = games->lengths.items[index]};
    memcpy(moves.cells, games->cells.items + games->starts.items[index], (size_t)moves.length);
    return moves;
}

void playouts_free(Playouts *games)
{
    free(games->cells.items);
    free(games->starts.items);
    free(games->lengths.items);
    free(games->winners.items);
    *games = (Playouts){0};
}

uint8_t playout_random(const Oracle *oracle, Random *random, Moves *moves)
{
    uint8_t legal[MAX_CELLS] = {0};
    uint64_t count = 0;
    Position position = {{0, 0}};
    *moves = (Moves){0};
    for (Marks listed = 0;;) {
        FOR_EACH_CELL (cell, legal_moves(&oracle->game, position) & ~listed) {
            legal[count++] = (uint8_t)cell;
            listed |= cell_bit(cell);
        }
        if (count == 0)
            return 0;
        int mover = moves->length % 2;
        uint64_t choice = random_below(random, count);
        uint8_t cell = legal[choice];
        legal[choice] = legal[--count];
        moves->cells[moves->length++] = cell;
        position.marks[mover] |= cell_bit(cell);
        if (oracle_wins(oracle, position.marks[mover], cell))
            return (uint8_t)(1 + mover);
    }
}

typedef struct {
    const Oracle *oracle;
    Pattern pattern;
    Marks wanted;  /* the pattern's own cells, and those that must be taken before them */
    bool is_alone; /* The last move may complete no line but those of the pattern. */
    bool is_eager; /* Otherwise half of the moves are left to chance. */
    Random *random;
    int steps_left;
    Moves *moves;
} Steering;

/* Takes the wanted cells first, and backs up at a dead end. Too much haste can fail every time, as
 * when the player takes the cell under its upright line. */
static bool steer(Steering *work, Position position)
{
    const Pattern *pattern = &work->pattern;
    const Oracle *oracle = work->oracle;
    int ply = position_ply(position);
    int mover = ply % 2;
    Marks lacking = work->wanted & ~position_taken(position);
    Marks choices = legal_moves(&oracle->game, position) &
                    ~(mover == pattern->player ? pattern->gaps : pattern->own);
    choices &= mark_count(lacking) > 1 ? ~pattern->last : ~(Marks)0;
    while (choices && work->steps_left-- > 0) {
        bool hurries = work->is_eager || random_below(work->random, 2);
        Marks best = hurries && choices & lacking ? choices & lacking : choices;
        int cell = nth_cell(best, random_below(work->random, (uint64_t)mark_count(best)));
        Position next = position_after(position, cell);
        bool won = oracle_wins(oracle, next.marks[mover], cell);
        bool is_last = lacking == cell_bit(cell);
        choices -= cell_bit(cell);
        work->moves->cells[ply] = (uint8_t)cell;
        work->moves->length = ply + 1;
        if (is_last && won && work->is_alone)
            won = lines_within(oracle->shape, next.marks[mover]).count >
                  lines_within(oracle->shape, pattern->own).count;
        if (is_last ? !(won && work->is_alone) : !won && steer(work, next))
            return true;
    }
    return false;
}

bool playout_steered(const Oracle *oracle, Pattern pattern, Random *random, Moves *moves)
{
    enum { STEPS_PER_CELL = 4, TRIES = 8, TRIES_FOR_A_LINE = 800 };
    Marks wanted = pattern.own ? pattern.own : shape_marks(oracle->shape);
    for (int cell = 0; oracle->game.gravity && cell < oracle->cells; cell++)
        wanted |= shifted_up(oracle->shape, cell_bit(cell)) & wanted ? cell_bit(cell) : 0;
    if (oracle->game.gravity && shifted_up(oracle->shape, pattern.last) & wanted)
        return false;
    bool is_line = !pattern.gaps && holds_line(&oracle->lines, pattern.own);
    int tries = is_line ? TRIES_FOR_A_LINE : pattern.own ? TRIES : 1;
    for (int try = 0; try < tries; try++) {
        Steering work = {.oracle = oracle,
                         .pattern = pattern,
                         .wanted = wanted,
                         .is_alone = pattern.own && try < TRIES_FOR_A_LINE / 2,
                         .is_eager = try % TRIES < TRIES / 2,
                         .random = random,
                         .steps_left = STEPS_PER_CELL * oracle->cells,
                         .moves = moves};
        if (steer(&work, (Position){{0, 0}}))
            return true;
    }
    return false;
}

/* A walk of the tree that keeps one in `one_in` of the openings of OPENING_PLIES moves, and every
 * game that follows from those. Games that begin alike stay together, as in the whole tree. */
typedef struct {
    const Oracle *oracle;
    Random random;
    uint64_t one_in;
    uint8_t cells[MAX_CELLS];
    Playouts *games;
} OpeningWalk;

enum { OPENING_PLIES = 4 };

static bool add_games(OpeningWalk *walk, int ply, Marks own, Marks other, Error *error)
{
    if (ply == OPENING_PLIES && random_below(&walk->random, walk->one_in) != 0)
        return true;
    bool ok = true;
    FOR_EACH_CELL (cell, legal_moves(&walk->oracle->game, (Position){{own, other}})) {
        walk->cells[ply] = (uint8_t)cell;
        bool won = oracle_wins(walk->oracle, own | cell_bit(cell), cell);
        if (won || ply + 1 == walk->oracle->cells)
            ok = ok && playouts_add(walk->games, walk->cells, ply + 1,
                                    (uint8_t)(won ? 1 + ply % 2 : 0), error);
        else
            ok = ok && add_games(walk, ply + 1, other, own | cell_bit(cell), error);
    }
    return ok;
}

typedef struct {
    Moves moves;
    uint8_t winner;
} Playout;

static int in_dictionary_order(const void *a, const void *b)
{
    return memcmp(((const Playout *)a)->moves.cells, ((const Playout *)b)->moves.cells, MAX_CELLS);
}

bool playouts_timed(const Oracle *oracle, uint64_t seed, Playouts *games, Error *error)
{
    if (oracle->cells <= SMALL_BOARD_CELLS) {
        bool many =
            oracle->cells == SMALL_BOARD_CELLS && oracle->shape.k > 2 && !oracle->game.gravity;
        OpeningWalk walk = {.oracle = oracle, .one_in = many ? 4 : 1, .games = games};
        return add_games(&walk, 0, 0, 0, error);
    }
    Playout *sample = allocate(ENOUGH_GAMES, sizeof *sample, error);
    if (!sample)
        return false;
    Random random = {seed};
    for (size_t i = 0; i < ENOUGH_GAMES; i++)
        sample[i].winner = playout_random(oracle, &random, &sample[i].moves);
    qsort(sample, ENOUGH_GAMES, sizeof *sample, in_dictionary_order);
    bool ok = true;
    for (const Playout *game = sample; ok && game < sample + ENOUGH_GAMES; game++)
        ok = playouts_add(games, game->moves.cells, game->moves.length, game->winner, error);
    free(sample);
    return ok;
}
