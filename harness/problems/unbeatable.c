/* A bot must lose no game that it could have saved: none in which, at one of its turns, perfect
 * play would not have lost. Unless its side is lost from the start, that is every game. Where its
 * whole tree cannot be followed, it is played against. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "harness/bots/bot.h"

/* These are for each side. */
enum { GAMES = 48, DEEP_GAMES = 1000 };

typedef struct {
    Bot bot;
    Verification *row;
    const BotSightings *seen; /* If this is not NULL, the bot is not asked. */
    unsigned beaten_sides;
    unsigned lost_sides;   /* those that perfect play would lose */
    unsigned played_sides; /* those whose tree could not be followed */
    uint64_t games, excused;
    Query loss; /* the shortest game that it could have saved */
    Blunder blunder;
} Trial;

static bool weigh_loss(Trial *trial, const Query *game, Error *error)
{
    Blunder blunder;
    if (!find_blunder(&trial->bot.opponent, &game->moves, &blunder, error))
        return false;
    trial->excused += !blunder.is_proved;
    if (!blunder.is_proved)
        return true;
    if (!trial->beaten_sides || game->moves.length < trial->loss.moves.length) {
        trial->loss = *game;
        trial->blunder = blunder;
    }
    trial->beaten_sides |= 1U << game->player;
    return true;
}

/* They come shortest first, so once a side is at fault its other losses need not be solved. */
static bool weigh_losses(Trial *trial, const LostGames *losses, Error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < MIN(losses->count, DEEP_GAMES); i++)
        ok = has_cell(trial->beaten_sides, losses->items[i].player) ||
             weigh_loss(trial, &losses->items[i], error);
    return ok;
}

typedef struct {
    Query query; /* Its player is the bot. */
    size_t number;
    Random random;
} BotGame;

typedef LIST(BotGame) BotGames;

/* Makes the opponent's moves, and keeps only the games in which it is then the bot's turn. */
static bool reply(Trial *trial, BotGames *games, Queries *turns, LostGames *losses, Error *error)
{
    const Opponent *opponent = &trial->bot.opponent;
    bool ok = true;
    turns->count = 0;
    FOR_EACH (game, games) {
        Query *query = &game->query;
        Position position = moves_position(&query->moves);
        if (opponent_result(opponent, position) == OUTCOME_PENDING &&
            query_mover(query) != query->player) {
            int cell = 0;
            if (!ok ||
                !opponent_reply(opponent, game->number, position, &game->random, &cell, error))
                return false;
            query->moves.cells[query->moves.length++] = (uint8_t)cell;
        }
        Outcome result = opponent_result(opponent, moves_position(&query->moves));
        if (result == OUTCOME_PENDING) {
            games->items[turns->count] = *game;
            ok = ok && LIST_ADD(turns, *query, error);
        } else if (result == outcome_win(query->player == query->first)) {
            ok = ok && LIST_ADD(losses, *query, error);
        }
    }
    games->count = turns->count;
    return ok;
}

/* The games go on together, so that one process makes a move in each. Any move that has a chance
 * is one that the bot may make, so each is tried as often as another. */
static bool play_games(Trial *trial, BotGames *games, Error *error)
{
    const BoardFunction *function = trial->bot.function;
    Verification *row = trial->row;
    Queries turns = {0};
    LostGames losses = {0};
    bool ok = true;
    while (ok && !row->status && (ok = reply(trial, games, &turns, &losses, error)) &&
           turns.count) {
        Answers answers = {0};
        ok = function->ask(function, &turns, SEARCH_PATIENCE, &answers, error);
        for (size_t i = 0; ok && i < turns.count && !row->status; i++) {
            BotGame *game = &games->items[i];
            Marks moves = bot_read(&trial->bot, &game->query, &answers, i, row).moves;
            if (moves)
                game->query.moves.cells[game->query.moves.length++] = (uint8_t)nth_cell(
                    moves, random_below(&game->random, (uint64_t)mark_count(moves)));
        }
        row->cases += turns.count;
        row->checks += turns.count;
        answers_free(&answers);
    }
    ok = ok && weigh_losses(trial, &losses, error);
    free(turns.items);
    free(losses.items);
    return ok;
}

static bool add_games(Trial *trial, int side, int first, BotGames *games, Error *error)
{
    const BoardFunction *function = trial->bot.function;
    bool ok = true;
    for (size_t number = 0; ok && number < (function->bots.deep ? DEEP_GAMES : GAMES); number++) {
        BotGame game = {{.first = (uint8_t)first, .player = (uint8_t)side},
                        number,
                        random_stream(function->seed, 2 * number + (side != first))};
        ok = LIST_ADD(games, game, error);
        trial->games++;
    }
    return ok;
}

static bool try_side(Trial *trial, int side, int first, BotGames *games, Error *error)
{
    FollowedSide followed;
    Verification *row = trial->row;
    uint64_t excused = trial->excused;
    bool ok = bot_follow(&trial->bot, trial->seen, side, first, &followed, row, error) &&
              weigh_losses(trial, &followed.losses, error);
    bool is_beaten = has_cell(trial->beaten_sides, side);
    if (followed.is_whole && is_beaten)
        row->failures += followed.losses.count;
    free(followed.losses.items);
    trial->lost_sides |= (unsigned)followed.is_lost << side;
    if (followed.is_whole || row->status)
        return ok;
    trial->excused = excused; /* Only the games that are played are counted. */
    trial->played_sides |= 1U << side;
    row->method = trial->seen ? row->method : METHOD_SAMPLE;
    return ok && (trial->seen || is_beaten || add_games(trial, side, first, games, error));
}

static bool try_sides(Trial *trial, Error *error)
{
    BotGames games = {0};
    bool ok = true;
    FOR_EACH_CELL (first, trial->bot.function->starters)
        FOR_EACH_CELL (side, trial->bot.sides)
            ok = ok && (trial->row->status || try_side(trial, side, first, &games, error));
    ok = ok && play_games(trial, &games, error);
    free(games.items);
    return ok;
}

static void append_board(Position board, Verification *row)
{
    FOR_EACH_CELL (cell, shape_marks(row->game.shape))
        TEXT_APPEND(row->reason, "%s %c", cell % row->game.shape.columns ? "" : "\n ",
                    position_symbol(board, cell));
}

static void settle_beaten(const Trial *trial)
{
    Verification *row = trial->row;
    const Query *game = &trial->loss;
    verification_settle(row, FINDING_BEATEN);
    row->failures = MAX(row->failures, 1);
    row->counterexample = (Input){.kind = INPUT_MOVES, .moves = game->moves};
    TEXT_SET(row->reason, "it can be beaten as %s\nin this game it plays %s",
             sides_text(trial->beaten_sides), game->player == game->first ? "first" : "second");
    if (trial->blunder.ply >= 0) {
        TEXT_APPEND(row->reason, ", and move %d loses", trial->blunder.ply + 1);
        bot_note_move(row, trial->blunder.best, game->moves.cells[trial->blunder.ply]);
    }
    if (game->first)
        TEXT_APPEND(row->reason, "; O started, so the drawing has X and O exchanged");
    if (!trial->seen && !trial->bot.gave_moves)
        TEXT_APPEND(row->reason, "\nany move with a probability above 0 counts, however unlikely");
    if (trial->games)
        TEXT_APPEND(row->reason, "\nnot every game could be tried, so there may be a shorter one");
}

static void settle_unbeaten(const Trial *trial)
{
    Verification *row = trial->row;
    const char *sides = sides_text(trial->bot.sides);
    BotDoubt doubt = bot_doubt(&trial->bot);
    bool is_partial =
        trial->played_sides || trial->excused || (trial->seen && !trial->seen->is_whole);
    const char *unless = trial->excused      ? " where it is proved to have had a way out"
                         : trial->lost_sides ? " where it had a way out"
                                             : "";
    bool is_sampled = trial->games || (is_partial && !doubt.finding);
    verification_settle(row, is_sampled ? FINDING_SAMPLED : doubt.finding);
    if (row->status == STATUS_PASS)
        TEXT_SET(row->reason, "it cannot be beaten as %s%s", sides, unless);
    else if (trial->games)
        TEXT_SET(row->reason,
                 "it was not beaten as %s%s in %s games, but as %s it has too many positions to "
                 "follow%s",
                 sides, unless, count_grouped(trial->games).text, sides_text(trial->played_sides),
                 trial->bot.function->bots.deep ? "" : "; --deep tries more");
    else
        TEXT_SET(row->reason, "it was not beaten as %s%s, but %s", sides, unless,
                 doubt.text       ? doubt.text
                 : trial->excused ? "not every position could be solved"
                                  : "not every reply could be played; if that was for want of "
                                    "time, give --deep");
    if (trial->lost_sides)
        TEXT_APPEND(row->reason, "\nperfect play loses as %s, so losing is no fault by itself",
                    sides_text(trial->lost_sides));
    if (trial->excused)
        TEXT_APPEND(row->reason, "\nit lost %s game%s that %s lost all along, or too hard to solve",
                    count_grouped(trial->excused).text, plural(trial->excused),
                    trial->excused == 1 ? "was" : "were");
}

static void settle(const Trial *trial)
{
    Verification *row = trial->row;
    if (trial->beaten_sides)
        settle_beaten(trial);
    else
        settle_unbeaten(trial);
    const Bot *bot = &trial->bot;
    MoveForm form = bot->habits.form;
    if (form.row >= 0 && (form.base || form.column < form.row))
        TEXT_APPEND(row->reason,
                    "\nits moves were read as counting from %d%s, since only so are they legal",
                    form.base, form.column < form.row ? ", with the column first" : "");
    if (bot->given_up)
        TEXT_APPEND(row->reason, "\nit gives up a forced win in %s position%s",
                    count_grouped(bot->given_up).text, plural(bot->given_up));
    bot_note_limits(bot, row);
    if (bot->put_off && !trial->beaten_sides) {
        TEXT_APPEND(row->reason,
                    "\nit puts off a win in %s position%s, which is no error, as here:",
                    count_grouped(bot->put_off).text, plural(bot->put_off));
        append_board(bot->dawdled, row);
    }
}

bool unbeatable_judge_sightings(const BotSightings *seen, Verification *row, Error *error)
{
    BoardFunction function = {.game = game_tictactoe(),
                              .starters = SIDE_X,
                              .sides = seen->sides,
                              .answers_cells = true,
                              .mentions_chance = seen->uses_chance};
    Trial trial = {.row = row, .seen = seen};
    bool ok = bot_open(&trial.bot, &function, row, error) && try_sides(&trial, error);
    if (ok && seen->loss) {
        bool went_second = rules_result(&function.game, moves_position(seen->loss)) == OUTCOME_A;
        ok = weigh_loss(&trial, &(Query){.moves = *seen->loss, .player = went_second}, error);
    }
    row->checks = (uint64_t)row->cases;
    if (ok)
        settle(&trial);
    bot_close(&trial.bot);
    return ok;
}

/* The exam has positions that the bot's own play may never reach, so it gives no verdict here. */
static bool measure_and_settle(Trial *trial, Error *error)
{
    Verification *row = trial->row;
    Verification exam = {.game = row->game};
    memcpy(exam.sides, row->sides, sizeof exam.sides);
    if (!bot_examine(&trial->bot, FEW_POSITIONS, false, &exam, error))
        return false;
    if (!exam.status)
        memcpy(row->sides, exam.sides, sizeof exam.sides);
    settle(trial);
    if (exam.status)
        TEXT_APPEND(row->reason, "\nthe share of its moves that keep the value is not known: %s",
                    exam.finding == FINDING_OUT_OF_TIME
                        ? "it is too slow for that without --deep"
                        : "it broke down in a position that was set for that");
    if (exam.method == METHOD_SAMPLE && row->method != METHOD_SAMPLE &&
        !trial->bot.function->mentions_chance)
        arguments_add_option(&row->options, "--seed",
                             short_text("%" PRIu64, trial->bot.function->seed).text);
    return true;
}

static bool check_unbeatable(const BoardFunction *function, Verification *row, Error *error)
{
    Trial trial = {.row = row};
    bool ok = bot_open(&trial.bot, function, row, error) && try_sides(&trial, error);
    /* The row's counterexample is the worse fault's, so a game that was lost is drawn above it. */
    if (row->status && trial.beaten_sides) {
        TEXT_APPEND(row->reason, "\nit can also be beaten, in a game that ends like this:");
        append_board(moves_position(&trial.loss.moves), row);
    }
    ok = ok && (row->status || measure_and_settle(&trial, error));
    bot_close(&trial.bot);
    return ok;
}

const Problem problem_unbeatable = {
    .name = "unbeatable",
    .functions = {"bestMove"},
    BOT_PROBLEM,
    .game = game_tictactoe,
    .argument = INPUT_BOARD,
    .answer = ANSWER_NUMBER,
    .check = check_unbeatable,
};
