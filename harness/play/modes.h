/* What console games and pages share: the modes in which a game may be played, and its rows. */
#pragma once

#include "harness/play/judge.h"
#include "harness/play/play.h"

enum { TWO_PLAYERS, BOT_SECOND, BOT_FIRST, MODES };

static inline int mode_of(bool has_bot, bool bot_starts)
{
    return !has_bot ? TWO_PLAYERS : bot_starts ? BOT_FIRST : BOT_SECOND;
}

/* The modes share one verdict on the rules: the first with a fault, or else the first. A verdict
 * that has not been given is STATUS_UNCHECKED. */
typedef struct {
    Verdict game, bots[MODES];
    int game_mode;
} ModeVerdicts;

/* Plays one mode, unless the request has no use for it. */
bool mode_judge(const PlayRequest *request, const Match *match, int mode, ModeVerdicts *verdicts,
                Error *error);

/* Returns the limit on the time for one reply. */
double reply_seconds(const PlayRequest *request, bool has_bot);

Verification played_row(const PlayRequest *request, const char *problem);

/* Tells whether gravity was not asked for, and yet the name or the words are Connect Four's. */
bool reads_as_connect4(const PlayRequest *request, const char *words);

#define CONNECT4_ADVICE                                                                            \
    "it was not played, since it looks like Connect Four, whose discs fall; give --game connect4"

/* What was not played has one row, under the first problem that was wanted. */
bool add_unplayed(const PlayRequest *request, Finding finding, const char *reason,
                  const char *evidence, Verifications *rows, Error *error);
