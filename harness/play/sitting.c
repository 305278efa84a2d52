#include "harness/play/sitting.h"

#include <inttypes.h>
#include <regex.h>

/* A plain minimax in Python thinks for many seconds about its first move. */
enum { TIMEOUTS_FOR_A_BOT = 6 };

void sitting_begin(Sitting *sitting, const PlayRequest *request, const PlaySettings *settings,
                   Verifications *rows, const Progress *progress)
{
    *sitting = (Sitting){.request = request, .settings = settings, .rows = rows};
    seats_begin(&sitting->seats, progress);
}

Match sitting_match(Sitting *sitting, bool has_bot)
{
    const PlayRequest *request = sitting->request;
    sitting->seats.reply_seconds = request->grading.limits.seconds *
                                   (has_bot && !request->timeout_given ? TIMEOUTS_FOR_A_BOT : 1);
    return (Match){.game = *request->rules,
                   .seats = &sitting->seats,
                   .seed = request->grading.seed,
                   .has_bot = has_bot,
                   .exhaustive = sitting->settings->deep,
                   .unhurried = sitting->settings->deep};
}

Verdict sitting_verdict(const Sitting *sitting, const Match *match, int mode, const char *problem)
{
    Verdict verdict = {
        .row.game = *sitting->request->rules, .options = match->options, .mode = mode};
    verdict.needs_seed = match->mentions_chance || (match->has_bot && !is_tictactoe(&match->game));
    TEXT_SET(verdict.row.problem, "%s", problem);
    TEXT_SET(verdict.row.strategy, "%s", sitting->request->origin.given);
    return verdict;
}

bool sitting_add(const Sitting *sitting, Verdict *verdict, Error *error)
{
    Verification *row = &verdict->row;
    row->options = verdict->options;
    if (verdict->needs_seed || row->finding == FINDING_CHANCE)
        arguments_add_option(&row->options, "--seed",
                             short_text("%" PRIu64, sitting->request->grading.seed).text);
    return !row->status || LIST_ADD(sitting->rows, *row, error);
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

bool sitting_add_unplayed(const Sitting *sitting, Finding finding, const char *reason,
                          const char *evidence, Error *error)
{
    const PlayRequest *request = sitting->request;
    const char *problem = request->game ? "game" : request->input ? "input" : "unbeatable";
    Verdict verdict = sitting_verdict(sitting, &(Match){0}, TWO_PLAYERS, problem);
    verification_settle(&verdict.row, finding);
    TEXT_SET(verdict.row.reason, "%s%s", reason, evidence);
    return sitting_add(sitting, &verdict, error);
}

bool sitting_judge(Sitting *sitting, const Match *match, int mode, Error *error)
{
    const PlayRequest *request = sitting->request;
    if (!request->game && !(request->bot && match->has_bot))
        return true;
    Verdict rules = sitting_verdict(sitting, match, mode, "game");
    Verdict bot = sitting_verdict(sitting, match, mode, "unbeatable");
    if (!judge_match(match, &rules, &bot, error))
        return false;
    if (mode == BOT_FIRST)
        TEXT_SET(bot.row.entry, "unbeatable, going first");
    if (request->bot && mode != TWO_PLAYERS)
        sitting->verdicts[mode] = bot;
    Verification *game = &sitting->verdicts->row;
    if (!request->game || status_is_fault(game->status))
        return true;
    if (!game->status || status_is_fault(rules.row.status))
        *sitting->verdicts = rules;
    else
        TEXT_APPEND(game->reason, "\nnor was there a fault in %s games against its bot%s",
                    count_grouped(rules.row.cases).text,
                    mode == BOT_FIRST ? ", which went first" : "");
    return true;
}
