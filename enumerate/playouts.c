#include "enumerate/playouts.h"

#include <stdlib.h>
#include <string.h>

#include "enumerate/cases.h"

/* With a dozen moves or more in each, these hold more branches than a CPU can learn. */
enum { SAMPLED_GAMES = 16384 };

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
    uint8_t empty[MAX_CELLS] = {0};
    for (int cell = 0; cell < oracle->cells; cell++)
        empty[cell] = (uint8_t)cell;
    Marks marks[2] = {0, 0};
    *moves = (Moves){0};
    for (int left = oracle->cells; left > 0; left--) {
        int mover = moves->length % 2;
        uint64_t choice = random_below(random, (uint64_t)left);
        uint8_t cell = empty[choice];
        empty[choice] = empty[left - 1];
        moves->cells[moves->length++] = cell;
        marks[mover] |= cell_bit(cell);
        if (oracle_wins(oracle, marks[mover], cell))
            return (uint8_t)(1 + mover);
    }
    return 0;
}

static bool add_if_finished(void *games, const Case *item, Error *error)
{
    const Moves *moves = &item->input.moves;
    uint8_t winner = item->result == OUTCOME_A ? 1 : item->result == OUTCOME_B ? 2 : 0;
    return item->result == OUTCOME_PENDING ||
           playouts_add(games, moves->cells, moves->length, winner, error);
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
    if (oracle->cells <= MOST_CELLS_TIMED_IN_FULL) {
        Game game = game_board(oracle->shape, false);
        return each_sequence(&game, add_if_finished, games, error);
    }
    Playout *sample = allocate(SAMPLED_GAMES, sizeof *sample, error);
    if (!sample)
        return false;
    Random random = {seed};
    for (size_t i = 0; i < SAMPLED_GAMES; i++)
        sample[i].winner = playout_random(oracle, &random, &sample[i].moves);
    qsort(sample, SAMPLED_GAMES, sizeof *sample, in_dictionary_order);
    bool ok = true;
    for (const Playout *game = sample; ok && game < sample + SAMPLED_GAMES; game++)
        ok = playouts_add(games, game->moves.cells, game->moves.length, game->winner, error);
    free(sample);
    return ok;
}
