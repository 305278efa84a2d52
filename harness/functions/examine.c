/* Taking one function through the three stages, to a row. For `winner(board)`, propose.c might
 * offer a flat board and a grid, and calibrate.c choose the grid. The judge is then given just what
 * it would get from `--board grid --marks 'X,O, ' --call 'winner({board})'`, which the row prints.
 */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "harness/bots/bot.h"
#include "harness/functions/internal.h"

#define CHANCE_WORDS                                                                               \
    "random rand randint randrange choice choices shuffle sample Random nextInt nextDouble "       \
    "nextBoolean random_shuffle"

#define CLOCK_WORDS                                                                                \
    "time time_ns perf_counter monotonic clock now getTime nanoTime currentTimeMillis"

enum { LONGEST_IMPORT = 12 };

/* A name is one for chance too if it is first met beside one, as in `rng = random.Random()`.
 * Only a call counts, unlike in a LeetCode solution, since a game may well toss for its `player`.
 * A bot that reads the clock may move otherwise another time, too. */
bool uses_chance(const Outline *outline, const Problem *problem)
{
    FOR_EACH_REACHED (at, outline) {
        if (problem->chooses_moves && is_word(outline, at, CLOCK_WORDS) &&
            is_word(outline, at + 1, "("))
            return true;
        int start = token_at(outline, at)->first;
        int end = statement_end(outline, start);
        while (start > 0 && !token_at(outline, start)->starts_line && end - start < LONGEST_IMPORT)
            start--;
        bool is_alias =
            token_at(outline, start)->function == NONE && !is_reached(outline, end - 1) &&
            find_word(outline, start, MIN(end, start + LONGEST_IMPORT), "random Random") != NONE;
        if (is_name(outline, at) && is_word(outline, at + 1, "( .") &&
            (is_alias || is_word(outline, at, CHANCE_WORDS)))
            return true;
    }
    return reaches_word(outline, "random_device mt19937");
}

/* As in CS50's course, a bot may work out whose turn it is by calling `player(board)`. */
static bool works_out_turn(const Outline *outline)
{
    FOR_EACH (function, &outline->functions)
        if (function->reached &&
            is_word(outline, function->name, "player turn whose_turn current_player"))
            return true;
    return false;
}

/* Tells whether the reached code compares a variable, and never gives it a fresh value. */
static bool is_compared_as_found(const Outline *outline, int name)
{
    bool is_compared = false;
    FOR_EACH_MENTION (use, outline, name) {
        if (is_reached(outline, use) && is_assignment(outline, use + 1))
            return false;
        is_compared |= is_reached(outline, use) && is_word(outline, use + 1, "< > % ! =");
    }
    return is_compared;
}

/* Counters are put back before each call, so code that tests a count of its own calls is always
 * asked as if for the first time. */
static void doubt_own_counter(const Outline *outline, const char *call, Verification *row)
{
    FOR_EACH_REACHED (at, outline) {
        if (row->status != STATUS_PASS || !variable_named(outline, at) ||
            !is_word(outline, at + 1, "+") || !is_word(outline, at + 2, "= +") ||
            !is_shared(outline, at) || !is_compared_as_found(outline, at) ||
            strstr(call, short_text("%s =", word_at(outline, at).text).text))
            continue;
        verification_settle(row, FINDING_SAMPLED);
        bot_withdraw_figures(row);
        TEXT_SET(
            row->reason,
            "no fault was seen, but it tests `%s`, which it counts up, and each call was its first",
            word_at(outline, at).text);
    }
}

/* A bot that is told its side, or works it out, plays both. The judge finds the side of any other.
 */
static BoardFunction describe(const Subject *subject, Callee *callee)
{
    BoardFunction function = function_of(callee, subject->settings, subject->game);
    function.mentions_chance = uses_chance(subject->outline, subject->problem);
    function.is_tested = is_tested(subject->outline, function.name.text);
    function.lists_are_true =
        subject->outline->syntax->calls->lists_are_true &&
        (function.is_tested || !is_length_tested(subject->outline, function.name.text));
    if (!function.sides && (function.takes_player || works_out_turn(subject->outline)))
        function.sides = BOTH_SIDES;
    return function;
}

/* Judges a function again where luck may have made it right. In C a variable with no value has had
 * the same junk every time, and in Java `==` works on strings only while they are all literals. */
static bool judge_without_luck(const Subject *subject, BoardFunction function, Verification *row,
                               Error *error)
{
    const ProgramSyntax *syntax = subject->outline->syntax->calls;
    const Callee *first = function.context;
    Form form = first->forms[first->number];
    bool has_strings = syntax->copy && strchr(form.marks[0], '"');
    if (!has_strings && !*syntax->compile_plain)
        return true;
    for (int side = 0; has_strings && side < 2; side++) {
        *form.marks[side] = '\0';
        PATTERN_APPEND(form.marks[side], syntax->copy,
                       {"{value}", first->forms[first->number].marks[side]});
    }
    Solution runner;
    Build build = {&form, 1, subject->game->shape, .compile = syntax->compile_plain};
    Verification other = {.game = *subject->game};
    function.context = &(Callee){&runner, &form, 0, first->longest_patience, subject->progress};
    bool ok = runner_build(&runner, subject->solution, build, subject->progress, error) &&
              subject->problem->check(&function, &other, error);
    solution_close(&runner);
    if (!ok || !status_is_fault(other.status) || other.finding == FINDING_LIMIT)
        return ok;
    if (has_strings) {
        verification_settle(row, FINDING_SAMPLED);
        bot_withdraw_figures(row);
        TEXT_SET(row->reason, "it compares strings with ==, so it is right only if every mark is a "
                              "literal, and none was typed or built; use equals");
    } else {
        *row = other;
        TEXT_APPEND(row->reason, "\nthat shows only if its variables start with other junk, so one "
                                 "may be read before it has a value");
    }
    return true;
}

/* Stage 3. This has only what the row's options say. */
static bool judge(const Subject *subject, const BoardFunction *function, Verification *row,
                  Error *error)
{
    const Callee *callee = function->context;
    *row = (Verification){.game = *subject->game};
    callee->solution->processes = 0; /* Its chance must not depend on what was tried before. */
    if (!subject->problem->check(function, row, error))
        return false;
    solution_add_doubts(callee->solution, subject->function ? subject->outline : NULL, row);
    doubt_own_counter(subject->outline, callee->forms[callee->number].call, row);
    if (row->status == STATUS_PASS && !judge_without_luck(subject, *function, row, error))
        return false;
    if (callee->solution->unsanitized && row->status == STATUS_PASS)
        TEXT_APPEND(row->reason, "\nundefined behaviour was not looked for: %s",
                    callee->solution->unsanitized);
    if (function->starters != subject->settings->starters)
        arguments_add_option(&row->options, "--first", "O");
    return true;
}

/* Judges a function at fault in another way, and keeps that verdict if it has no fault. */
static bool try_instead(const Subject *subject, BoardFunction function, Verification *row,
                        Error *error)
{
    Verification other;
    if (!status_is_fault(row->status))
        return true;
    if (!judge(subject, &function, &other, error))
        return false;
    if (other.status == STATUS_PASS || other.status == STATUS_UNPROVED)
        *row = other;
    return true;
}

/* A win check may be written for a game in which O starts. A bot that seems to play X may be an O
 * that blocks before it wins. Or it may be meant to go second, as an O that makes no move may be
 * meant to start; and since starting is easier, such a verdict stands only if it is the same when O
 * starts. */
static bool try_other_sides(const Subject *subject, BoardFunction function, Verification *row,
                            Calibration *chosen, Error *error)
{
    if (!subject->problem->chooses_moves) {
        function.starters = SIDE_O;
        return try_instead(subject, function, row, error);
    }
    unsigned sides = (row->sides[0].played ? SIDE_X : 0U) | (row->sides[1].played ? SIDE_O : 0U);
    bool fails = status_is_fault(row->status);
    bool seems_x = sides == SIDE_X && !subject->settings->sides;
    bool is_stuck_o = sides == SIDE_O && fails && row->finding != FINDING_BEATEN;
    function.sides = SIDE_O;
    if (seems_x && !try_instead(subject, function, row, error))
        return false;
    if (!(seems_x || is_stuck_o) || fails != status_is_fault(row->status))
        return true;
    if (seems_x && fails)
        TEXT_APPEND(row->reason,
                    "\nit may be an O that blocks before it wins, but it fails as O too");
    Verification other;
    function.sides = sides;
    function.starters = SIDE_O;
    if (!judge(subject, &function, &other, error))
        return false;
    if (fails != status_is_fault(other.status) && other.status != STATUS_SKIPPED) {
        chosen->refusal = FINDING_SEEMS_WRONG;
        TEXT_SET(chosen->doubt,
                 "it seems to be %s, and as %s it fails only if %s starts; --as and --first decide",
                 seems_x ? "an X, or an O that blocks before it wins" : "an O", sides_text(sides),
                 fails ? "X" : "O");
    }
    return true;
}

static void skip(Verification *row, Finding finding, const char *reason)
{
    *row = (Verification){0};
    verification_settle(row, finding);
    TEXT_SET(row->reason, "%s", reason);
}

static void turn_forms(Proposals *proposals, bool upward)
{
    for (Form *form = proposals->forms; form < proposals->forms + proposals->count; form++)
        form->upward = upward && form->layout != LAYOUT_STACKS;
}

/* With gravity it matters which row is the bottom. If the program does not show that, the order
 * that fits better is chosen, and `may_turn` stays true. */
static bool calibrate_order(const Subject *subject, Proposals *proposals, Callee *callee,
                            Calibration *chosen, bool *may_turn, Error *error)
{
    Fall fall = FALL_UNSEEN;
    Calibration upward = {0};
    if (!calibrate(subject, proposals, callee, chosen, error) ||
        (*may_turn && !look_for_fall(subject, &proposals->forms[chosen->form], &fall, error)))
        return false;
    if (*may_turn && fall != FALL_TO_LAST_ROW) {
        turn_forms(proposals, true);
        if (!calibrate(subject, proposals, callee, &upward, error))
            return false;
        if (fall == FALL_TO_ROW_0 || upward.score > chosen->score)
            *chosen = upward;
        else
            turn_forms(proposals, false);
    }
    *may_turn &= fall == FALL_UNSEEN;
    return true;
}

/* The probes are too few to settle the order of the cells, so a win check is at fault only if it is
 * so in every order that its board allows. `form` becomes the one that it is right in. */
static bool try_other_orders(const Subject *subject, Proposals *proposals, Callee callee,
                             Form *form, Verification *row, Error *error)
{
    Form first = *form;
    bool is_square = subject->game->shape.rows == subject->game->shape.columns;
    for (int i = 0; i < 2 * proposals->count && status_is_fault(row->status); i++) {
        Form *other = &proposals->forms[callee.number = i / 2];
        bool is_same = other->layout == first.layout;
        if (!same_call(other, &first) || (is_same ? i % 2 == first.upward : !is_square))
            continue;
        other->upward = i % 2;
        if (!try_instead(subject, describe(subject, &callee), row, error))
            return false;
        *form = status_is_fault(row->status) ? first : *other;
    }
    return true;
}

/* A counterexample is drawn with row 0 at the top, which the program's own board may not have. */
static void note_order(const Form *form, bool is_guessed, Verification *row)
{
    if (is_guessed)
        TEXT_APPEND(row->reason,
                    "\nit is wrong either way up; here its row 0 is taken to be the %s",
                    form->upward ? "bottom" : "top");
    else if (form->upward)
        TEXT_APPEND(row->reason, "\nits own row 0 is the bottom row of the drawing");
}

/* A doubt about a guess can withhold a fault, but it never changes a verdict to another. */
static bool calibrate_and_judge(const Subject *subject, Proposals *proposals, Solution *runner,
                                Examined *result, Error *error)
{
    const ProgramSettings *settings = subject->settings;
    bool is_given = settings->call && settings->layout != LAYOUT_UNKNOWN &&
                    (settings->marks || settings->layout % LAYOUT_UP == LAYOUT_BITS);
    Verification *row = &result->row.verification;
    Callee callee = {runner, proposals->forms, 0, 1, subject->progress};
    Calibration chosen = {0};
    bool may_turn = subject->game->gravity && settings->layout == LAYOUT_UNKNOWN &&
                    proposals->forms->layout != LAYOUT_STACKS;
    turn_forms(proposals, settings->layout >= LAYOUT_UP && settings->layout != LAYOUT_UNKNOWN);
    if (!is_given && !calibrate_order(subject, proposals, &callee, &chosen, &may_turn, error))
        return false;
    callee.number = chosen.form;
    result->row.form = proposals->forms[chosen.form];
    result->misses_wins = chosen.misses_wins;
    BoardFunction function = describe(subject, &callee);
    if (!chosen.refusal && !judge(subject, &function, row, error))
        return false;
    bool may_vary = !chosen.refusal && !is_given && !settings->starters_given;
    if (may_vary && !try_other_sides(subject, function, row, &chosen, error))
        return false;
    may_turn &= !subject->problem->chooses_moves;
    if (may_turn && !try_other_orders(subject, proposals, callee, &result->row.form, row, error))
        return false;
    if (row->counterexample.kind != INPUT_NONE && result->row.form.layout != LAYOUT_MOVES)
        note_order(&result->row.form, may_turn, row);
    if (chosen.refusal) {
        skip(row, chosen.refusal, chosen.doubt);
    } else if (*chosen.doubt && status_is_fault(row->status)) {
        skip(row, FINDING_SEEMS_WRONG, "it seems wrong, but ");
        TEXT_APPEND(row->reason, "%s", chosen.doubt);
    }
    if (function.mentions_chance)
        arguments_add_option(&row->options, "--seed", short_text("%" PRIu64, runner->seed).text);
    return true;
}

/* What does not compile may be the call, so the program is not blamed for that here. */
static bool build_and_judge(const Subject *subject, Proposals *proposals, Examined *result,
                            Error *error)
{
    Verification *row = &result->row.verification;
    Build build = {proposals->forms, proposals->count, .shape = subject->game->shape};
    Solution runner;
    bool ok = runner_build(&runner, subject->solution, build, subject->progress, error) &&
              calibrate_and_judge(subject, proposals, &runner, result, error);
    Finding trouble = runner.verification.finding;
    if (trouble)
        skip(row, trouble == FINDING_DOES_NOT_COMPILE ? FINDING_UNCLEAR_CALL : trouble,
             runner.verification.reason);
    result->was_called = true;
    result->cannot_load = trouble && row->finding != FINDING_UNCLEAR_CALL;
    solution_restore_names(&runner, row->reason);
    solution_close(&runner);
    return ok;
}

/* A function that is called on a guess may do anything, so that needs Landlock. */
static bool examine_in_game(const Subject *subject, Examined *result, Error *error)
{
    Verification *row = &result->row.verification;
    *result = (Examined){.function = subject->function, .is_plain = subject->is_plain};
    result->row.form = (Form){.layout = LAYOUT_GRID, .marks = {"X", "O", " "}};
    TEXT_SET(result->row.form.call, "%s({board})",
             entry_name(subject->outline, subject->function).text);
    if (!subject->settings->call && !subject->settings->hints.entry && !can_confine()) {
        skip(row, FINDING_UNCONFINED,
             "this kernel has no Landlock to protect your files, so no function is called on a "
             "guess");
        return true;
    }
    skip(row, FINDING_UNCLEAR_CALL, "it is not clear how to call it");
    reach_only(subject->outline, subject->function);
    Proposals *proposals = allocate(1, sizeof *proposals, error);
    bool ok = proposals && propose(subject, proposals, error) &&
              (!proposals->count || build_and_judge(subject, proposals, result, error));
    result->cells = proposals ? proposals->cells : 0;
    free(proposals);
    return ok;
}

bool examine_function(const Subject *subject, Examined *result, Error *error)
{
    Verification *row = &result->row.verification;
    if (!examine_in_game(subject, result, error))
        return false;
    if (result->cannot_load || !seems_connect4(subject, result->cells) ||
        (row->status == STATUS_PASS && !lacks_gravity(subject->game)))
        return true;
    Game connect4 = game_connect4();
    Subject falling = *subject;
    Examined again = {0};
    falling.game = &connect4;
    if (status_is_fault(row->status) && lacks_gravity(subject->game) &&
        !examine_in_game(&falling, &again, error))
        return false;
    suggest_gravity(row, status_is_fault(again.row.verification.status));
    if (row->status == STATUS_SKIPPED)
        *result->row.form.call = '\0';
    return true;
}
