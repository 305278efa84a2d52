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

enum { BATCH = 16, GAMES_OF_CHANCE = 224, GAMES_WITH_TRIES = 16 };

/* These are the seconds of the program's own time that each kind of move is allowed. */
enum { SECONDS_FOR_NEW = 50, SECONDS_FOR_ORDERS = 6 };

typedef struct {
    const Match *match;
    PlayedGames *games;
    BotSightings seen;
    uint16_t *queued; /* for each position, our moves that have been played or queued as new */
    Scripts fresh, reordered;
    size_t fresh_done, reordered_done;
    bool strays;
    size_t losses;
} Exploration;

bool bot_lost(const Match *match, const PlayedGame *game)
{
    return rules_result(&match->game, moves_position(&game->moves)) ==
           outcome_win(game->bot_starts);
}

/* `planned` is how many of the game's moves its script gave. */
static bool note_game(Exploration *exploration, const PlayedGame *game, int planned, Error *error)
{
    Shape shape = exploration->match->game.shape;
    exploration->strays |= game->strayed;
    exploration->losses += bot_lost(exploration->match, game);
    exploration->seen.sides |= game->bot_starts ? SIDE_X : SIDE_O;
    Script script = {.bot_starts = game->bot_starts};
    for (int ply = 0; ply < game->moves.length; ply++) {
        Position position = moves_position(&script.cells);
        size_t number = sighting_number(position);
        int made = game->moves.cells[ply];
        bool is_ours = ply % 2 == game->bot_starts;
        uint16_t *moves =
            is_ours ? &exploration->queued[number] : &exploration->seen.chosen[number];
        *moves |= (uint16_t)cell_bit(made);
        exploration->seen.varied |= !is_ours && mark_count(*moves) > 1;
        script.cells.length++;
        FOR_EACH_CELL (
            cell, is_ours && ply >= planned ? empty_cells(shape, position) - cell_bit(made) : 0) {
            script.cells.cells[ply] = (uint8_t)cell;
            if (!LIST_ADD(has_cell(*moves, cell) ? &exploration->reordered : &exploration->fresh,
                          script, error))
                return false;
            *moves |= (uint16_t)cell_bit(cell);
        }
        script.cells.cells[ply] = (uint8_t)made;
    }
    return true;
}

/* Every chance to win is taken until one has been. After that, some games are made to last. */
static bool add_script(const Exploration *exploration, Script script, Scripts *batch, Error *error)
{
    script.number = exploration->games->count + batch->count;
    script.seed = exploration->match->seed + script.number;
    script.style = exploration->losses && script.number % 2 ? STYLE_LASTING : STYLE_WINNING;
    return LIST_ADD(batch, script, error);
}

static bool plan_batch(Exploration *exploration, double seconds, Scripts *batch, Error *error)
{
    bool unhurried = exploration->match->unhurried;
    bool may_add = unhurried || seconds < SECONDS_FOR_NEW;
    bool may_reorder =
        unhurried || seconds < SECONDS_FOR_ORDERS || (may_add && exploration->seen.varied);
    bool ok = true;
    for (batch->count = 0; ok && may_add && batch->count < BATCH;) {
        size_t count = exploration->games->count + batch->count;
        if (exploration->strays ? count < GAMES_OF_CHANCE * (unhurried ? 20U : 1) : count == 0)
            ok = add_script(exploration, (Script){0}, batch, error);
        else if (!exploration->strays && exploration->fresh_done < exploration->fresh.count)
            ok = add_script(exploration, exploration->fresh.items[exploration->fresh_done++], batch,
                            error);
        else if (!exploration->strays && may_reorder &&
                 exploration->reordered_done < exploration->reordered.count)
            ok =
                add_script(exploration, exploration->reordered.items[exploration->reordered_done++],
                           batch, error);
        else
            break;
    }
    return ok;
}

static bool explore(Exploration *exploration, Chatter *chatter, bool *halted, Error *error)
{
    const Match *match = exploration->match;
    PlayedGames *games = exploration->games;
    double started = seats_seconds(match->seats);
    Scripts batch = {0};
    bool ok = true;
    while (ok && !*halted &&
           (ok = plan_batch(exploration, seats_seconds(match->seats) - started, &batch, error)) &&
           batch.count) {
        size_t first = games->count;
        ok = play_scripts(match, &batch, chatter, (1 - match->seats->done) / BATCH, games, halted,
                          error);
        for (size_t i = first; ok && i < games->count; i++)
            ok = note_game(exploration, &games->items[i], batch.items[i - first].cells.length,
                           error);
    }
    for (batch.count = 0; ok && batch.count < GAMES_WITH_TRIES;)
        ok = add_script(
            exploration,
            (Script){.try_ply = 1 + (int)batch.count % (shape_cells(match->game.shape) - 1)},
            &batch, error);
    ok = ok && play_scripts(match, &batch, chatter, 0, games, halted, error);
    free(batch.items);
    return ok;
}

bool bot_games_play(const Match *match, Chatter *chatter, PlayedGames *games, Verdict *verdict,
                    bool *halted, Error *error)
{
    Exploration exploration = {.match = match,
                               .games = games,
                               .queued = allocate(SIGHTING_POSITIONS, sizeof(uint16_t), error)};
    BotSightings *seen = &exploration.seen;
    seen->chosen =
        exploration.queued ? allocate(SIGHTING_POSITIONS, sizeof(uint16_t), error) : NULL;
    bool ok = seen->chosen && explore(&exploration, chatter, halted, error);
    seen->uses_chance = exploration.strays || match->mentions_chance;
    seen->is_whole = !*halted && exploration.fresh_done == exploration.fresh.count &&
                     (!seen->varied || exploration.reordered_done == exploration.reordered.count);
    const PlayedGame *loss = NULL;
    FOR_EACH (game, games) {
        seen->uses_chance |= game->used_chance;
        bool has_tries = game->tried.length > game->moves.length;
        if (bot_lost(match, game) && !has_tries &&
            (!loss || game->moves.length < loss->moves.length))
            loss = game;
    }
    seen->loss = loss ? &loss->moves : NULL;
    ok = ok && unbeatable_judge_sightings(seen, &verdict->row, error);
    if (ok && loss)
        verdict_show_game(match, loss, verdict);
    free(exploration.queued);
    free(seen->chosen);
    free(exploration.fresh.items);
    free(exploration.reordered.items);
    return ok;
}
