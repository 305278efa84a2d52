/* Playing a program's games, and summing them up in a verdict. */
#include "harness/play/judge.h"

#include <search.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/game/drops.h"
#include "harness/problems/problem.h"

enum { RIGHT_OPENINGS = 3, FEWEST_ENDINGS_TO_COMPARE = 60, MOST_GAMES_TO_SHORTEN = 150 };

typedef struct {
    Series *series;
    const Script *scripts;
    atomic_int errors;
} Round;

static int error_weight(const Series *series, const PlayedGame *game)
{
    bool counts = !series->is_trial && finding_status(game->finding) == STATUS_ERROR;
    return counts && game->finding == FINDING_LIMIT ? MOST_ERRORS : counts;
}

static bool play_script(void *context, size_t index, Player *player, Error *error)
{
    Round *round = context;
    Series *series = round->series;
    PlayedGame *game = &series->games.items[series->games.count + index];
    if (round->errors >= MOST_ERRORS)
        return true;
    bool ok = referee_play(series, &round->scripts[index], player, game, error);
    round->errors += error_weight(series, game);
    return ok;
}

/* Games are begun in order, so all those before the one that is too many have been played. The rest
 * are dropped, and the verdict does not depend on the number of seats. */
bool series_play(Series *series, const Script *scripts, size_t count, double share, Error *error)
{
    Round round = {series, scripts, series->errors};
    if (!list_reserve(&series->games.items, &series->games.capacity, series->games.count + count,
                      sizeof(PlayedGame), error) ||
        !seats_share(series->match->seats, count, play_script, &round, share, error))
        return false;
    for (size_t i = 0; i < count && !series_has_halted(series); i++)
        series->errors += error_weight(series, &series->games.items[series->games.count++]);
    return true;
}

void series_free(Series *series)
{
    tdestroy(series->chatter, free);
    free(series->games.items);
}

bool match_confirm(const Match *match, Confirmation *confirmation, Error *error)
{
    /* Against a bot it takes longer to stack marks up to a row that no first move has shown. */
    bool is_longer = match->game.gravity && match->has_bot && match->game.shape.k > 3;
    Script openings[OPENINGS];
    for (size_t i = 0; i < OPENINGS; i++)
        openings[i] = (Script){.most_plies = OPENING_PLIES + 2 * is_longer,
                               .number = i,
                               .stacks = match->game.gravity,
                               .style = STYLE_WINNING};
    Series series = series_of(match);
    series.is_trial = true;
    bool ok = series_play(&series, openings, OPENINGS, 0, error);
    int right = 0;
    *confirmation = (Confirmation){0};
    FOR_EACH (game, &series.games) {
        bool is_right = !game->finding && game->result == OUTCOME_PENDING;
        right += is_right;
        confirmation->bot_starts |= is_right && game->bot_starts;
        if (!is_right)
            confirmation->wrong = game->last.evidence;
    }
    confirmation->is_confirmed = right >= RIGHT_OPENINGS;
    series_free(&series);
    return ok;
}

static bool is_simpler(const PlayedGame *game, const PlayedGame *other)
{
    if (!other || game->tried.length != other->tried.length)
        return !other || game->tried.length < other->tried.length;
    return memcmp(game->tried.cells, other->tried.cells, (size_t)game->tried.length) < 0;
}

/* FINDING_NONE stands for any. */
static const PlayedGame *simplest_game(const Series *series, Finding finding)
{
    const PlayedGame *simplest = NULL;
    FOR_EACH (game, &series->games)
        if (game->finding && (!finding || game->finding == finding) && is_simpler(game, simplest))
            simplest = game;
    return simplest;
}

/* A fault in the suite settles the verdict, so the other moves are then not played. */
static bool play_two_players(Series *series, Verification *row, Error *error)
{
    const Game *game = &series->match->game;
    bool exhaustive = series->match->exhaustive && is_tictactoe(game);
    Scripts scripts = {0};
    bool ok = suite_list(game, &scripts, error) &&
              series_play(series, scripts.items, scripts.count, exhaustive ? 0.05 : 0.9, error);
    size_t played = scripts.count = series->games.count;
    exhaustive &= !simplest_game(series, FINDING_NONE);
    ok = ok && (!is_tictactoe(game) || suite_cover(&scripts, exhaustive, &row->cases, error));
    if (ok && exhaustive) {
        ok = series_play(series, scripts.items + played, scripts.count - played, 0.85, error);
        row->method = series_has_halted(series) ? METHOD_SAMPLE : METHOD_WALK;
        scripts.count = series->games.count;
        ok = ok && suite_cover(&scripts, false, &row->cases, error);
    }
    free(scripts.items);
    return ok;
}

/* With gravity the other marks must stay where they are, which may take another order. */
static bool leave_out(const Game *rules, const PlayedGame *game, int first, int second, Moves *rest)
{
    const Moves *tried = &game->tried;
    Position board = {{0, 0}};
    *rest = (Moves){0};
    for (int i = 0; i < tried->length; i++) {
        if (i == first || i == second)
            continue;
        rest->cells[rest->length++] = tried->cells[i];
        board.marks[i % 2] |= cell_bit(tried->cells[i]);
    }
    return !rules->gravity ||
           (position_ply(board) == tried->length - 2 &&
            rules_reachable(rules, board, &(Error){0}) &&
            drops_leading_to(rules->shape, board, cell_bit(tried->cells[tried->length - 1]), rest,
                             &(Error){0}));
}

static bool is_about_ending(Finding finding)
{
    return finding == FINDING_MISSED_END || finding == FINDING_WRONG_RESULT;
}

/* Leaves out one or two of a game's earlier choices, for as long as the fault stays. An ending is
 * not shortened, since the suite has each at its earliest. An early one shows only a move later. */
static bool shorten(Series *series, PlayedGame *game, int budget, Error *error)
{
    const Match *match = series->match;
    if (match->has_bot || is_about_ending(game->finding) || game->finding == FINDING_LIMIT)
        return true;
    for (int first = 0; first + 1 < game->tried.length; first++) {
        for (int second = first; budget && second + 1 < game->tried.length;
             second += second == first ? 1 : 2) {
            Script script = {0};
            if (!leave_out(&match->game, game, first, second, &script.cells))
                continue;
            script.most_plies = script.cells.length + (game->finding == FINDING_EARLY_END);
            PlayedGame shorter;
            budget--;
            if (!referee_play(series, &script, *match->seats->players, &shorter, error))
                return false;
            find_true_end(series, &shorter);
            if (shorter.finding == game->finding && shorter.tried.length < game->tried.length) {
                *game = shorter;
                return shorten(series, game, budget, error);
            }
        }
    }
    return true;
}

/* The fault of an ending already says how its game stands. */
static bool tells_only_result(const char *traits)
{
    return strcmp(traits, "\nall are wins") == 0 || strcmp(traits, "\nall are draws") == 0 ||
           strcmp(traits, "\nall are unfinished games") == 0;
}

static bool append_traits(const Series *series, Finding finding, Verification *row, Error *error)
{
    Boards boards = {0};
    bool ok = true;
    FOR_EACH (game, &series->games)
        ok = ok &&
             (game->finding != finding || LIST_ADD(&boards, moves_position(&game->moves), error));
    TEXT_APPEND(row->reason, "\nthat is so in %s of the %s games played",
                count_grouped(boards.count).text, count_grouped(series->games.count).text);
    char traits[sizeof row->reason] = "";
    if (ok && (is_about_ending(finding) || finding == FINDING_EARLY_END) &&
        is_tictactoe(&series->match->game))
        ok = boards_append_diagnosis(&boards, traits, sizeof traits, error);
    if (!tells_only_result(traits))
        TEXT_APPEND(row->reason, "%s", traits);
    free(boards.items);
    return ok;
}

void verdict_show_game(const Match *match, const PlayedGame *game, Verdict *verdict)
{
    Verification *row = &verdict->row;
    verdict->shown = game->last.evidence;
    row->counterexample =
        (Input){.kind = game->tried.length ? INPUT_MOVES : INPUT_NONE, .moves = game->tried};
    if (game->tried.length && strcasecmp(match->marks[game->first_mark].text, "X") != 0)
        TEXT_APPEND(row->reason, "\nin the drawing below, X stands for %s, which moves first",
                    match->marks[game->first_mark].text);
    TEXT_APPEND(row->reason, "%s", game->last.evidence.text);
}

static bool settle_fault(Series *series, Verdict *verdict, Error *error)
{
    Verification *row = &verdict->row;
    PlayedGame shown = *simplest_game(series, FINDING_NONE);
    if (!shorten(series, &shown, MOST_GAMES_TO_SHORTEN, error))
        return false;
    verification_settle(row, shown.finding);
    TEXT_SET(row->reason, "%s", shown.fault);
    if (!append_traits(series, shown.finding, row, error))
        return false;
    for (Finding finding = 1; finding_names[finding]; finding++) {
        const PlayedGame *other = simplest_game(series, finding);
        if (other && finding != shown.finding)
            TEXT_APPEND(row->reason, "\nalso, %s; to see that, %s%s", other->fault,
                        series->match->has_no_prompts ? "click" : "type",
                        other->last.evidence.keys);
    }
    verdict_show_game(series->match, &shown, verdict);
    return true;
}

/* Counts the lines by which a side has won. */
static int lines_won(const Series *series, int side)
{
    LineList lines = board_lines(series->match->game.shape);
    int count = 0;
    for (int line = 0; line < lines.count; line++) {
        bool was_won = false;
        FOR_EACH (game, &series->games)
            was_won |= !(lines.cells[line] & ~moves_position(&game->moves).marks[side]);
        count += was_won;
    }
    return count;
}

static void settle_faultless(const Series *series, Verification *row)
{
    const Match *match = series->match;
    ShortText played = count_grouped(series->games.count);
    verification_settle(row, row->method == METHOD_WALK ? FINDING_NONE : FINDING_SAMPLED);
    if (match->has_bot)
        TEXT_SET(
            row->reason,
            "no fault in %s games against its bot, which does not let every position be reached",
            played.text);
    else if (row->method == METHOD_WALK)
        TEXT_SET(row->reason, "right on all %s moves of all positions, in %s games",
                 count_grouped(row->cases).text, played.text);
    else if (!is_tictactoe(&match->game))
        TEXT_SET(row->reason,
                 "no fault in %s games, in which the first player wins by %d of the %d lines and "
                 "the second by %d; they also try lines that wrap around, full boards, %s and "
                 "moves after the end",
                 played.text, lines_won(series, 0), board_lines(match->game.shape).count,
                 lines_won(series, 1), refused_choice(&match->game));
    else
        TEXT_SET(
            row->reason,
            "no fault in %s games, which have each line for each side at each length, draws, taken "
            "cells and moves after the end; they make %s different moves, and --deep plays all",
            played.text, count_grouped(row->cases).text);
}

bool judge_match(const Match *match, Verdict *rules, Verdict *bot, Error *error)
{
    Verification *row = &rules->row;
    Series series = series_of(match);
    row->method = METHOD_SAMPLE;
    bool ok = !match->has_bot              ? play_two_players(&series, row, error)
              : is_tictactoe(&match->game) ? bot_games_play(&series, bot, error)
                                           : duels_play(&series, bot, error);
    if (ok && (!series_has_halted(&series) || series.games.count >= FEWEST_ENDINGS_TO_COMPARE))
        ok = endings_judge(&series, error);
    row->cases = row->cases ? row->cases : series.games.count;
    FOR_EACH (game, &series.games) {
        row->checks += (uint64_t)game->tried.length;
        row->failures += game->finding != FINDING_NONE;
        bot->needs_seed = rules->needs_seed |= game->used_chance;
    }
    if (ok && row->failures)
        ok = settle_fault(&series, rules, error);
    else
        settle_faultless(&series, row);
    series_free(&series);
    return ok;
}
