#include "harness/play/modes.h"

#include <regex.h>

/* A plain minimax in Python thinks for many seconds about its first move. */
enum { TIMEOUTS_FOR_A_BOT = 6 };

double reply_seconds(const PlayRequest *request, bool has_bot)
{
    return request->grading.limits.seconds *
           (has_bot && !request->timeout_given ? TIMEOUTS_FOR_A_BOT : 1);
}

Verification played_row(const PlayRequest *request, const char *problem)
{
    Verification row = {.game = *request->rules};
    TEXT_SET(row.problem, "%s", problem);
    TEXT_SET(row.strategy, "%s", request->origin.given);
    return row;
}

bool reads_as_connect4(const PlayRequest *request, const char *words)
{
    static const char pattern[] = "(connect|conecta|puissance|forza)[ _-]?(4|four)|"
                                  "(4|four).?in.?a.?(row|line)|"
                                  "column[^0-9]*(0[^0-9]{1,5}6|1[^0-9]{1,5}7)\\b";
    regex_t signs;
    if (request->rules->gravity || regcomp(&signs, pattern, REG_EXTENDED | REG_ICASE | REG_NEWLINE))
        return false;
    bool seems =
        !regexec(&signs, request->origin.given, 0, NULL, 0) || !regexec(&signs, words, 0, NULL, 0);
    regfree(&signs);
    return seems;
}

bool add_unplayed(const PlayRequest *request, Finding finding, const char *reason,
                  const char *evidence, Verifications *rows, Error *error)
{
    Verification row = played_row(request, request->game    ? "game"
                                           : request->input ? "input"
                                                            : "unbeatable");
    verification_settle(&row, finding);
    TEXT_SET(row.reason, "%s%s", reason, evidence);
    return LIST_ADD(rows, row, error);
}

bool mode_judge(const PlayRequest *request, const Match *match, int mode, ModeVerdicts *verdicts,
                Error *error)
{
    if (!request->game && !(request->bot && match->has_bot))
        return true;
    Verdict rules = {.row = played_row(request, "game")};
    Verdict bot = {.row = played_row(request, "unbeatable")};
    if (!judge_match(match, &rules, &bot, error))
        return false;
    if (mode == BOT_FIRST)
        TEXT_SET(bot.row.entry, "unbeatable, going first");
    if (request->bot)
        verdicts->bots[mode] = bot;
    Verification *game = &verdicts->game.row;
    if (!request->game || status_is_fault(game->status))
        return true;
    if (!game->status || status_is_fault(rules.row.status)) {
        verdicts->game = rules;
        verdicts->game_mode = mode;
    } else {
        TEXT_APPEND(game->reason, "\nnor was there a fault in %s games against its bot%s",
                    count_grouped(rules.row.cases).text,
                    mode == BOT_FIRST ? ", which went first" : "");
    }
    return true;
}
