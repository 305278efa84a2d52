/* Trying the forms that a function may have, and deciding whether they settle its verdict. */
#include <stdlib.h>
#include <string.h>

#include "harness/programs/internal.h"

#define CHANCE_WORDS                                                                               \
    "random rand randint randrange choice choices shuffle sample Random nextInt nextDouble "       \
    "nextBoolean random_device mt19937 random_shuffle"

enum { MOST_EMPTIES = LENGTH((MarkGuesses){0}.empties) };

/* What the forms of a call come to, the worst first. */
typedef enum { NO_SENSE, AT_FAULT, IN_DOUBT, RIGHT } Finding;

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
    *finding = trusted ? RIGHT : group->right ? IN_DOUBT : group->wrong ? AT_FAULT : NO_SENSE;
    /* A problem that checked some cases made sense of the form, and has a doubt of its own. */
    if (*finding == NO_SENSE && deciding && group->rows[first_cell(deciding)].cases)
        *finding = IN_DOUBT;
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
    for (int numbers = 0; numbers < 2 && check->finding == NO_SENSE; numbers++) {
        for (int i = 0; i < calls->count; i++) {
            CallGuess call = calls->items[i];
            call.form.layout = given == LAYOUT_UNKNOWN ? call.form.layout : given;
            if (check->finding != NO_SENSE &&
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
                check->finding == NO_SENSE || check->finding == IN_DOUBT
                    ? "complete or correct these options:"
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

/* A search that the user names would take minutes to show that it is no win check. */
static bool is_named_bot(const FunctionCheck *check, const Function *function)
{
    return check->problem->any_board && !check->settings->hints.problem &&
           (check->settings->sides ||
            (function && name_suits(check->outline, function, problem_named("unbeatable")) &&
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
                              (check->problem->any_board && is_word(outline, name, "move"));
    if (!wanted || (entry && is_named_bot(check, function)))
        return false;
    outline_reach_only(outline, function);
    return entry || !(same_word(outline, name, function->owner) ||
                      reaches_word(outline, "input raw_input prompt scanf cin nextLine open"));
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
    FunctionCheck nearest = blank; /* the likeliest of the functions that made no sense */
    const Function *unknown = NULL;
    FOR_EACH (function, &outline->functions) {
        if (!is_candidate(&check, function))
            continue;
        check = blank;
        check.mentions_chance = reaches_word(outline, CHANCE_WORDS);
        CallGuesses calls;
        guess_calls(outline, function, !problem->any_board, &calls);
        if (!try_calls(&check, &calls, error) ||
            (check.finding != NO_SENSE &&
             !add_row(&check, entry_name(outline, function).text, rows, error)))
            return false;
        bool likely = settings->hints.entry ||
                      name_has(outline, function->name, problem->sure_name_parts) ||
                      (calls.count && calls.items->form.layout == LAYOUT_MOVES);
        if (check.finding == NO_SENSE && likely &&
            (!unknown || (check.tried && !nearest.tried) ||
             (!nearest.tried && !returns_value(outline, unknown) &&
              returns_value(outline, function)))) {
            nearest = check;
            unknown = function;
        }
    }
    if (rows->count > before || !unknown)
        return true;
    if (!nearest.tried) {
        nearest.best.form = (Form){.layout = LAYOUT_GRID, .marks = {"X", "O", " "}};
        TEXT_SET(nearest.best.form.call, "%s({board})", entry_name(outline, unknown).text);
        TEXT_SET(nearest.best.verification.reason, "%s",
                 returns_value(outline, unknown)
                     ? "it is not clear how to call it"
                     : "it returns nothing, so the call must end with a variable that it sets");
    }
    return add_row(&nearest, entry_name(outline, unknown).text, rows, error);
}
