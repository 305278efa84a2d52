/* Playing a program's games, and summing them up in a verdict. */
#include "harness/play/judge.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/game/drops.h"
#include "core/game/spelling.h"
#include "harness/problems/problem.h"

/* A crash can take a while to report, and a hang takes the whole time limit. */
enum { MOST_ERRORS = 12, FEWEST_ENDINGS_TO_COMPARE = 60, MOST_GAMES_TO_SHORTEN = 150 };

typedef struct {
    const Match *match;
    const Script *scripts;
    Chatter *chatter;
    PlayedGame *games;
    atomic_int errors;
} Round;

static int error_weight(const PlayedGame *game)
{
    return game->finding == FINDING_LIMIT ? MOST_ERRORS
                                          : finding_status(game->finding) == STATUS_ERROR;
}

static bool play_script(void *context, size_t index, Player *player, Error *error)
{
    Round *round = context;
    PlayedGame *game = &round->games[index];
    if (round->errors >= MOST_ERRORS)
        return true;
    bool ok =
        referee_play(round->match, &round->scripts[index], player, round->chatter, game, error);
    round->errors += error_weight(game);
    return ok;
}

/* Games are begun in order, so all those before the one that is too many have been played. The rest
 * are dropped, and the verdict does not depend on the number of seats. */
bool play_scripts(const Match *match, const Scripts *scripts, Chatter *chatter, double share,
                  PlayedGames *games, bool *halted, Error *error)
{
    if (!list_reserve(&games->items, &games->capacity, games->count + scripts->count,
                      sizeof *games->items, error))
        return false;
    Round round = {match, scripts->items, chatter, games->items + games->count, 0};
    FOR_EACH (game, games)
        round.errors += error_weight(game);
    int errors = round.errors;
    if (!seats_share(match->seats, scripts->count, play_script, &round, share, error))
        return false;
    for (size_t i = 0; i < scripts->count && errors < MOST_ERRORS; i++)
        errors += error_weight(&games->items[games->count++]);
    *halted = errors >= MOST_ERRORS;
    return true;
}

static bool has_fault(const PlayedGames *games)
{
    FOR_EACH (game, games)
        if (game->finding)
            return true;
    return false;
}

/* Plays the scripts that have no game yet. */
static bool play_rest(const Match *match, const Scripts *scripts, Chatter *chatter, double share,
                      PlayedGames *games, bool *halted, Error *error)
{
    Scripts rest = {.items = scripts->items + games->count, .count = scripts->count - games->count};
    FOR_EACH (script, &rest)
        script->seed = match->seed;
    return play_scripts(match, &rest, chatter, share, games, halted, error);
}

/* A fault in the suite settles the verdict, so the other moves are then not played. */
static bool play_two_players(const Match *match, Chatter *chatter, PlayedGames *games,
                             Verification *row, bool *halted, Error *error)
{
    Scripts scripts = {0};
    bool exhaustive = match->exhaustive && is_tictactoe(&match->game);
    bool ok = suite_list(&match->game, &scripts, error) &&
              play_rest(match, &scripts, chatter, exhaustive ? 0.05 : 0.9, games, halted, error);
    if (ok && exhaustive && !has_fault(games)) {
        ok = suite_complete(&match->game, &scripts, error) &&
             play_rest(match, &scripts, chatter, 0.85, games, halted, error);
        row->method = *halted ? METHOD_SAMPLE : METHOD_WALK;
    }
    uint64_t moves = 0;
    scripts.count = games->count;
    ok = ok && moves_count(&scripts, &moves, error);
    row->cases = moves;
    free(scripts.items);
    return ok;
}

static bool is_simpler(const PlayedGame *game, const PlayedGame *other)
{
    if (!other || game->tried.length != other->tried.length)
        return !other || game->tried.length < other->tried.length;
    return memcmp(game->tried.cells, other->tried.cells, (size_t)game->tried.length) < 0;
}

/* FINDING_NONE stands for any. */
static const PlayedGame *simplest_game(const PlayedGames *games, Finding finding)
{
    const PlayedGame *simplest = NULL;
    FOR_EACH (game, games)
        if (game->finding && (!finding || game->finding == finding) && is_simpler(game, simplest))
            simplest = game;
    return simplest;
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
    Error ignored;
    return !rules->gravity ||
           (position_ply(board) == tried->length - 2 && rules_reachable(rules, board, &ignored) &&
            drops_leading_to(rules->shape, board, cell_bit(tried->cells[tried->length - 1]), rest,
                             &ignored));
}

/* Leaves out one or two of a game's earlier choices, for as long as the fault stays. An ending is
 * not shortened, since the suite has each at its earliest. An early one shows only a move later. */
static bool shorten(const Match *match, Chatter *chatter, PlayedGame *game, int budget,
                    Error *error)
{
    bool is_about_ending =
        game->finding == FINDING_MISSED_END || game->finding == FINDING_WRONG_RESULT;
    if (match->has_bot || is_about_ending || game->finding == FINDING_LIMIT)
        return true;
    for (int first = 0; first + 1 < game->tried.length; first++) {
        for (int second = first; budget && second + 1 < game->tried.length;
             second += second == first ? 1 : 2) {
            Script script = {.seed = match->seed};
            if (!leave_out(&match->game, game, first, second, &script.cells))
                continue;
            script.most_plies = script.cells.length + (game->finding == FINDING_EARLY_END);
            PlayedGame shorter;
            budget--;
            if (!referee_play(match, &script, *match->seats->players, NULL, &shorter, error))
                return false;
            find_true_end(match, chatter, &shorter);
            if (shorter.finding == game->finding && shorter.tried.length < game->tried.length) {
                *game = shorter;
                return shorten(match, chatter, game, budget, error);
            }
        }
    }
    return true;
}

static bool append_traits(const Match *match, const PlayedGames *games, Finding finding,
                          Verification *row, Error *error)
{
    Boards boards = {0};
    bool ok = true;
    FOR_EACH (game, games)
        ok = ok &&
             (game->finding != finding || LIST_ADD(&boards, moves_position(&game->moves), error));
    TEXT_APPEND(row->reason, "\nthat is so in %s of the %s games played",
                count_grouped(boards.count).text, count_grouped(games->count).text);
    bool is_about_ending = finding == FINDING_MISSED_END || finding == FINDING_WRONG_RESULT ||
                           finding == FINDING_EARLY_END;
    if (ok && is_about_ending && is_tictactoe(&match->game))
        ok = boards_append_diagnosis(&boards, row->reason, sizeof row->reason, error);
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

/* With gravity a game is written as its columns, counting from 1. */
static Spelling spell_choices(const Game *rules, const Moves *tried)
{
    if (!rules->gravity)
        return input_spell(rules->shape, &(Input){.kind = INPUT_MOVES, .moves = *tried});
    Spelling spelling = {"columns"};
    for (int i = 0; i < tried->length; i++)
        TEXT_APPEND(spelling.text, " %d", tried->cells[i] % rules->shape.columns + 1);
    return spelling;
}

static bool settle_fault(const Match *match, Chatter *chatter, const PlayedGames *games,
                         Verdict *verdict, Error *error)
{
    Verification *row = &verdict->row;
    PlayedGame shown = *simplest_game(games, FINDING_NONE);
    if (!shorten(match, chatter, &shown, MOST_GAMES_TO_SHORTEN, error))
        return false;
    verification_settle(row, shown.finding);
    TEXT_SET(row->reason, "%s", shown.fault);
    if (!append_traits(match, games, shown.finding, row, error))
        return false;
    for (Finding finding = 1; finding_names[finding]; finding++) {
        const PlayedGame *other = simplest_game(games, finding);
        if (other && finding != shown.finding)
            TEXT_APPEND(row->reason, "\nalso, %s: %s", other->fault,
                        spell_choices(&match->game, &other->tried).text);
    }
    verdict_show_game(match, &shown, verdict);
    return true;
}

/* Counts the lines by which a side has won. */
static int lines_won(Shape shape, const PlayedGames *games, int side)
{
    LineList lines = board_lines(shape);
    int count = 0;
    for (int line = 0; line < lines.count; line++) {
        bool was_won = false;
        FOR_EACH (game, games)
            was_won |= !(lines.cells[line] & ~moves_position(&game->moves).marks[side]);
        count += was_won;
    }
    return count;
}

static void settle_faultless(const Match *match, const PlayedGames *games, Verification *row)
{
    ShortText played = count_grouped(games->count);
    Shape shape = match->game.shape;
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
                 played.text, lines_won(shape, games, 0), board_lines(shape).count,
                 lines_won(shape, games, 1), refused_choice(&match->game));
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
    Chatter chatter = {.lock = PTHREAD_MUTEX_INITIALIZER};
    PlayedGames games = {0};
    bool halted = false;
    row->method = METHOD_SAMPLE;
    bool ok = match->has_bot ? (is_tictactoe(&match->game) ? bot_games_play : duels_play)(
                                   match, &chatter, &games, bot, &halted, error)
                             : play_two_players(match, &chatter, &games, row, &halted, error);
    if (ok && (!halted || games.count >= FEWEST_ENDINGS_TO_COMPARE))
        ok = endings_judge(match, &chatter, &games, error);
    row->cases = match->has_bot ? games.count : row->cases;
    FOR_EACH (game, &games) {
        row->checks += (uint64_t)game->tried.length;
        row->failures += game->finding != FINDING_NONE;
        rules->used_chance |= game->used_chance;
    }
    bot->used_chance = rules->used_chance;
    if (ok && row->failures)
        ok = settle_fault(match, &chatter, &games, rules, error);
    else
        settle_faultless(match, &games, row);
    chatter_free(&chatter);
    free(games.items);
    return ok;
}
