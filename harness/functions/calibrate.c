/* Stage 2: choosing one of the proposed forms by its answers on a few boards, or refusing them all.
 *
 * A form is chosen for how well its answers follow the boards, and not for being right, since the
 * function may be wrong. Say that `winner` looks only at rows, and is proposed as flat and as grid:
 *
 *     form   X's wins found   O's wins found   false wins   crashes
 *     flat   none             none             none         all
 *     grid   a third          a third          none         none
 *
 * The grid is chosen. It finds wins for both sides and no false ones, which a wrong form would not,
 * so if the name says that this is the win check, it goes to the judge and fails there. */
#include <stdlib.h>

#include "harness/answers/win_answers.h"
#include "harness/bots/bot.h"
#include "harness/functions/internal.h"

/* Shares of the probes. */
static const double MOST = 0.6, NEARLY_ALL = 0.75, FEW = 0.25;

/* The probes have so many of each result on crowded boards, and as many on the others. */
enum { PROBES_OF_A_KIND = 24 };

typedef struct {
    double score;
    double found[2], false_wins; /* for a win check, on crowded boards */
    bool misses_wins, always_crashes;
    BotHabits habits;
} Fit;

static bool list_win_probes(const BoardFunction *function, Queries *probes, Error *error)
{
    BoardFunction with_moves = {
        .game = function->game, .starters = function->starters, .takes_last_move = true};
    Shape shape = function->game.shape;
    LineList lines = board_lines(shape);
    Queries all = {0};
    Queries kinds[2 * RESULTS] = {0};
    bool whole = false;
    bool ok = queries_list(&with_moves, &all, &whole, error);
    FOR_EACH (query, &all) {
        Position board = query_board(query);
        size_t kind = 2 * (GOES_ON - board_result(&lines, shape, board)) +
                      !holds_line(&lines, empty_cells(shape, board));
        ok = ok && LIST_ADD(&kinds[kind], *query, error);
    }
    for (Queries *kind = kinds; kind < kinds + LENGTH(kinds); kind++) {
        for (size_t i = 0; ok && kind->count && i < PROBES_OF_A_KIND; i++)
            ok = LIST_ADD(probes, kind->items[i * kind->count / PROBES_OF_A_KIND], error);
        free(kind->items);
    }
    free(all.items);
    return ok;
}

/* Between forms that tell wins as well, the better tells the sides and draws apart too.
 * Being right decides only what is left. */
static bool fit_win_check(WinCheck *check, Fit *fit, Error *error)
{
    bool ok = win_check_grade(check, error);
    double count = (double)check->queries->count;
    double crowded[RESULTS] = {0};
    double claimed[RESULTS] = {0};
    fit->always_crashes = true;
    for (size_t i = 0; ok && i < check->queries->count; i++) {
        const AskedBoard *board = &check->boards[i];
        bool is_win = board->result <= O_WON;
        bool counts = board->crowded || shape_cells(check->function->game.shape) > CELLS;
        bool claims = !check->has_too_many_codes && claims_win(board);
        fit->score += board->code && (board->result == DRAWN || claims == is_win);
        bool is_exact = board->code && board->code->use == 1U << board->result;
        fit->score += (is_exact + (board->grade != GRADE_WRONG) / count) / count;
        fit->misses_wins |= is_win && !claims;
        fit->always_crashes &= *answer_at(check->answers, i) == '!';
        crowded[board->result] += counts;
        claimed[board->result] += counts && claims;
    }
    for (Result side = X_WON; side <= O_WON; side++)
        fit->found[side] = claimed[side] / MAX(1, crowded[side]);
    fit->false_wins = claimed[GOES_ON] / MAX(1, crowded[GOES_ON]);
    win_check_free(check);
    return ok;
}

static void weigh_win_check(const Subject *subject, const Proposals *proposals, const Fit *fit,
                            Calibration *chosen)
{
    double least = MIN(fit->found[0], fit->found[1]);
    double most = MAX(fit->found[0], fit->found[1]);
    const Form *form = &proposals->forms[chosen->form];
    /* A `check_win` may be for one side, with a `check_loss` for the other. A `winner` may not. */
    bool forgets_a_side = most == 1 && proposals->has_sure_marks[chosen->form] &&
                          strcasestr(form->call, "winner(") && !strstr(form->call, "{player}");
    bool is_plainly_wrong = fit->false_wins > 0 ? least == 1 && fit->false_wins < NEARLY_ALL
                                                : least > 0 || forgets_a_side;
    chosen->misses_wins = fit->misses_wins;
    if (fit->misses_wins && subject->has_other_job)
        TEXT_SET(chosen->doubt, "by its name it may look at only some of the lines");
    if (form->layout == LAYOUT_BITS && fit->false_wins > 0 && reaches_word(subject->outline, ">"))
        TEXT_SET(chosen->doubt, "it shifts its mask, whose rows may have spare bits between them");
    bool follows_boards =
        least - fit->false_wins > MOST && (fit->false_wins <= 0 || least > NEARLY_ALL);
    if (follows_boards || (subject->is_plain && is_plainly_wrong && form->layout != LAYOUT_MOVES &&
                           form->layout != LAYOUT_BITS))
        return;
    bool makes_some_sense = most > FEW + fit->false_wins;
    chosen->refusal = makes_some_sense ? FINDING_SEEMS_WRONG : FINDING_UNCLEAR_CALL;
    if (makes_some_sense)
        TEXT_SET(chosen->doubt,
                 "it finds about %.0f%% of X's wins and %.0f%% of O's, but it may be "
                 "called wrongly or have another job",
                 100 * fit->found[0], 100 * fit->found[1]);
    else
        TEXT_SET(chosen->doubt, "its answers do not tell a win from no win");
}

/* A bot that is given the wrong marks still makes legal moves, and loses. One that is too short to
 * look for lines loses with any. */
static void weigh_bot(const Subject *subject, const Proposals *proposals, const BotHabits *habits,
                      Calibration *chosen)
{
    enum { SHORT_BOT = 100 };
    int tokens = 0;
    FOR_EACH_REACHED (at, subject->outline)
        tokens++;
    if (habits->legal < MOSTLY_LEGAL && *habits->flaw) {
        if (!proposals->saw_board || !proposals->has_sure_marks[chosen->form])
            TEXT_SET(chosen->doubt, "if its answers are probabilities, %s", habits->flaw);
    } else if (habits->legal < MOSTLY_LEGAL) {
        chosen->refusal = FINDING_UNCLEAR_CALL;
        TEXT_SET(chosen->doubt, "its answers are not legal moves");
    } else if (habits->runs_for_other && strstr(proposals->forms[chosen->form].call, "{player}")) {
        TEXT_SET(chosen->doubt, "it completes the other mark's lines before its own: either it "
                                "blocks before it wins, or it wants {opponent}");
    } else if (habits->sight < NEARLY_ALL && !proposals->has_sure_marks[chosen->form] &&
               tokens > SHORT_BOT) {
        TEXT_SET(chosen->doubt, "it overlooks so many lines that it may not know these marks");
    }
}

/* To crash on every board like the program's own is no guess's fault. A player that should have
 * been an object could be, but it would not put an index out of range or a name out of reach. */
static bool is_own_crash(const Proposals *proposals, const Fit *first, const Answers *answers)
{
    return proposals->saw_board && proposals->has_sure_marks[0] && first->always_crashes &&
           (!strstr(proposals->forms->call, "{player}") ||
            has_word(answer_at(answers, 0), "bounds defined list"));
}

static const char *first_breakdown(const Answers *answers)
{
    for (size_t i = 0; i < answers->starts.count; i++)
        if (is_breakdown(answer_at(answers, i)))
            return answer_at(answers, i);
    return NULL;
}

static void choose(const Subject *subject, const Proposals *proposals, const Fit *fits,
                   const Answers *answers, Calibration *chosen)
{
    int numbered = 0;
    for (int form = 0; form < proposals->count; form++) {
        int *best = proposals->has_sure_empty[form] ? &chosen->form : &numbered;
        *best = fits[form].score > fits[*best].score ? form : *best;
    }
    if (subject->problem->chooses_moves)
        weigh_bot(subject, proposals, &fits[chosen->form].habits, chosen);
    else
        weigh_win_check(subject, proposals, &fits[chosen->form], chosen);
    if (chosen->refusal == FINDING_UNCLEAR_CALL && subject->is_plain &&
        is_own_crash(proposals, fits, answers))
        *chosen = (Calibration){0};
    chosen->score = fits[chosen->form].score;
    const char *breakdown = first_breakdown(&answers[chosen->form]);
    int cells = shape_cells(subject->game->shape);
    /* A board may have a spare cell, but one with more is for another game. */
    bool is_larger = proposals->cells > cells + 1 && proposals->cells <= MAX_CELLS;
    /* A win check that draws on chance gets a few more probes right in one form by luck alone. */
    bool is_lucky =
        !subject->problem->chooses_moves && uses_chance(subject->outline, subject->problem);
    int luck = is_lucky ? PROBES_OF_A_KIND / 2 : 0;
    if ((subject->game->gravity || (subject->problem->chooses_moves && is_larger)) &&
        proposals->cells && proposals->cells != cells)
        TEXT_SET(chosen->doubt, "its own board has %d cells, and this game's has %d",
                 proposals->cells, cells);
    else if (chosen->refusal && breakdown)
        TEXT_SET(chosen->doubt, "%s", breakdown + 1);
    else if (!chosen->refusal && fits[numbered].score > fits[chosen->form].score + luck)
        TEXT_SET(chosen->doubt,
                 "it does better if each empty cell holds its own number, as with "
                 "--marks '%s,%s,%s'",
                 proposals->forms[numbered].marks[0], proposals->forms[numbered].marks[1],
                 proposals->forms[numbered].marks[2]);
    else if (!chosen->refusal && proposals->unset != NONE)
        TEXT_SET(chosen->doubt, "it also reads `%s`, which the game sets and --call may need to",
                 word_at(subject->outline, proposals->unset).text);
}

bool calibrate(const Subject *subject, const Proposals *proposals, Callee *callee,
               Calibration *chosen, Error *error)
{
    bool is_bot = subject->problem->chooses_moves;
    BoardFunction function = function_of(callee, subject->settings, subject->game);
    Bot bot = {0};
    Queries probes = {0};
    Answers answers[MOST_FORMS] = {0};
    Fit fits[MOST_FORMS] = {0};
    bool ok = (is_bot ? bot_begin(&bot, &function, error) && bot_list_probes(&bot, &probes, error)
                      : list_win_probes(&function, &probes, error)) &&
              ask_each_form(callee, proposals->count, function.game.shape, &probes, answers, error);
    for (int form = 0; ok && form < proposals->count; form++) {
        Fit *fit = &fits[form];
        form_describe(&proposals->forms[form], &function);
        if (is_bot) {
            fit->habits = bot_study(&bot, &probes, &answers[form]);
            fit->score = 2 * fit->habits.legal + fit->habits.sight;
        } else {
            ok = fit_win_check(&(WinCheck){&function, &probes, &answers[form], .boards = NULL}, fit,
                               error);
        }
    }
    if (ok)
        choose(subject, proposals, fits, answers, chosen);
    for (int form = 0; form < proposals->count; form++)
        answers_free(&answers[form]);
    free(probes.items);
    bot_close(&bot);
    return ok;
}
