/* Trying the forms that a function may have, and deciding whether they settle its verdict. */
#include <stdlib.h>
#include <string.h>

#include "harness/programs/internal.h"

#define CHANCE_WORDS                                                                               \
    "random rand randint randrange choice choices shuffle sample Random nextInt nextDouble "       \
    "nextBoolean random_device mt19937 random_shuffle"

enum { MOST_EMPTIES = LENGTH((MarkGuesses){0}.empties) };

/* What the forms of a call come to, the worst first. */
typedef enum { NO_SENSE, SOME_SENSE, AT_FAULT, IN_DOUBT, RIGHT } Finding;

typedef struct {
    const Solution *solution;
    Outline *outline;
    const ProgramSettings *settings;
    const Problem *problem;
    const Game *game;
    const Progress *progress;
    bool mentions_chance;
    Finding finding; /* the best so far, which `best` holds */
    bool tried;
    bool cannot_build; /* No other form would build either. */
    ProgramRow best;
} FunctionCheck;

/* The forms of one call and one pair of marks, which differ only in the empty cell. */
typedef struct {
    Solution runner;
    int count;
    Form forms[MOST_EMPTIES];
    unsigned grounds[MOST_EMPTIES];
    Verification rows[MOST_EMPTIES];
    Sense senses[MOST_EMPTIES];
    Marks tried, right, wrong;
} FormGroup;

static bool try_forms(const FunctionCheck *check, FormGroup *group, Marks numbers, Error *error)
{
    const ProgramSettings *settings = check->settings;
    FOR_EACH_CELL (number, numbers & ~group->tried) {
        const Form *form = &group->forms[number];
        Verification *row = &group->rows[number];
        Asked asked = {&group->runner, form, number, 1, check->progress};
        BoardFunction function = function_asked(&asked, settings, check->game);
        function.guessed =
            !settings->call || !settings->marks || settings->layout == LAYOUT_UNKNOWN;
        function.takes_player = strstr(form->call, "{player}") || strstr(form->call, "{opponent}");
        function.takes_last_move = strstr(form->call, "{row}") || strstr(form->call, "{cell}");
        function.takes_each_move = form->layout == LAYOUT_MOVES;
        function.mentions_chance = check->mentions_chance;
        memcpy(function.marks, form->marks, sizeof function.marks);
        if (!solution_is_unsettled(&group->runner)) {
            row->status = STATUS_SKIPPED;
            TEXT_SET(row->reason, "%s", group->runner.verification.reason);
        } else if (!check->problem->check(&function, row, error)) {
            return false;
        }
        group->senses[number] = function.sense;
        group->tried |= cell_bit(number);
        if (row->status != STATUS_SKIPPED)
            *(status_is_fault(row->status) ? &group->wrong : &group->right) |= cell_bit(number);
    }
    return true;
}

static Marks forms_with(const FormGroup *group, unsigned grounds)
{
    Marks numbers = 0;
    for (int number = 0; number < group->count; number++)
        numbers |= (Marks) !!(group->grounds[number] & grounds) << number;
    return numbers;
}

/* The empty cells with the best grounds decide. A fault stands only if no other empty cell that the
 * file leaves possible would clear it. Sets `shown` to the form to report. */
static bool weigh_forms(const FunctionCheck *check, FormGroup *group, Finding *finding, int *shown,
                        Error *error)
{
    Marks on_board = forms_with(group, ON_THE_BOARD);
    Marks compared = forms_with(group, IN_THE_FUNCTION);
    Marks deciding = on_board & compared ? on_board & compared
                     : on_board          ? on_board
                     : compared          ? compared
                                         : forms_with(group, USUAL);
    if (!try_forms(check, group, deciding, error))
        return false;
    bool trusted = group->right && (!group->wrong || deciding == (compared & ~on_board));
    Marks rivals = on_board & compared ? 0 : on_board ? compared : forms_with(group, ~0U);
    if (!group->right && group->wrong && !try_forms(check, group, rivals, error))
        return false;
    Sense sense = deciding ? group->senses[first_cell(deciding)] : MAKES_NO_SENSE;
    *finding = trusted                     ? RIGHT
               : group->right              ? IN_DOUBT
               : group->wrong              ? AT_FAULT
               : sense == MAKES_SENSE      ? IN_DOUBT
               : sense == MAKES_SOME_SENSE ? SOME_SENSE
                                           : NO_SENSE;
    *shown = first_cell(trusted ? group->right : group->wrong ? group->wrong & deciding : deciding);
    return true;
}

/* Of two forms that both find fault, the likelier is the one that gets further. A wrong layout soon
 * leads to a breakdown or an illegal move. */
static Count right_cases(const Verification *row)
{
    return row->cases - MIN(row->cases, row->failures);
}

static void keep_if_better(FunctionCheck *check, FormGroup *group, Finding finding, int shown,
                           int unset)
{
    Verification *row = &group->rows[shown];
    const Verification *best = &check->best.verification;
    if (finding == IN_DOUBT && group->right) {
        *row = (Verification){.status = STATUS_SKIPPED};
        TEXT_SET(row->reason,
                 "it is right if an empty cell is `%s`, but not if it is `%s`, and the file does "
                 "not settle which; --marks decides",
                 group->forms[first_cell(group->right)].marks[2], group->forms[shown].marks[2]);
    } else if (finding == AT_FAULT && unset != NONE) {
        finding = IN_DOUBT;
        *row = (Verification){.status = STATUS_SKIPPED};
        TEXT_SET(row->reason,
                 "it seems wrong, but it also reads `%s`, which the game changes; set that in "
                 "--call, or give the options as they are",
                 word_at(check->outline, unset).text);
    }
    if (check->tried && (finding < check->finding ||
                         (finding == check->finding && right_cases(row) <= right_cases(best))))
        return;
    /* Settling puts the user's name for the file into the reason. */
    solution_settle(&group->runner, row->status, row->reason);
    TEXT_SET(row->reason, "%s", group->runner.verification.reason);
    check->tried = true;
    check->finding = finding;
    check->best = (ProgramRow){.verification = *row, .form = group->forms[shown]};
}

static bool try_pair(FunctionCheck *check, const CallGuess *call, const MarkGuesses *marks,
                     int pair, Error *error)
{
    FormGroup *group = allocate(1, sizeof *group, error);
    if (!group)
        return false;
    for (int i = 0; i < marks->empty_count; i++) {
        Form form = call->form;
        TEXT_SET(form.marks[0], "%s", marks->pairs[pair][0].text);
        TEXT_SET(form.marks[1], "%s", marks->pairs[pair][1].text);
        TEXT_SET(form.marks[2], "%s", marks->empties[i].text.text);
        group->grounds[group->count] = marks->empties[i].grounds;
        group->forms[group->count] = form;
        group->count += strcmp(form.marks[1], form.marks[2]) != 0;
    }
    Finding finding = NO_SENSE;
    int shown = 0;
    bool ok = runner_build(&group->runner, check->solution, group->forms, group->count,
                           check->game->shape, false, check->progress, error) &&
              weigh_forms(check, group, &finding, &shown, error);
    check->cannot_build = check->outline->syntax->typed && !check->settings->call &&
                          !solution_is_unsettled(&group->runner);
    if (ok && shown < group->count)
        keep_if_better(check, group, finding, shown, call->unset);
    solution_close(&group->runner);
    free(group);
    return ok;
}

static void propose_marks(const FunctionCheck *check, const CallGuess *call, MarkGuesses *marks)
{
    Form given;
    if (!check->settings->marks || !marks_split(check->settings->marks, &given)) {
        guess_marks(check->outline, call, marks);
        return;
    }
    *marks = (MarkGuesses){.pair_count = 1, .letter_pairs = 1, .empty_count = 1};
    for (int side = 0; side < 2; side++)
        marks->pairs[0][side] = short_text("%s", given.marks[side]);
    marks->empties[0].text = short_text("%s", given.marks[2]);
    marks->empties[0].grounds = ON_THE_BOARD;
}

/* Numbers are tried for the players only if letters make no sense. A function that makes sense of
 * a board with rows makes none of a flat one, and the other way round. */
static bool try_calls(FunctionCheck *check, const CallGuesses *calls, Error *error)
{
    BoardLayout given = check->settings->layout;
    for (int numbers = 0; numbers < 2 && check->finding < AT_FAULT; numbers++) {
        for (int i = 0; i < calls->count; i++) {
            CallGuess call = calls->items[i];
            call.form.layout = given == LAYOUT_UNKNOWN ? call.form.layout : given;
            if (check->finding >= AT_FAULT &&
                layout_has_rows(call.form.layout) != layout_has_rows(check->best.form.layout))
                continue;
            MarkGuesses marks;
            propose_marks(check, &call, &marks);
            for (int pair = numbers ? marks.letter_pairs : 0;
                 pair < (numbers ? marks.pair_count : marks.letter_pairs) &&
                 check->finding != RIGHT && !check->cannot_build;
                 pair++)
                if (!try_pair(check, &call, &marks, pair, error))
                    return false;
        }
    }
    return true;
}

static ShortText entry_name(const Outline *outline, const Function *function)
{
    return qualified_name(outline, function->owner, ".", function->name);
}

static bool add_row(const FunctionCheck *check, const char *entry, ProgramRows *rows, Error *error)
{
    ProgramRow row = check->best;
    Verification *verification = &row.verification;
    verification->game = *check->game;
    TEXT_SET(verification->strategy, "%s", check->solution->given);
    TEXT_SET(verification->problem, "%s", check->problem->name);
    TEXT_SET(verification->entry, "%s", entry);
    TEXT_APPEND(verification->reason, "\n%s\n  --problem %s",
                verification->status == STATUS_SKIPPED ? "complete or correct these options:"
                                                       : "it was called with these options:",
                check->problem->name);
    form_append_options(verification->reason, sizeof verification->reason, &row.form);
    return LIST_ADD(rows, row, error);
}

static bool name_suits(const Outline *outline, const Function *function, const Problem *problem)
{
    return name_has(outline, function->name, problem->name_parts) &&
           !name_has(outline, function->name, problem->other_name_parts);
}

static bool suits_any_problem(const Outline *outline, const Function *function)
{
    for (const Problem *const *problem = problems; *problem; problem++)
        if ((*problem)->check && name_suits(outline, function, *problem))
            return true;
    return false;
}

/* A search that the user names would take minutes to show that it is no win check. */
static bool is_named_bot(const FunctionCheck *check, const Function *function)
{
    return !check->problem->chooses_moves && !check->settings->hints.problem &&
           (check->settings->sides || (function && suits_any_problem(check->outline, function) &&
                                       !name_suits(check->outline, function, check->problem)));
}

/* The user's own call stands for the last function that it names. */
static bool check_given_call(FunctionCheck *check, ProgramRows *rows, Error *error)
{
    Outline *outline = check->outline;
    const char *call = check->settings->call;
    const Function *last = NULL;
    for (Token token = token_first(call); token.length; token = token_next(token))
        FOR_EACH (function, &outline->functions)
            if (token_is(token, word_at(outline, function->name).text) &&
                token_is(token_next(token), "("))
                last = function;
    if (is_named_bot(check, last))
        return true;
    outline_reach_only(outline, last);
    check->mentions_chance = reaches_word(outline, CHANCE_WORDS);
    CallGuesses calls = {0};
    if (last)
        guess_calls(outline, last, false, &calls);
    CallGuess guess = calls.count ? *calls.items : (CallGuess){.board = NONE, .cell_type = NONE};
    guess.unset = NONE;
    TEXT_SET(guess.form.call, "%s", call);
    calls.count = check->settings->layout == LAYOUT_UNKNOWN ? LAYOUT_FROM_1 + 1 : 1;
    for (int i = 0; i < calls.count; i++) {
        calls.items[i] = guess;
        calls.items[i].form.layout = (BoardLayout)i;
    }
    return try_calls(check, &calls, error) &&
           add_row(check, last ? entry_name(outline, last).text : "", rows, error);
}

/* Only a function whose name suggests the job is called, and none that waits for the player. */
static bool is_candidate(const FunctionCheck *check, const Function *function)
{
    Outline *outline = check->outline;
    const char *entry = check->settings->hints.entry;
    int name = function->name;
    bool wanted = entry ? token_is(token_at(outline, name)->text, entry) ||
                              strcmp(entry_name(outline, function).text, entry) == 0
                        : name_suits(outline, function, check->problem) ||
                              (!check->problem->chooses_moves &&
                               is_word(outline, name, "move ticTacToeMove"));
    if (!wanted || (entry && is_named_bot(check, function)))
        return false;
    outline_reach_only(outline, function);
    return entry || !(same_word(outline, name, function->owner) ||
                      reaches_word(outline, "input raw_input prompt scanf cin nextLine open"));
}

/* A function that was tried in vain, and how good the grounds are for thinking it has the job. */
typedef enum { UNLIKELY, RETURNS_NOTHING, NOT_CALLED, CALLED, PARTLY_RIGHT } Likelihood;

typedef struct {
    FunctionCheck check;
    const Function *function;
    Likelihood likelihood;
} Doubt;

typedef LIST(Doubt) Doubts;

static Doubt doubt_about(const FunctionCheck *check, const Function *function)
{
    const Outline *outline = check->outline;
    Doubt doubt = {*check, function, check->finding == SOME_SENSE ? PARTLY_RIGHT : UNLIKELY};
    bool returns = returns_value(outline, function);
    if (!doubt.likelihood && (check->settings->hints.entry ||
                              name_has(outline, function->name, check->problem->sure_name_parts)))
        doubt.likelihood = !returns ? RETURNS_NOTHING : check->tried ? CALLED : NOT_CALLED;
    if (!doubt.likelihood && check->best.form.layout == LAYOUT_MOVES)
        doubt.likelihood = NOT_CALLED; /* Only LeetCode 348's `move` checks for a win. */
    if (!check->tried) {
        ProgramRow *row = &doubt.check.best;
        row->form = (Form){.layout = LAYOUT_GRID, .marks = {"X", "O", " "}};
        TEXT_SET(row->form.call, "%s({board})", entry_name(outline, function).text);
        TEXT_SET(row->verification.reason, "%s",
                 returns ? "it is not clear how to call it"
                         : "it returns nothing, so the call must end with a variable that it sets");
    }
    return doubt;
}

/* One right win check must not hide another that seems wrong. But a function that is called by one
 * with a verdict was checked as part of it, `x_wins()` has a smaller job, and a function that fits
 * no board and is called by a bot is likely to be such as `can_win`. */
static bool is_worth_telling(const Doubt *doubt)
{
    Outline *outline = doubt->check.outline;
    const Function *function = doubt->function;
    if (doubt->check.problem->chooses_moves || doubt->likelihood < CALLED ||
        (!strstr(doubt->check.best.form.call, "{player}") &&
         name_has(outline, function->name, "x o_ owin owon player human user comp cpu ai bot")))
        return false;
    FOR_EACH (caller, &outline->functions) {
        outline_reach_only(outline, caller);
        if (caller != function && function->reached &&
            (caller->judged || (doubt->likelihood == CALLED && suits_any_problem(outline, caller))))
            return false;
    }
    return true;
}

static bool add_doubts(const Doubts *doubts, bool has_rows, ProgramRows *rows, Error *error)
{
    const Doubt *likeliest = NULL;
    FOR_EACH (doubt, doubts)
        if (doubt->likelihood > (likeliest ? likeliest->likelihood : UNLIKELY))
            likeliest = doubt;
    FOR_EACH (doubt, doubts)
        if ((has_rows ? is_worth_telling(doubt) : doubt == likeliest) &&
            !add_row(&doubt->check, entry_name(doubt->check.outline, doubt->function).text, rows,
                     error))
            return false;
    return true;
}

bool program_check(const Solution *solution, Outline *outline, const ProgramSettings *settings,
                   const Problem *problem, const Game *game, ProgramRows *rows,
                   const Progress *progress, Error *error)
{
    const FunctionCheck blank = {solution,
                                 outline,
                                 settings,
                                 problem,
                                 game,
                                 progress,
                                 .best.verification.status = STATUS_SKIPPED};
    FunctionCheck check = blank;
    if (settings->call)
        return check_given_call(&check, rows, error);
    size_t before = rows->count;
    Doubts doubts = {0};
    bool ok = true;
    FOR_EACH (function, &outline->functions) {
        check = blank;
        function->judged = false;
        if (!ok || !is_candidate(&check, function))
            continue;
        check.mentions_chance = reaches_word(outline, CHANCE_WORDS);
        CallGuesses calls;
        guess_calls(outline, function, problem->chooses_moves, &calls);
        ok = try_calls(&check, &calls, error);
        function->judged = check.finding >= AT_FAULT;
        ok = ok &&
             (function->judged ? add_row(&check, entry_name(outline, function).text, rows, error)
                               : LIST_ADD(&doubts, doubt_about(&check, function), error));
    }
    ok = ok && add_doubts(&doubts, rows->count > before, rows, error);
    free(doubts.items);
    return ok;
}
