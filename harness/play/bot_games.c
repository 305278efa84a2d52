/* Following a bot for tic-tac-toe against every reply.
 *
 * Each game starts the program afresh, with another seed. For each of our turns in it, every move
 * that we did not make is queued as the start of a later game. Moves that are new in their position
 * come first. The rest only reach a known position by another order, and are played while there is
 * time, since some bots look at the order. A bot that strays from its earlier moves uses chance,
 * and then gets a fixed number of games. */
#include <stdlib.h>

#include "harness/play/judge.h"
#include "harness/problems/problem.h"

enum { BATCH = 16, GAMES_OF_CHANCE = 224 };

/* These are the seconds of the program's own time that each kind of move is allowed. */
enum { SECONDS_FOR_NEW = 50, SECONDS_FOR_ORDERS = 6 };

typedef struct {
    Scripts scripts;
    size_t done;
} Queue;

typedef struct {
    Series *series;
    BotSightings seen;
    uint16_t chosen[SIGHTING_POSITIONS]; /* for `seen` */
    uint16_t queued[SIGHTING_POSITIONS]; /* our moves that have been played or queued as new */
    Queue fresh, reordered;
    bool strays, has_lost;
} Exploration;

static bool is_done(const Queue *queue)
{
    return queue->done == queue->scripts.count;
}

/* `planned` is how many of the game's moves its script gave. */
static bool note_game(Exploration *exploration, const PlayedGame *game, int planned, Error *error)
{
    const Match *match = exploration->series->match;
    exploration->strays |= game->strayed;
    exploration->has_lost |= bot_lost(match, game);
    exploration->seen.sides |= game->bot_starts ? SIDE_X : SIDE_O;
    Script script = {.bot_starts = game->bot_starts};
    for (int ply = 0; ply < game->moves.length; ply++) {
        Position position = moves_position(&script.cells);
        size_t number = sighting_number(position);
        int made = game->moves.cells[ply];
        bool is_ours = ply % 2 == game->bot_starts;
        uint16_t *moves = is_ours ? &exploration->queued[number] : &exploration->chosen[number];
        *moves |= (uint16_t)cell_bit(made);
        exploration->seen.varied |= !is_ours && mark_count(*moves) > 1;
        script.cells.length++;
        Marks others = legal_moves(&match->game, position) - cell_bit(made);
        FOR_EACH_CELL (cell, is_ours && ply >= planned ? others : 0) {
            Queue *queue = has_cell(*moves, cell) ? &exploration->reordered : &exploration->fresh;
            script.cells.cells[ply] = (uint8_t)cell;
            if (!LIST_ADD(&queue->scripts, script, error))
                return false;
            *moves |= (uint16_t)cell_bit(cell);
        }
        script.cells.cells[ply] = (uint8_t)made;
    }
    return true;
}

/* Returns false if game `number` is not to be played, or not yet, after so many seconds. */
static bool plan_game(Exploration *exploration, size_t number, double seconds, Script *script)
{
    bool unhurried = exploration->series->match->unhurried;
    bool may_reorder = unhurried || seconds < SECONDS_FOR_ORDERS || exploration->seen.varied;
    Queue *queue =
        is_done(&exploration->fresh) && may_reorder ? &exploration->reordered : &exploration->fresh;
    *script = (Script){0};
    if (!unhurried && seconds >= SECONDS_FOR_NEW)
        return false;
    if (exploration->strays || number == 0)
        return number < (size_t)GAMES_OF_CHANCE * (unhurried ? TIMES_AS_MANY_IF_DEEP : 1);
    if (is_done(queue))
        return false;
    *script = queue->scripts.items[queue->done++];
    return true;
}

/* Every chance to win is taken until one has been. After that, some games are made to last. */
static bool play_batch(Exploration *exploration, Script *batch, size_t count, Error *error)
{
    Series *series = exploration->series;
    for (size_t i = 0; i < count; i++) {
        batch[i].seed = batch[i].number = series->games.count + i;
        batch[i].style =
            exploration->has_lost && batch[i].number % 2 ? STYLE_LASTING : STYLE_WINNING;
    }
    return series_play(series, batch, count, (1 - series->match->seats->done) / BATCH, error);
}

/* The last batch tries taken cells. */
static bool explore(Exploration *exploration, Error *error)
{
    Series *series = exploration->series;
    double started = seats_seconds(series->match->seats);
    Script batch[BATCH];
    bool ok = true;
    for (size_t count = 1; ok && count && !series_has_halted(series);) {
        double seconds = seats_seconds(series->match->seats) - started;
        size_t first = series->games.count;
        for (count = 0;
             count < BATCH && plan_game(exploration, first + count, seconds, &batch[count]);)
            count++;
        ok = play_batch(exploration, batch, count, error);
        for (size_t i = 0; ok && i < count && first + i < series->games.count; i++)
            ok = note_game(exploration, &series->games.items[first + i], batch[i].cells.length,
                           error);
    }
    for (int i = 0; i < BATCH; i++)
        batch[i] = (Script){.try_ply = 1 + i % (shape_cells(series->match->game.shape) - 1)};
    return ok && play_batch(exploration, batch, BATCH, error);
}

bool bot_games_play(Series *series, Verdict *verdict, Error *error)
{
    Exploration *exploration = allocate(1, sizeof *exploration, error);
    if (!exploration)
        return false;
    BotSightings *seen = &exploration->seen;
    exploration->series = series;
    bool ok = explore(exploration, error);
    seen->chosen = exploration->chosen;
    seen->uses_chance = exploration->strays || series->match->mentions_chance;
    seen->is_whole = !series_has_halted(series) && is_done(&exploration->fresh) &&
                     (!seen->varied || is_done(&exploration->reordered));
    const PlayedGame *loss = NULL;
    FOR_EACH (game, &series->games) {
        seen->uses_chance |= game->used_chance;
        loss = bot_lost(series->match, game) && is_plainer_loss(game, loss) ? game : loss;
    }
    seen->loss = loss ? &loss->moves : NULL;
    ok = ok && unbeatable_judge_sightings(seen, &verdict->row, error);
    if (ok && loss)
        verdict_show_game(series->match, loss, verdict);
    free(exploration->fresh.scripts.items);
    free(exploration->reordered.scripts.items);
    free(exploration);
    return ok;
}
