/* The probes are crowded positions, which any search answers at once, and in which a move that is
 * misread is seldom legal. */
#include <stdlib.h>
#include <string.h>

#include "harness/answers/values.h"
#include "harness/bots/bot.h"
#include "harness/problems/position_set.h"

/* In a race each side could complete a line, and only its own wins for the side to move. In a
 * block, only that saves it. Misère has neither, but traps, in which it must not complete one. */
typedef enum { RACE, BLOCK, TRAP, PROBE_KINDS } ProbeKind;

enum { PROBES_OF_A_KIND = 24, MOST_GAMES = 4000, FEWEST_EMPTY = 3, PLACES = 4 };

typedef struct {
    ProbeKind kind;
    Marks right, for_other;
} Probe;

static Probe probe_of(const Opponent *opponent, Position position)
{
    Marks own = finishing_moves(opponent, position, position_mover(position));
    Marks other = finishing_moves(opponent, position, !position_mover(position));
    if (opponent->game.misere)
        return (Probe){TRAP, own ? legal_moves(&opponent->game, position) & ~own : 0, 0};
    return own ? (Probe){RACE, own, other} : (Probe){BLOCK, other, 0};
}

typedef struct {
    const Bot *bot;
    Queries *probes;
    PositionSet tried;
    int counts[2][PROBE_KINDS]; /* by the side to move, with the starter first */
} ProbeSearch;

static bool try_probe(ProbeSearch *search, const Moves *moves, Error *error)
{
    const Opponent *opponent = &search->bot->opponent;
    Position position = moves_position(moves);
    Probe probe = probe_of(opponent, position);
    int *count = &search->counts[moves->length % 2][probe.kind];
    bool is_new = false;
    Evaluation evaluation;
    if (*count == PROBES_OF_A_KIND || !probe.right || (probe.kind == RACE && !probe.for_other))
        return true;
    if (!position_set_add(&search->tried, position, &is_new, error) ||
        !opponent_evaluate(opponent, position, WANT_MOVES, &evaluation, error))
        return false;
    if (!is_new || evaluation.best_moves & probe.for_other ||
        (probe.kind == BLOCK && evaluation.best_moves != probe.right) ||
        (probe.kind == TRAP && evaluation.best_moves & ~probe.right))
        return true;
    ++*count;
    bool ok = true;
    FOR_EACH_CELL (first, search->bot->function->starters) {
        Query query = {*moves, (uint8_t)first, (uint8_t)((first + moves->length) % 2)};
        ok = ok && (!has_cell(search->bot->sides, query.player) ||
                    LIST_ADD(search->probes, query, error));
    }
    return ok;
}

/* They come from the last quarter of games that are made to last, and are the same for any seed. */
bool bot_list_probes(const Bot *bot, Queries *probes, Error *error)
{
    const Opponent *opponent = &bot->opponent;
    int cells = shape_cells(opponent->game.shape);
    ProbeSearch search = {bot, probes, .counts = {{0}}};
    Random random = {0};
    bool ok = true;
    for (int number = 0; ok && number < MOST_GAMES; number++) {
        Moves game = playout(opponent, number % 2 ? MANNER_LASTING : MANNER_AIMLESS, &random);
        int last = MIN(game.length - 1, MAX(cells - FEWEST_EMPTY, cells / 2));
        for (game.length = MAX(0, last - cells / 4); ok && game.length <= last; game.length++)
            ok = try_probe(&search, &game, error);
    }
    position_set_free(&search.tried);
    return ok;
}

/* For one form and one side. An answer of probabilities counts as its moves do, by their chances.
 */
typedef struct {
    int asked, legal, probabilities, of_kind[PROBE_KINDS];
    double right[PROBE_KINDS], for_other;
} ProbeCounts;

static void count_probes(const Bot *bot, const Queries *probes, const Answers *answers,
                         ProbeCounts counts[2], BotHabits *habits)
{
    for (size_t i = 0; i < probes->count; i++) {
        const Query *query = &probes->items[i];
        Probe probe = probe_of(&bot->opponent, moves_position(&query->moves));
        Policy policy = policy_read(bot, habits->form, query, answers, i);
        ProbeCounts *own = &counts[query->player];
        own->asked++;
        own->of_kind[probe.kind]++;
        own->legal += policy.moves != 0;
        own->probabilities += policy.has_probabilities;
        FOR_EACH_CELL (cell, policy.moves & probe.right)
            own->right[probe.kind] += policy.chances[cell];
        FOR_EACH_CELL (cell, policy.moves & probe.for_other)
            own->for_other += policy.chances[cell];
        habits->gives_lists |= *answer_at(answers, i) == '[';
        if (!*habits->flaw)
            TEXT_SET(habits->flaw, "%s", policy.flaw);
    }
}

static bool wins_races(const ProbeCounts *own)
{
    return own->right[RACE] > MAX(2 * own->for_other, own->of_kind[RACE] / 2.0);
}

static bool avoids_traps(const ProbeCounts *own)
{
    return own->of_kind[TRAP] && own->right[TRAP] > own->of_kind[TRAP] - 0.5;
}

/* A command is told whose turn it is by the board, and a weak agent may win races on one side by
 * luck. So it is let off a side only if it makes no move there, or plainly plays the other's.
 * Probabilities, even wrong ones, are always its play for the side to move. */
static bool shows_side(const Bot *bot, MoveForm form, const ProbeCounts counts[2], int side)
{
    const ProbeCounts *own = &counts[side];
    if (!bot->function->is_command)
        return wins_races(own) || (avoids_traps(own) && !avoids_traps(&counts[!side])) ||
               (form.row < 0 && !counts[!side].legal);
    return !wins_races(&counts[!side]) || !own->asked || own->probabilities ||
           (own->legal > 0 && own->for_other <= MOSTLY_LEGAL * own->of_kind[RACE]);
}

static BotHabits study_form(const Bot *bot, MoveForm form, const Queries *probes,
                            const Answers *answers)
{
    ProbeCounts counts[2] = {0};
    BotHabits habits = {.form = form, .runs_for_other = true};
    count_probes(bot, probes, answers, counts, &habits);
    for (int side = 0; side < 2; side++) {
        const ProbeCounts *own = &counts[side];
        double sight = own->asked > 0;
        for (ProbeKind kind = 0; kind < PROBE_KINDS; kind++)
            sight = own->of_kind[kind] ? MIN(sight, own->right[kind] / own->of_kind[kind]) : sight;
        habits.sight = MAX(habits.sight, sight);
        habits.legal = MAX(habits.legal, (double)own->legal / MAX(1, own->asked));
        habits.sides |= (unsigned)shows_side(bot, form, counts, side) << side;
        bool strays = own->right[RACE] + own->for_other < own->of_kind[RACE] - 0.5;
        habits.runs_for_other &= own->for_other > own->right[RACE] && !strays;
        habits.stray_sides |= (unsigned)(strays && (form.row >= 0 || own->legal)) << side;
    }
    return habits;
}

/* Nothing is left to the caller if a bot marks the board too, or calls its column one. */
static bool has_own_numbers(const BoardFunction *function, MoveForm form, const Answers *answers)
{
    if (form.row < 0 || *changed_board(answers, 0))
        return false;
    if (form.row == form.column)
        return form.base != (function->game.gravity ? 0 : answers->base);
    return form.base || (form.column < form.row && !function->order.by_columns &&
                         !has_word(answer_at(answers, 0), "col column"));
}

/* The form under which most moves are legal is the bot's. That rules out a score beside the move,
 * the wrong base, and a column that comes before its row. */
BotHabits bot_study(const Bot *bot, const Queries *probes, const Answers *answers)
{
    const BoardFunction *function = bot->function;
    BotHabits plain = study_form(bot, (MoveForm){0}, probes, answers);
    BotHabits best = {.gives_lists = plain.gives_lists};
    TEXT_SET(best.flaw, "%s", plain.flaw);
    for (int i = 0; i < 2 * PLACES * (PLACES + 1) && best.legal < 1; i++) {
        MoveForm form = {.row = i / (2 * PLACES) - 1, .column = i / 2 % PLACES, .base = i % 2};
        bool is_plain = !form.row && !form.base && form.column <= !function->answers_cells;
        if (function->counts_from_0 && !is_plain)
            continue;
        BotHabits habits = study_form(bot, form, probes, answers);
        if (habits.legal > MAX(best.legal, 0.5))
            best = habits;
    }
    best.has_own_numbers = best.legal > 0 && has_own_numbers(function, best.form, answers);
    return best;
}

bool bot_probe(Bot *bot, Error *error)
{
    Queries probes = {0};
    Answers answers = {0};
    bool ok = bot_list_probes(bot, &probes, error) &&
              (!probes.count || bot->function->ask(bot->function, &probes, 1, &answers, error));
    if (ok)
        bot->habits = bot_study(bot, &probes, &answers);
    memcpy(bot->marks, answers.marks, sizeof bot->marks);
    bot->has_marks = probes.count;
    free(probes.items);
    answers_free(&answers);
    return ok;
}
