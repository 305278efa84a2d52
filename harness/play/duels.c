/* Playing a program's bot on a board where it cannot be followed against every reply. A loss counts
 * only if it is proved that the bot need not have lost. */
#include <stdlib.h>

#include "harness/bots/bot.h"
#include "harness/bots/opponent.h"
#include "harness/play/judge.h"

/* The last game of each batch tries a choice that must be refused. The seconds are the program's.
 */
enum { BATCH = 4, MOST_GAMES = 48, MOST_SECONDS = 15, TIMES_AS_MANY_IF_DEEP = 20 };

struct Adviser {
    Opponent opponent;
    pthread_mutex_t lock;
};

bool adviser_reply(Adviser *adviser, size_t number, Position position, Random *random, int *cell,
                   Error *error)
{
    (void)pthread_mutex_lock(&adviser->lock);
    bool ok = opponent_reply(&adviser->opponent, number, position, random, cell, error);
    (void)pthread_mutex_unlock(&adviser->lock);
    return ok;
}

static bool play_batch(const Match *match, Adviser *adviser, Chatter *chatter, PlayedGames *games,
                       bool *halted, Error *error)
{
    Script batch[BATCH];
    for (size_t i = 0; i < BATCH; i++) {
        size_t number = games->count + i;
        bool tries = i == BATCH - 1;
        batch[i] = (Script){.adviser = tries ? NULL : adviser,
                            .style = STYLE_LASTING,
                            .stacks = match->game.gravity,
                            .try_ply = tries,
                            .seed = match->seed + number,
                            .number = number};
    }
    return play_scripts(match, &(Scripts){.items = batch, .count = BATCH}, chatter,
                        (1 - match->seats->done) / BATCH, games, halted, error);
}

static bool judge_losses(const Match *match, Opponent *opponent, const PlayedGames *games,
                         Verdict *verdict, Error *error)
{
    Verification *row = &verdict->row;
    const PlayedGame *shown = NULL;
    Blunder blunder = {0};
    size_t losses = 0;
    FOR_EACH (game, games) {
        if (!bot_lost(match, game))
            continue;
        losses++;
        Blunder found = {0};
        if (game->tried.length == game->moves.length &&
            (!shown || game->moves.length < shown->moves.length) &&
            !find_blunder(opponent, &game->moves, &found, error))
            return false;
        shown = found.is_proved ? game : shown;
        blunder = found.is_proved ? found : blunder;
    }
    ShortText played = count_grouped(games->count);
    verification_settle(row, shown ? FINDING_BEATEN : FINDING_SAMPLED);
    row->method = METHOD_SAMPLE;
    row->cases = row->checks = games->count;
    row->failures = shown != NULL;
    if (!shown) {
        if (losses)
            TEXT_SET(row->reason,
                     "it lost %zu of %s games, but none from a position in which it was proved to "
                     "have a way out",
                     losses, played.text);
        else
            TEXT_SET(row->reason, "it was not beaten in %s games, which are only a sample",
                     played.text);
        return true;
    }
    TEXT_SET(row->reason, "it can be beaten, and lost %zu of %s games\nin this game it plays %s",
             losses, played.text, shown->bot_starts ? "first" : "second");
    if (blunder.ply >= 0) {
        TEXT_APPEND(row->reason, ", and move %d loses", blunder.ply + 1);
        bot_note_move(row, blunder.best, shown->moves.cells[blunder.ply]);
    }
    verdict_show_game(match, shown, verdict);
    return true;
}

bool duels_play(const Match *match, Chatter *chatter, PlayedGames *games, Verdict *verdict,
                bool *halted, Error *error)
{
    Progress waiting = progress_part(&match->seats->progress, NULL, 0, 0);
    Adviser adviser = {.lock = PTHREAD_MUTEX_INITIALIZER};
    size_t times = match->unhurried ? TIMES_AS_MANY_IF_DEEP : 1;
    double deadline = seats_seconds(match->seats) + (double)(MOST_SECONDS * times);
    bool ok = opponent_open(&adviser.opponent, &match->game, match->unhurried, &waiting, error);
    while (ok && !*halted && games->count < MOST_GAMES * times &&
           seats_seconds(match->seats) < deadline)
        ok = play_batch(match, &adviser, chatter, games, halted, error);
    ok = ok && judge_losses(match, &adviser.opponent, games, verdict, error);
    opponent_close(&adviser.opponent);
    return ok;
}
