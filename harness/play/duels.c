/* Playing a program's bot on a board where it cannot be followed against every reply. A loss counts
 * only if it is proved that the bot need not have lost. */
#include "harness/bots/bot.h"
#include "harness/play/judge.h"

/* The seconds are the program's own. */
enum { BATCH = 4, MOST_GAMES = 48, MOST_SECONDS = 15 };

/* The last game of each batch tries a choice that must be refused. */
static bool play_batch(Series *series, Error *error)
{
    Script batch[BATCH];
    for (size_t i = 0; i < BATCH; i++)
        batch[i] = (Script){.style = i == BATCH - 1 ? STYLE_LASTING : STYLE_OPPONENT,
                            .stacks = series->match->game.gravity,
                            .try_ply = i == BATCH - 1,
                            .seed = series->games.count + i,
                            .number = series->games.count + i};
    return series_play(series, batch, BATCH, (1 - series->match->seats->done) / BATCH, error);
}

static bool judge_losses(Series *series, Verdict *verdict, Error *error)
{
    Verification *row = &verdict->row;
    const PlayedGame *shown = NULL;
    Blunder blunder = {0};
    size_t losses = 0;
    FOR_EACH (game, &series->games) {
        if (!bot_lost(series->match, game))
            continue;
        losses++;
        Blunder found = {0};
        if (is_plainer_loss(game, shown) &&
            !find_blunder(&series->opponent, &game->moves, &found, error))
            return false;
        shown = found.is_proved ? game : shown;
        blunder = found.is_proved ? found : blunder;
    }
    ShortText played = count_grouped(series->games.count);
    verification_settle(row, shown ? FINDING_BEATEN : FINDING_SAMPLED);
    row->method = METHOD_SAMPLE;
    row->cases = row->checks = series->games.count;
    row->failures = shown != NULL;
    if (shown)
        TEXT_SET(row->reason,
                 "it can be beaten, and lost %zu of %s games\nin this game it plays %s", losses,
                 played.text, shown->bot_starts ? "first" : "second");
    else if (losses)
        TEXT_SET(row->reason,
                 "it lost %zu of %s games, but none from a position in which it was proved to "
                 "have a way out",
                 losses, played.text);
    else
        TEXT_SET(row->reason, "it was not beaten in %s games, which are only a sample",
                 played.text);
    if (shown && blunder.ply >= 0) {
        TEXT_APPEND(row->reason, ", and move %d loses", blunder.ply + 1);
        bot_note_move(row, blunder.best, shown->moves.cells[blunder.ply]);
    }
    if (shown)
        verdict_show_game(series->match, shown, verdict);
    return true;
}

bool duels_play(Series *series, Verdict *verdict, Error *error)
{
    const Match *match = series->match;
    Progress waiting = progress_part(&match->seats->progress, NULL, 0, 0);
    size_t times = match->unhurried ? TIMES_AS_MANY_IF_DEEP : 1;
    double deadline = seats_seconds(match->seats) + (double)(MOST_SECONDS * times);
    bool ok = opponent_open(&series->opponent, &match->game, match->unhurried, &waiting, error);
    while (ok && !series_has_halted(series) && series->games.count < MOST_GAMES * times &&
           seats_seconds(match->seats) < deadline)
        ok = play_batch(series, error);
    ok = ok && judge_losses(series, verdict, error);
    opponent_close(&series->opponent);
    return ok;
}
