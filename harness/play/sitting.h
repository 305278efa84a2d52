/* What console games and pages share: the modes in which a game may be played, and its rows. */
#pragma once

#include "harness/play/judge.h"
#include "harness/play/play.h"

enum { TWO_PLAYERS, BOT_SECOND, BOT_FIRST, MODES };

static inline int mode_of(bool has_bot, bool bot_starts)
{
    return !has_bot ? TWO_PLAYERS : bot_starts ? BOT_FIRST : BOT_SECOND;
}

/* The check of one program or page. It must not move while it is used. */
typedef struct {
    const PlayRequest *request;
    const PlaySettings *settings;
    Verifications *rows;
    Seats seats;

    /* Each mode with a bot has a verdict on that. In the place of TWO_PLAYERS, all the modes share
     * one on the rules: the first with a fault, or else the first. */
    Verdict verdicts[MODES];
} Sitting;

void sitting_begin(Sitting *sitting, const PlayRequest *request, const PlaySettings *settings,
                   Verifications *rows, const Progress *progress);

/* Sets the limit on the time for a reply, and returns a match that lacks only its way in. */
Match sitting_match(Sitting *sitting, bool has_bot);

/* Plays one mode, unless the request has no use for it. */
bool sitting_judge(Sitting *sitting, const Match *match, int mode, Error *error);

/* Returns a verdict that has yet to be given, and so is STATUS_UNCHECKED. */
Verdict sitting_verdict(const Sitting *sitting, const Match *match, int mode, const char *problem);

/* Adds the row of a verdict, if it has been given. */
bool sitting_add(const Sitting *sitting, Verdict *verdict, Error *error);

/* Tells whether gravity was not asked for, and yet the name or the words are Connect Four's. */
bool reads_as_connect4(const PlayRequest *request, const char *words);

#define CONNECT4_ADVICE                                                                            \
    "it was not played, since it looks like Connect Four, whose discs fall; give --game connect4"

/* What was not played has one row, under the first problem that was wanted. */
bool sitting_add_unplayed(const Sitting *sitting, Finding finding, const char *reason,
                          const char *evidence, Error *error);
